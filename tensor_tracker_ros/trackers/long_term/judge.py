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
LIKE = 0.25
"""Nor is a box found afresh with less of the usual layout: a stranger may stand in its place."""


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
    prominence: float
    """A logarithm."""
    texture: float
    setting: float

    @property
    def held(self) -> bool:
        """The model has its usual hold on the box, whatever the box looks like."""
        return self.score_kept > 0.6 and self.clarity > 0.15

    @property
    def possible(self) -> bool:
        return self.inside > IN_VIEW and self.layout_kept > LIKE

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


class Judge:
    """Turns a model's score and a patch's likeness into odds."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._usual: tuple[float, ...] = ()
        self._count = 0

    def presumed(self, box: Box) -> Estimate:
        """A fair estimate, for a box at which no model has looked."""
        score = self._usual[0] if self._usual else 1.0
        return Estimate(box, 0.75 * score, 0.45 * score, 12.0)

    def evidence(self, estimate: Estimate, likeness: Likeness, inside: float) -> Evidence:
        """Each item is capped where more of it would tell nothing more."""
        _, score, runner_up, prominence = estimate
        layout, palette, rival, first, texture, setting = likeness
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
            prominence=math.log(min(max(prominence, 3.0), 40.0)),
            texture=min(texture, 0.9),
            setting=min(setting, 0.55),
        )

    def stays(self, evidence: Evidence) -> float:
        """The log odds that a box which continues the track is on the target."""
        return _linear(self._weights.stay, evidence) if evidence.inside > IN_VIEW else -math.inf

    def afresh(self, evidence: Evidence) -> float:
        """The log odds that a box which the search found is on the target."""
        return _linear(self._weights.regain, evidence) if evidence.possible else -math.inf

    def predictors(self, evidence: Evidence, detached: float) -> tuple[float, ...]:
        """What confidence depends on. `detached` is the time since the box was last followed."""
        odds = _linear(self._weights.stay, evidence)
        return odds, evidence.first, evidence.layout, math.log1p(detached / 0.1)

    def confidence(self, evidence: Evidence, seen: bool, detached: float) -> float:
        """The probability that the published box overlaps the target with IoU above 0.5."""
        weights = self._weights.seen if seen else self._weights.unseen
        return 0.5 + 0.5 * math.tanh(_linear(weights, self.predictors(evidence, detached)) / 2)

    def accustom(self, evidence: Evidence) -> None:
        """Take a frame in which the target was seen as usual."""
        self._count += 1
        now = evidence.score, evidence.layout, evidence.palette
        rate = max(1 / self._count, RATE)
        pairs = zip(self._usual or now, now, strict=True)
        self._usual = tuple(old + rate * (new - old) for old, new in pairs)


def _linear(weights: tuple[float, ...], values: tuple[float, ...]) -> float:
    return float(sum(map(operator.mul, weights, values)) + weights[-1])
