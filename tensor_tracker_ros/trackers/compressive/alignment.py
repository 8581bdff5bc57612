"""Size, and position between pixels, by least squares on the features. Not in the paper."""

import cv2
import numpy as np

from ..image import Array
from ..kernel import kernel, part
from .bayes import NaiveBayes
from .features import Features

SCALE_STEP = 0.06
"""The change of log size over which slopes are taken."""
FEATURES = 128
"""Three unknowns need no more features than this, and each is read at seven poses."""
RIDGE = 0.0025
"""Damping for each feature, which holds the box still along a direction with no texture."""

_STEPS = np.array((1.0, 1.0, SCALE_STEP))
_MOST_STEPS = np.array((1.0, 1.0, 2.5))
_STENCIL = np.vstack((np.zeros(3), np.diag(_STEPS), -np.diag(_STEPS)))


class Alignment:
    """Remembers the mean of each feature on the target, and a step either way in x, y and size."""

    def __init__(self, features: Features, bayes: NaiveBayes, scale_gain: float) -> None:
        self._features = features
        self._bayes = bayes
        self._gains = _STEPS * (1.0, 1.0, scale_gain)
        self._count = min(len(features.gains), FEATURES)
        self._memory = np.zeros((len(_STENCIL), self._count), np.float32)
        self._latest = self._memory.copy()

    def observe(self, integral: Array, pose: Array) -> None:
        """Measure the features at and round a pose, (x, y, log scale)."""
        self._latest = self._features.at_poses(integral, _STENCIL + pose, self._count)

    def correction(self) -> Array:
        """The change of pose that makes the latest observation most like the memory.

        The observation is moved by the whole fit, so the memory never learns the size's lag.
        """
        steps = _fit(self._memory, self._latest, self._bayes.negative[0], self._bayes.spread)
        return steps * self._gains

    def learn(self, retention: float) -> None:
        cv2.accumulateWeighted(self._latest, self._memory, 1 - retention)


@part
def _slope(values: Array, axis: int, feature: int) -> float:
    return float(values[1 + axis, feature] - values[4 + axis, feature]) / 2


@kernel
def _fit(memory: Array, latest: Array, background: Array, spread: Array) -> Array:
    """Explain memory - latest by the three slopes and a loss of contrast with the background.

    A worn template always differs from a fresh view in contrast. Without that fourth unknown the
    difference reads as a change of size, and the box shrinks away.
    """
    basis, equations = np.empty(5), np.zeros((4, 5))
    for i in range(memory.shape[1]):
        for p in range(3):
            basis[p] = _slope(memory, p, i)
        basis[3], basis[4] = memory[0, i] - background[i], memory[0, i] - latest[0, i]
        for p in range(4):
            weighted = basis[p] / spread[i]
            for q in range(5):
                equations[p, q] += weighted * basis[q]
            equations[p, p] += RIDGE
    # Gauss-Jordan: the ridge keeps each pivot positive, and Numba's own solver needs SciPy.
    for p in range(4):
        for other in range(4):
            factor = equations[other, p] / equations[p, p] * (other != p)
            for q in range(5):
                equations[other, q] -= factor * equations[p, q]
    steps = np.empty(3)
    for p in range(3):
        steps[p] = min(max(equations[p, 4] / equations[p, p], -_MOST_STEPS[p]), _MOST_STEPS[p])
        for i in range(latest.shape[1]):
            latest[0, i] += steps[p] * _slope(latest, p, i)
    return steps
