"""Finds the target afresh: the search proposes, the model looks, and the judge must agree."""

import math
from typing import NamedTuple

from ..box import Box
from .camera import View
from .identity import Identity
from .judge import Evidence
from .memory import INSIDE, Memory, Sighting
from .search import Search

TILES = 3
"""Tiles that a whole frame's budget pays for."""
CONFIRMATIONS = 3
"""Frames running in which a candidate must clear the bar."""
SPREAD = 4.0
"""Target sizes a second by which the target may stray from its predicted place."""
# The bar, in log odds: for any box; for one beyond reach; for one that must have leapt there;
# and for each e-fold of time, since a long search meets more impostors.
BAR, FAR, LEAP, LONG = -1.0, 1.0, 3.5, 0.5
CHALLENGE, BETTER = 1.5, 0.15
PROMISE, CHANCE = 5.0, 3.0
DISTINCT = 0.05


class Question(NamedTuple):
    """What a candidate is measured against."""

    expected: Box
    """Where the target should be."""
    missing: float
    """Seconds since the target was beyond doubt."""
    incumbent: Sighting | None = None
    """What is being followed meanwhile, if anything is."""


class Finder:
    """Spends a bounded effort on each frame, and keeps its best candidate for the next."""

    def __init__(self, identity: Identity) -> None:
        self._search = Search(identity)
        self._credit = 0.0
        self.forget()

    def forget(self) -> None:
        self.candidate: Sighting | None = None
        self._confirmed = 0

    def restart(self) -> None:
        self.forget()
        self._search.restart()

    def scout(self, identity: Identity, view: View, target: Box) -> None:
        """Whatever the search proposes while the target is seen elsewhere is a rival."""
        for proposal in self._search.propose(identity, view, target):
            if proposal.box.intersection(target).area < 0.1 * min(target.area, proposal.box.area):
                identity.reject(proposal.look)
        identity.train()

    def find(
        self, memory: Memory, view: View, question: Question, share: float, looks: list[Sighting]
    ) -> Sighting | None:
        """The target, once one candidate has cleared the bar in enough frames running."""
        previous = self.candidate
        places = [previous.box] if previous else []
        places += self._proposed(memory, view, question, share)
        looks = looks + [
            memory.sight(view, place, by_model=memory.model.steerable) for place in places
        ]
        leads = [_lead(memory, question, each.box, each.evidence) for each in looks]
        lead = max(leads, default=-math.inf)
        if lead < (0 if question.incumbent else -CHANCE):
            self.forget()
            return None
        self.candidate = best = looks[leads.index(lead)]
        same = previous is not None and best.box.iou(previous.box) > 0.1
        self._confirmed = (self._confirmed * same + 1) * (lead > 0)
        return best if self._confirmed >= CONFIRMATIONS else None

    def _proposed(self, memory: Memory, view: View, question: Question, share: float) -> list[Box]:
        """The one new place, if any, that is worth the model's time."""
        tiles, self._credit = divmod(self._credit + share * TILES, 1)
        best, places = -1.0 if question.incumbent else -PROMISE, []
        for _ in range(int(tiles)):
            for box, _, likeness in self._search.propose(memory.identity, view, question.expected):
                evidence = memory.judge.evidence(memory.judge.presumed(box), likeness, 1.0)
                lead = _lead(memory, question, box, evidence)
                if lead > best and not (self.candidate and box.iou(self.candidate.box) > 0.6):
                    best, places = lead, [box]
        return places


def _lead(memory: Memory, question: Question, box: Box, evidence: Evidence) -> float:
    """By how much the log odds that a box holds the target clear the bar."""
    expected, missing, incumbent = question
    reach = expected.size * (0.5 + SPREAD * min(missing, 1.0))
    far = math.dist(box.centre, expected.centre) / reach
    if evidence.inside < INSIDE or (box.iou(expected) < 0.1 and evidence.rival < DISTINCT):
        return -math.inf
    bar = BAR + FAR * min(far + missing / 8, 1) + LONG * math.log1p(missing / 0.2)
    bar += LEAP * min(max(far - 1, 0), 1) * max(1 - missing, 0)
    if incumbent:
        if box.iou(incumbent.box) > 0.3 or evidence.layout < incumbent.evidence.layout + BETTER:
            return -math.inf
        bar += CHALLENGE
    return memory.judge.afresh(evidence) - bar
