"""The naive Bayes classifier, equations 2.4 to 2.7."""

import numpy as np

from ..image import Array
from ..kernel import kernel


class NaiveBayes:
    """A Gaussian for each feature and class (2.4)."""

    def __init__(self, noise: Array, retention: float, vote_limit: float) -> None:
        self._noise = noise
        self._retention = retention
        self._limit = vote_limit
        self._updates = 0
        self.positive = np.zeros((2, len(noise)), np.float32)
        self.negative = np.zeros((2, len(noise)), np.float32)

    def update(self, values: Array, weights: Array) -> None:
        retention = self._retention if self._updates else 0.0
        _blend(self.positive, self.negative, values, weights, retention)
        self._updates += 1

    def votes(self, values: Array, chosen: Array) -> Array:
        return _log_ratios(values, chosen, self.positive, self.negative, self._noise, self._limit)


@kernel
def _blend(
    positive: Array, negative: Array, values: Array, weights: Array, retention: float
) -> None:
    split = len(weights)
    even = np.full(values.shape[1] - split, 1 / (values.shape[1] - split), np.float32)
    keep = np.float32(retention)
    take = np.float32(1) - keep
    for gaussians, w, first in ((positive, weights, 0), (negative, even, split)):
        for i in range(len(values)):
            row = values[i, first:]
            mean = variance = np.float32(0)
            for j in range(len(w)):
                mean += w[j] * row[j]
            for j in range(len(w)):
                variance += w[j] * (row[j] - mean) * (row[j] - mean)
            gap = gaussians[0, i] - mean
            gaussians[1, i] = keep * gaussians[1, i] + take * variance + keep * take * gap * gap
            gaussians[0, i] = keep * gaussians[0, i] + take * mean


@kernel
def _log_ratios(
    values: Array, chosen: Array, positive: Array, negative: Array, noise: Array, limit: float
) -> Array:
    votes = np.empty_like(values)
    half, bound = np.float32(0.5), np.float32(limit)
    for i in range(len(chosen)):
        k = chosen[i]
        floor = noise[k] * noise[k]
        mean1, mean0 = positive[0, k], negative[0, k]
        sharp1, sharp0 = half / (positive[1, k] + floor), half / (negative[1, k] + floor)
        bias = half * np.log(sharp1 / sharp0)
        for j in range(values.shape[1]):
            gap1, gap0 = values[i, j] - mean1, values[i, j] - mean0
            votes[i, j] = min(
                max(bias + sharp0 * gap0 * gap0 - sharp1 * gap1 * gap1, -bound), bound
            )
    return votes
