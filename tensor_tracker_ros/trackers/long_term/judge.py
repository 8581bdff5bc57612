"""Weighs the evidence that a box holds the target."""

import math
import operator
from typing import NamedTuple

from ..box import Box
from ..model import Estimate
from .identity import Likeness

RATE = 0.03
"""How quickly, a frame, the sense of what is usual follows the target."""
IN_VIEW = 0.55
"""A box with less than this share of it in the image is never taken for the target."""
SCORED, ALIEN = 0.42, -0.9
"""Nor is a box found afresh with less of the usual score, or with less kinship."""
AKIN = 1.0
"""More kinship than this tells nothing more."""
LIKE = 0.25
"""The share of the usual layout at which something of the target shows."""
DISCOLOURED = 0.2
"""The fall in the similarity of the palette at which a box has other colours."""
UNRIVALLED = 0.2
"""The `rival` evidence of a look-alike that is not yet known."""
FADE = 0.012
"""The log odds by which a look-alike is forgotten in each frame that the target is seen."""
MARGIN = 2.5
"""The log odds by which a box must outdo the best look-alike, whose own odds vary as it moves."""
UNSEEN = 2.0
"""The most log odds that count for an unseen box. Look-alikes reach higher ones as often."""
GUESS = 0.75
"""The most confidence in an unseen box, however like the first box it is."""
CONCLUSIVE = 8.0
"""Log odds that no look-alike is expected to reach."""


class Evidence(NamedTuple):
    """What is known of a box. "Kept" compares with what has been usual for this target."""

    score: float
    score_kept: float
    layout: float
    layout_kept: float
    palette: float
    palette_kept: float
    rival: float
    first: float
    clarity: float
    """How far the model's score stands above its runner-up, as a share of the score."""
    inside: float
    texture: float
    setting: float
    kinship: float

    @property
    def shows(self) -> bool:
        """Something of the target's layout is in the box."""
        return self.layout_kept > LIKE

    @property
    def foreign(self) -> bool:
        """Neither a change of light, which leaves the layout, nor a turn, which leaves colours."""
        return not self.shows and self.palette_kept < -DISCOLOURED

    @property
    def held(self) -> bool:
        """The model has its usual hold on the box, and something of the target shows in it."""
        return self.score_kept > 0.6 and self.clarity > 0.15 and self.shows

    @property
    def eligible(self) -> bool:
        """The box is not ruled out before its pieces are compared."""
        return self.score_kept > SCORED and self.inside > IN_VIEW

    @property
    def possible(self) -> bool:
        """No other evidence makes up for these: a stranger may stand in the target's place."""
        return self.eligible and self.kinship > ALIEN

    @property
    def familiar(self) -> bool:
        return self.layout_kept > 0.55


class Weights(NamedTuple):
    """Four logistic regressions, each with its intercept last."""

    stay: tuple[float, ...]
    """Over Evidence: a box that continues the track is on the target, not on something else."""
    regain: tuple[float, ...]
    """Over Evidence: so is a box that the search found."""
    seen: tuple[float, ...]
    """Over `predictors`: a box reported as seen has IoU above 0.5."""
    unseen: tuple[float, ...]
    """Over `predictors`: any other box has."""

    def heed(self, item: str) -> bool:
        """Whether an item of Evidence bears on any odds, and so is worth measuring."""
        index = Evidence._fields.index(item)
        return bool(self.stay[index] or self.regain[index])


class Judge:
    """Turns a model's score and a patch's likeness into odds."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._usual: tuple[float, ...] = ()
        self._count = 0
        self._look_alike = -math.inf

    def presumed(self, box: Box) -> Estimate:
        """A fair estimate, for a box at which no model has looked."""
        score = self._usual[0] if self._usual else 1.0
        return Estimate(box, 0.75 * score, 0.45 * score)

    def evidence(self, estimate: Estimate, likeness: Likeness, inside: float) -> Evidence:
        """Each item is capped where more of it would tell nothing more."""
        _, score, runner_up = estimate
        layout, palette, rival, first, texture, setting, kinship = likeness
        usual_score, usual_layout, usual_palette = self._usual or (score, 0.7, 0.95)
        return Evidence(
            score=score,
            score_kept=min(score / max(usual_score, 1e-3), 1.1),
            layout=layout,
            layout_kept=min(layout / max(usual_layout, 0.1), 1.1),
            palette=palette,
            palette_kept=min(palette - usual_palette, 0.0),
            rival=min(rival, 0.3),
            first=first,
            clarity=max(1 - runner_up / max(score, 1e-3), 0.0),
            inside=min(inside, 0.9),
            texture=min(texture, 0.9),
            setting=min(setting, 0.55),
            kinship=min(kinship, AKIN),
        )

    def stays(self, evidence: Evidence) -> float:
        """The log odds that a box which continues the track is on the target."""
        return _linear(self._weights.stay, evidence) if evidence.inside > IN_VIEW else -math.inf

    def afresh(self, evidence: Evidence) -> float:
        """The log odds that a box which the search found is on the target."""
        return self.roughly(evidence) if evidence.possible else -math.inf

    def roughly(self, evidence: Evidence) -> float:
        """The same with nothing ruled out, for a box that may be badly framed or only glimpsed."""
        return _linear(self._weights.regain, evidence)

    def unrecognised(self, evidence: Evidence) -> float:
        """The log odds that a box would get afresh, if it were not among the known rivals."""
        return self.afresh(evidence._replace(rival=UNRIVALLED))

    def beware(self, evidence: Evidence) -> None:
        """Take note of how well something did that is known not to be the target."""
        if self._usual:  # Until then, any score passes for the usual one.
            self._look_alike = max(self._look_alike, self.unrecognised(evidence))

    @property
    def rivalry(self) -> float:
        """The log odds that known look-alikes set as the bar for a target that has gone."""
        return min(self._look_alike + MARGIN, CONCLUSIVE)

    @property
    def caution(self) -> float:
        """The steeper bar for leaving a track not yet lost. The look-alikes are then still near."""
        return min(3 * self._look_alike + 2, CONCLUSIVE)

    def predictors(self, evidence: Evidence, seen: bool, detached: float) -> tuple[float, ...]:
        """What confidence depends on. `detached` is the time since the box was last followed."""
        odds = min(_linear(self._weights.stay, evidence), math.inf if seen else UNSEEN)
        return odds, evidence.first, evidence.layout, math.log1p(detached / 0.1)

    def confidence(self, evidence: Evidence, seen: bool, detached: float) -> float:
        """The probability that the published box overlaps the target with IoU above 0.5."""
        weights = self._weights.seen if seen else self._weights.unseen
        odds = _linear(weights, self.predictors(evidence, seen, detached))
        return min(0.5 + 0.5 * math.tanh(odds / 2), 1.0 if seen else GUESS)

    def accustom(self, evidence: Evidence) -> None:
        """Take a frame in which the target was seen as usual."""
        self._count += 1
        self._look_alike -= FADE
        now = evidence.score, evidence.layout, evidence.palette
        rate = max(1 / self._count, RATE)
        pairs = zip(self._usual or now, now, strict=True)
        self._usual = tuple(old + rate * (new - old) for old, new in pairs)

    def expect(self, score: float) -> None:
        """Take a score as usual at once: part of a model's score comes and goes with colour."""
        if self._usual:
            self._usual = score, *self._usual[1:]


def _linear(weights: tuple[float, ...], values: tuple[float, ...]) -> float:
    return float(sum(map(operator.mul, weights, values)) + weights[-1])
