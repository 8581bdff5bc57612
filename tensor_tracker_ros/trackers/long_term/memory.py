"""All that has been learned about a target, in one piece that can be copied and returned to."""

import copy
from dataclasses import dataclass
from typing import NamedTuple

from ..box import Box, confined
from ..model import Estimate, Model
from .bystanders import Bystanders
from .camera import View
from .identity import Identity, Likeness, Look
from .judge import AKIN, Evidence, Judge
from .pieces import Pieces

ALIBI = 0.55
"""The similarity in layout to a bystander that chance does not reach."""
KIN = -0.45
"""Nor does it often reach this kinship with a single view of one."""
STILL, SCATTER = 0.7, 0.8
"""Seconds for which a bystander's place is its own, and the kinship that each further one adds."""
RIGID = 0.7
"""A box this like the target in layout has kept its shape, so layout alone can expose it."""
DISTINCT = 0.05
"""The least difference between two similarities that means anything."""
STEADY = 0.93
"""A patch is not compared afresh while the model's score stays above this share of what it was."""


class Sighting(NamedTuple):
    """A box, and the evidence that it holds the target."""

    box: Box
    evidence: Evidence
    look: Look
    likeness: Likeness
    checked_score: float
    """The model's score when the look was taken."""


@dataclass
class Memory:
    """A tracker's own model, and the layer's independent check on it."""

    model: Model
    identity: Identity
    judge: Judge
    bystanders: Bystanders

    def fork(self) -> "Memory":
        """A copy, without the latest views: they may show the start of an occlusion."""
        # OpenCV's trackers, the only ones that cannot be steered, cannot be copied either.
        shared = {} if self.model.steerable else {id(self.model): self.model}
        other = copy.deepcopy(self, shared)
        other.identity.doubt()
        return other

    def sight(self, view: View, prior: Box, earlier: Sighting | None = None) -> Sighting:
        """Let the model look near `prior`. An earlier sighting's look serves if little changed."""
        estimate = self.model.locate(view.image, confined(prior, view.width, view.height))
        steady = (
            self.model.steerable and earlier and estimate.score > STEADY * earlier.checked_score
        )
        return self._weigh(view, estimate, earlier if steady else None)

    def inspect(self, view: View, place: Box) -> Sighting:
        """Look at a place off the track; by likeness alone, if the model cannot be sent there."""
        if self.model.steerable:
            return self.scrutinised(view, self.sight(view, place))
        return self.scrutinised(view, self._weigh(view, self.judge.presumed(place), None))

    def scrutinised(self, view: View, sighting: Sighting) -> Sighting:
        """The sighting with its pieces compared, as those of a box found afresh must be."""
        if not sighting.evidence.eligible:
            return sighting
        kinship = self.identity.kinship(sighting.look, Pieces(view.image, sighting.box))
        return sighting._replace(evidence=sighting.evidence._replace(kinship=min(kinship, AKIN)))

    def glimpse(self, box: Box, look: Look) -> Sighting:
        """A patch at which this memory's model has not looked."""
        estimate, likeness = self.judge.presumed(box), self.identity.compare(look)
        evidence = self.judge.evidence(estimate, likeness, 1.0)
        return Sighting(box, evidence, look, likeness, estimate.score)

    def unmasks(
        self,
        view: View,
        sighting: Sighting,
        least: float = ALIBI,
        margin: float = DISTINCT,
        missing: float = 0.0,
    ) -> bool:
        """True if a box is at least this like a bystander, and more so than like the target.

        So it is if it is akin to one that stood near it: the longer the target is `missing`, the
        more closely, since the target may have got there too.
        A clear match becomes a rival, so that the search stops proposing it.
        """
        alibi = self.bystanders.likeness(self.identity, sighting.box, sighting.look)
        layout = sighting.evidence.layout
        pieces = Pieces(view.image, sighting.box)
        kin = KIN + SCATTER * max(missing - STILL, 0)
        moved = (
            kin < AKIN
            and layout < RIGID
            and self.bystanders.kinship(self.identity, sighting.box, sighting.look, pieces) > kin
        )
        if moved or alibi > max(ALIBI, layout + DISTINCT):
            self.judge.beware(sighting.evidence)
            self.identity.reject(sighting.look, pieces)
            self.identity.train()
        return moved or alibi > max(least, layout + margin)

    def _weigh(self, view: View, estimate: Estimate, earlier: Sighting | None) -> Sighting:
        box = confined(estimate.box, view.width, view.height)
        look = earlier.look if earlier else self.identity.look(view, box)
        likeness = earlier.likeness if earlier else self.identity.compare(look)
        inside = estimate.box.clipped(view.width, view.height).area / max(estimate.box.area, 1.0)
        evidence = self.judge.evidence(estimate, likeness, inside)
        return Sighting(
            box, evidence, look, likeness, earlier.checked_score if earlier else estimate.score
        )
