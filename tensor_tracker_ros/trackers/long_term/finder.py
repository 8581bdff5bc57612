"""Finds the target afresh: the search proposes, the model looks, and the judge must agree."""

import math
from typing import NamedTuple

from ..box import Box
from .camera import View
from .identity import Identity
from .memory import DISTINCT, Memory, Sighting
from .pieces import Pieces
from .referee import resizing, tininess
from .search import Proposal, Search

TILES = 3
"""Tiles that a whole frame's budget pays for."""
CONFIRMATIONS, DECISIVE = 3, 4.0
"""Frames running in which a candidate must clear the bar; two do, if by this much in all."""
SPREAD = 4.0
"""Target sizes a second by which the target may stray from its predicted place."""
CROSSING = 1.5
"""Seconds for which the course from before a doubt tells the target from a look-alike."""
BETTER = 0.15
"""To unseat a box that is being followed, another must be this much more alike in layout."""

# The bar, in log odds, is the sum of what is asked of:
BAR = -1.9  # any box
FAR = 1.0  # one at the edge of the target's reach, or found long after
LEAP = 4.0  # one that the target has had no time to reach
LONG = 0.8  # each e-fold of time, as a long search meets more impostors
WIDE = 0.8  # each e-fold of distance past the full reach, as does a wide one
STALE = 1.3  # growing from 4 s to 10 s, by when the scene holds other people
CHALLENGE = 2.0  # one that would unseat another, unless it alone keeps to the course

# How far below the bar a box may be, to be:
PROMISE = 6.0  # compared piece by piece, and shown to the model
CHANCE = 3.0  # kept as the best guess
SUSPECT = 2.0  # compared with the bystanders, or checked as a look-alike


class Question(NamedTuple):
    """What a candidate is measured against."""

    expected: Box
    """Where the target should be."""
    missing: float
    """Seconds for which it may have been elsewhere."""
    incumbent: Sighting | None = None
    """What is being followed meanwhile, if anything is."""
    lost: bool = False
    """No model has looked at the expected place yet."""
    hint: Proposal | None = None
    """A place to consider beside the search's own."""
    taken: Box | None = None
    """Where the live model is already, with or without an incumbent's rights."""
    home: Box | None = None
    """Where it was last beyond doubt. A camera that has looked away often turns back to there."""

    @property
    def strayed(self) -> bool:
        """The incumbent has just left the course, as if it were a passer-by."""
        off_course = self.incumbent and self.incumbent.box.iou(self.expected) < 0.35
        return bool(off_course) and self.missing < CROSSING


class Finder:
    """Spends a bounded effort on each frame, and keeps its best candidate for the next."""

    def __init__(self, identity: Identity) -> None:
        self._search = Search(identity)
        self._credit = 0.0
        self._turn = 0
        self.restart()

    def restart(self) -> None:
        """Forget the candidate, and begin the sweep anew."""
        self.candidate: Sighting | None = None
        self._leads: list[float] = []
        self._search.restart()

    def scout(self, memory: Memory, view: View, target: Box) -> None:
        """Whatever the search proposes while the target is seen elsewhere is a rival."""
        proposals = self._search.propose(memory.identity, view, target)
        rivals = [each for each in proposals if each.box.apart(target)]
        odds = [memory.judge.unrecognised(memory.glimpse(*each).evidence) for each in rivals]
        if max(odds, default=-math.inf) > -SUSPECT:
            # A look-alike will be judged as the model frames it, so it is remembered that way.
            framed = memory.inspect(view, rivals[odds.index(max(odds))].box)
            if framed.box.apart(target):
                memory.judge.beware(framed.evidence)
                rivals.append(Proposal(framed.box, framed.look))
        for rival in rivals:
            memory.identity.reject(rival.look, Pieces(view.image, rival.box))
        memory.identity.train()

    def find(self, memory: Memory, view: View, question: Question, share: float) -> Sighting | None:
        """The target, once one candidate has cleared the bar in enough frames running."""
        if not share:
            return None
        previous = self.candidate.box.shifted(view.shift) if self.candidate else None
        places = [previous] if previous else []
        self._turn += 1
        if (question.strayed or (question.lost and self._turn % 2)) and not self._leads:
            places += [question.expected] * (not previous or previous.iou(question.expected) < 0.3)
        places += self._proposed(memory, view, question, share)
        looks = [memory.inspect(view, place) for place in places]
        _note_doubles(memory, view, looks, question.incumbent)
        leads = [
            memory.judge.afresh(each.evidence) - _bar(memory, question, each) for each in looks
        ]
        lead = max(leads, default=-math.inf)
        hopeful = lead >= (0 if question.taken else -CHANCE)
        best = looks[leads.index(lead)] if hopeful else None
        if best is None or (
            lead > -SUSPECT and memory.unmasks(view, best, missing=question.missing)
        ):
            self.candidate, self._leads = None, []
            return None
        self.candidate = best
        same = previous is not None and best.box.iou(previous) > 0.1
        self._leads = [*self._leads * same, lead] if lead > 0 else []
        decisive = len(self._leads) > 1 and sum(self._leads) > DECISIVE
        return best if decisive or len(self._leads) >= CONFIRMATIONS else None

    def _proposed(self, memory: Memory, view: View, question: Question, share: float) -> list[Box]:
        """The one new place, if any, that is worth the model's time."""
        tiles, self._credit = divmod(self._credit + share * TILES, 1)
        near = question.home if question.home and self._turn % 2 else question.expected
        proposals = [question.hint] if question.hint else []
        for _ in range(int(tiles)):
            proposals += self._search.propose(memory.identity, view, near)

        def lead(sighting: Sighting) -> float:
            return memory.judge.roughly(sighting.evidence) - _bar(memory, question, sighting)

        if self.candidate:
            proposals = [each for each in proposals if each.box.iou(self.candidate.box) <= 0.6]
        least = -SUSPECT if question.taken else -PROMISE
        glimpses = sorted((memory.glimpse(*each) for each in proposals), key=lead, reverse=True)
        shortlist = [each for each in glimpses[: 1 + (tiles > 1)] if lead(each) > least]
        best = max((memory.scrutinised(view, each) for each in shortlist), key=lead, default=None)
        return [best.box] if best and lead(best) > least else []


def _note_doubles(
    memory: Memory, view: View, looks: list[Sighting], incumbent: Sighting | None
) -> None:
    """Of two things that pass for the target at once, one is a look-alike, whichever it is."""

    def odds(sighting: Sighting) -> float:
        return memory.judge.afresh(sighting.evidence)

    passing = [each for each in looks if odds(each) > 0]
    if len(passing) == 1 and incumbent and passing[0].box.apart(incumbent.box):
        passing.append(memory.inspect(view, incumbent.box))
    passing.sort(key=odds, reverse=True)
    for each in passing[1:]:
        if each.box.apart(passing[0].box):
            memory.judge.beware(each.evidence)


def _bar(memory: Memory, question: Question, sighting: Sighting) -> float:
    """The log odds that a box must reach to be taken for the target."""
    (box, evidence, *_), (expected, missing, incumbent, *_) = sighting, question
    if box.iou(expected) < 0.1 and evidence.rival < -DISTINCT:
        return math.inf
    if question.taken and box.iou(question.taken) > 0.3:
        return math.inf
    favoured = question.strayed and box.iou(expected) > 0.3
    if incumbent and evidence.layout < incumbent.evidence.layout + BETTER * (-1 if favoured else 1):
        return math.inf
    if question.home:
        expected = min(expected, question.home, key=lambda each: math.dist(each.centre, box.centre))
    distance = math.dist(box.centre, expected.centre) / expected.size
    far = distance / (0.5 + SPREAD * min(missing, 1.0))
    bar = BAR + FAR * min(far + missing / 8, 1) + LONG * math.log1p(missing)
    bar += WIDE * math.log(max(distance / (0.5 + SPREAD), 1))
    bar += STALE * min(max((missing - 4) / 6, 0), 1)
    bar += resizing(box, expected)
    bar += LEAP * min(max(far - 1, 0), 1) * max(1 - missing, 0)
    if box.apart(expected):
        least = memory.judge.rivalry if question.lost else memory.judge.caution
        bar = max(bar + tininess(expected), least)
    return bar + CHALLENGE * bool(incumbent and not favoured)
