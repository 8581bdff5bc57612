"""How the live model has held its box, which decides what its word is worth.

A model that has learned an occluder is soon sure of it. An occluder makes the model slip first,
though. A turn or a change of light does not.
"""

from typing import NamedTuple

from ..model import Model
from .judge import Evidence

# Log odds that the followed box is on the target, above which it is:
GLIMPSE = -2.0  # not wholly hidden, so that the wanderer is a better guess than the course
GRIP = 0.0  # followed
SWITCH = 2.0  # the target's new look, if the camera has just switched between colour and grey
HOLD = 3.7  # still reported as seen
RESUME = 4.0  # reported as seen again, and remembered
SURE = 6.0  # beyond doubt

SHOCK = 3.0
"""A fall in log odds, in one frame, that is too sudden for a turn or a change of light."""


class Hold(NamedTuple):
    """The latest log odds, and what led up to them."""

    odds: float = 0.0
    unbroken: bool = True
    """The model has kept its usual hold since the target was last beyond doubt."""
    slipped: bool = False
    """It has lost its grip, or its odds have fallen suddenly, and it has not yet recovered."""
    tainted: bool = False
    """It has since followed a box in which nothing of the target showed, and may know that too."""

    def after(
        self, model: Model, evidence: Evidence, odds: float, *, unsure: bool, unseen: bool
    ) -> "Hold":
        """The hold one frame later."""
        settled = not unsure or (odds > RESUME and not unseen)
        gradual = odds > max(GRIP, self.odds - SHOCK)
        held = model.tenacious and evidence.held and gradual
        return Hold(
            odds,
            unbroken=held and (self.unbroken or settled),
            slipped=self.slipped or not gradual,
            tainted=unseen and model.steerable and (self.tainted or not evidence.shows),
        )
