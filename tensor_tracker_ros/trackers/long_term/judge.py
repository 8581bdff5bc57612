"""Weighs the evidence that a box holds the target."""

import math
from typing import NamedTuple

from ..box import Box
from ..model import Estimate
from .identity import Likeness

RATE = 0.03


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
    inside: float


class Weights(NamedTuple):
    """Logistic regressions over the evidence, each with its intercept last."""

    stay: tuple[float, ...]
    regain: tuple[float, ...]
    seen: tuple[float, ...]
    unseen: tuple[float, ...]


class Judge:
    """Turns a model's score and a patch's likeness into odds."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._usual: tuple[float, ...] = ()
        self._count = 0

    def presumed(self, box: Box) -> Estimate:
        """A fair estimate, for a box at which no model has looked."""
        score = self._usual[0] if self._usual else 1.0
        return Estimate(box, 0.75 * score, 0.45 * score)

    def evidence(self, estimate: Estimate, likeness: Likeness, inside: float) -> Evidence:
        _, score, runner_up = estimate
        layout, palette, rival, first = likeness
        usual_score, usual_layout, usual_palette = self._usual or (score, 0.7, 0.95)
        return Evidence(
            score,
            min(score / max(usual_score, 1e-3), 1.1),
            layout,
            min(layout / max(usual_layout, 0.1), 1.1),
            palette,
            min(palette - usual_palette, 0.0),
            min(rival, 0.3),
            first,
            max(1 - runner_up / max(score, 1e-3), 0.0),
            min(inside, 0.9),
        )

    def stays(self, evidence: Evidence) -> float:
        """The log odds that a box which continues the track is on the target."""
        return _linear(self._weights.stay, evidence)

    def afresh(self, evidence: Evidence) -> float:
        """The log odds that a box which the search found is on the target."""
        return _linear(self._weights.regain, evidence)

    def confidence(self, evidence: Evidence, seen: bool, unseen_time: float) -> float:
        """The probability that the published box overlaps the target with IoU above 0.5."""
        if seen:
            return _sigmoid(_linear(self._weights.seen, evidence))
        return _sigmoid(
            _linear(self._weights.unseen, (self.stays(evidence), math.log1p(unseen_time / 0.1)))
        )

    def accustom(self, evidence: Evidence) -> None:
        """Take a frame in which the target was seen as usual."""
        self._count += 1
        now = evidence.score, evidence.layout, evidence.palette
        rate = max(1 / self._count, RATE)
        self._usual = tuple(
            a + rate * (b - a) for a, b in zip(self._usual or now, now, strict=True)
        )


def _linear(weights: tuple[float, ...], values: tuple[float, ...]) -> float:
    return sum(map(float.__mul__, weights, values)) + weights[-1]


def _sigmoid(odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(odds / 2)
