"""All that has been learned about a target, in one piece that can be copied and returned to."""

import copy
from dataclasses import dataclass
from typing import NamedTuple

from ..box import Box, confined
from ..model import Model
from .camera import View
from .identity import Identity, Look
from .judge import Evidence, Judge

INSIDE = 0.55
"""A target with less than this share of its box in the image does not count as seen."""


class Sighting(NamedTuple):
    """A box, and the evidence that it holds the target."""

    box: Box
    look: Look
    evidence: Evidence

    @property
    def in_view(self) -> bool:
        return self.evidence.inside > INSIDE


@dataclass
class Memory:
    """A tracker's own model, and the layer's independent check on it."""

    model: Model
    identity: Identity
    judge: Judge

    def copy(self) -> "Memory":
        # OpenCV's trackers, the only ones that cannot be steered, cannot be copied either.
        shared = {} if self.model.steerable else {id(self.model): self.model}
        return copy.deepcopy(self, shared)

    def sight(self, view: View, prior: Box, *, by_model: bool = True) -> Sighting:
        """Let the model look near `prior`; or else judge the prior by its likeness alone."""
        height, width = view.height, view.width
        prior = confined(prior, width, height)
        estimate = self.model.locate(view.image, prior) if by_model else self.judge.presumed(prior)
        box = confined(estimate.box, width, height)
        look = self.identity.look(view, box)
        inside = estimate.box.clipped(width, height).area / max(estimate.box.area, 1.0)
        return Sighting(
            box, look, self.judge.evidence(estimate, self.identity.compare(look), inside)
        )
