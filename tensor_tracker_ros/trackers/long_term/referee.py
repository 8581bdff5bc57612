"""The trusted memory's verdicts on the boxes that are put to it during a doubt."""

import math

from ..box import Box
from .camera import View
from .judge import Judge
from .memory import Memory, Sighting

UNDISTURBED = -0.5
"""The log odds at which a box is seen again with no slip, as only a slow occluder can be in it."""
VOUCHED = 1.5
"""The least at which it is seen again after a slip, when it may hold anything."""
WARY = 0.65
"""The share of a look-alike's bar that applies to a box which is still in the target's place."""

# More is asked, in log odds:
SUDDEN = 1.0  # at first, fading over a second, as a target takes time to change its look
TINY = 2.0  # of a tiny target away from its place, as much else looks like so few pixels
REMOTE = 0.7  # for each e-fold of distance from that place, as there is more room for others
RESIZE = 2.5  # for each e-fold by which the size has changed

FURTHEST = 5
"""Target sizes past which a box counts as no further away."""
SMALL, SMALLEST = 20, 12
"""The sizes, in pixels, between which a target comes to count as tiny."""
APPEALS = 20
"""The refusals past which a weak box is not worth a second opinion."""
DAMNING, DENIALS = -5.0, 3
"""The log odds of a plain stranger, and how many such verdicts running condemn a box."""
TRIALS = (1 / 1.4, 1.4) * 5
"""The sizes tried, one a frame, after a find. A half-hidden target is found too small."""
FITTER, UNFIT = 0.5, -1.0
"""The log odds by which another size must be better, and those that it must exceed."""


class Referee:
    """Knows where and when the target was last beyond doubt, and what has been refused since."""

    def __init__(self, home: Box) -> None:
        self.settle(home)

    def settle(self, home: Box) -> None:
        """The target is beyond doubt."""
        self.home = home
        self._away = 0.0
        self._refusals = self._denials = 0
        self._found_at = 0.0
        self._trials: list[float] = []

    def wait(self, elapsed: float, *, contested: bool) -> None:
        """Let a frame pass. Refusals count only while one box is followed unseen: `contested`."""
        self._away += elapsed
        self._refusals *= contested

    def restart(self, box: Box) -> None:
        """The track goes on from a box that was found afresh. Drifting home will not excuse it."""
        self._found_at = self._strayed(box)
        self._refusals = self._denials = 0
        self._trials = list(TRIALS)

    def resized(self, memory: Memory, view: View, box: Box) -> Sighting | None:
        """A better fit to a box that was lately found, at a size beyond the model's own reach."""
        if not self._trials:
            return None

        def fit(sighting: Sighting) -> float:
            return memory.judge.afresh(sighting.evidence) - resizing(sighting.box, self.home)

        other = memory.inspect(view, box.grown(self._trials.pop()))
        fits = other.box.iou(box) > 0.3 and fit(other) > UNFIT
        return other if fits and fit(other) > fit(memory.inspect(view, box)) + FITTER else None

    def vouches(self, judge: Judge, sighting: Sighting, *, slipped: bool) -> bool:
        """Whether a box may be reported as the target."""
        bar = self._bar(judge, sighting.box) if slipped else UNDISTURBED
        vouched = judge.afresh(sighting.evidence) > bar
        self._refusals += not vouched
        denied = sighting.evidence.foreign and judge.roughly(sighting.evidence) < DAMNING
        self._denials = self._denials + 1 if denied else 0
        return vouched

    @property
    def hears_appeals(self) -> bool:
        return self._refusals < APPEALS

    @property
    def condemns(self) -> bool:
        """The box holds something else, however smoothly the live model came by it."""
        return self._denials >= DENIALS

    def _bar(self, judge: Judge, box: Box) -> float:
        if distance := max(self._found_at, self._strayed(box)):
            remote = REMOTE * math.log(min(max(distance, 1), FURTHEST))
            bar = max(judge.rivalry, VOUCHED + max(tininess(self.home), remote))
        else:
            bar = max(WARY * judge.rivalry, VOUCHED)
        return bar + SUDDEN * max(1 - self._away, 0) + resizing(box, self.home)

    def _strayed(self, box: Box) -> float:
        """The distance in target sizes from home, or zero for a box that is still there."""
        return math.dist(box.centre, self.home.centre) / self.home.size * box.apart(self.home)


def tininess(target: Box) -> float:
    """The log odds asked of a box away from a target's place, for the target's want of pixels."""
    return TINY * min(max((SMALL - target.size) / (SMALL - SMALLEST), 0), 1)


def resizing(box: Box, earlier: Box) -> float:
    """The log odds asked of a box for its change of size."""
    return RESIZE * max(abs(math.log(box.size / earlier.size)) - 0.1, 0)
