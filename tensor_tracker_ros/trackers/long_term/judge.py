"""Weighs the evidence that a box holds the target."""

import math
from typing import NamedTuple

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
    marks: float
    marks_kept: float
    rival: float
    first: float


class Weights(NamedTuple):
    """Logistic regressions over the evidence, each with its intercept last."""

    identity: tuple[float, ...]
    seen: tuple[float, ...]
    unseen: tuple[float, ...]


class Judge:
    """Turns a model's score and a patch's likeness into odds."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._usual: tuple[float, ...] = ()
        self._count = 0

    @property
    def usual_score(self) -> float:
        return self._usual[0] if self._usual else 1.0

    def evidence(self, score: float, likeness: Likeness) -> Evidence:
        layout, palette, marks, rival, first = likeness
        usual_score, usual_layout, usual_palette, usual_marks = self._usual or (
            score,
            0.7,
            0.95,
            0.8,
        )
        return Evidence(
            min(score, 0.7),
            min(score / max(usual_score, 1e-3), 1.1),
            layout,
            min(layout / max(usual_layout, 0.1), 1.1),
            palette,
            min(palette - usual_palette, 0.0),
            marks,
            min(marks / max(usual_marks, 0.1), 1.0),
            min(rival, 0.3),
            first,
        )

    def odds(self, evidence: Evidence) -> float:
        """The log odds that the box is on the target rather than on something else."""
        return _linear(self._weights.identity, evidence)

    def confidence(self, evidence: Evidence, seen: bool, unseen_time: float) -> float:
        """The probability that the published box overlaps the target with IoU above 0.5."""
        if seen:
            return _sigmoid(_linear(self._weights.seen, evidence))
        return _sigmoid(_linear(self._weights.unseen, (self.odds(evidence), math.log(unseen_time))))

    def accustom(self, score: float, likeness: Likeness) -> None:
        """Take a frame in which the target was seen as usual."""
        self._count += 1
        now = score, likeness.layout, likeness.palette, likeness.marks
        rate = max(1 / self._count, RATE)
        self._usual = tuple(
            a + rate * (b - a) for a, b in zip(self._usual or now, now, strict=True)
        )


def _linear(weights: tuple[float, ...], values: tuple[float, ...]) -> float:
    return sum(map(float.__mul__, weights, values)) + weights[-1]


def _sigmoid(odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(odds / 2)
