"""The naive Bayes classifier, equations 2.4 to 2.7."""

import math

import numpy as np

from ..image import Array
from ..kernel import kernel, part


class NaiveBayes:
    """A Gaussian for each feature in each class (2.4): a row of means and a row of variances."""

    def __init__(self, noise: Array, vote_limit: float) -> None:
        """`noise` is a deviation added to each feature's Gaussians when they are used."""
        self.positive = np.zeros((2, len(noise)), np.float32)
        self.negative = np.zeros((2, len(noise)), np.float32)
        self._floor = noise * noise
        self._vote_limit = vote_limit
        self.spread = self._floor
        """The variance of each feature's difference between the classes."""

    def update(self, values: Array, weights: Array, retention: float) -> None:
        """Learn by (2.5) and (2.6) from a column for each weighted positive, then the negatives."""
        self.spread = _update(self.positive, self.negative, self._floor, values, weights, retention)

    def classify(self, values: Array, chosen: Array) -> Array:
        """H of (2.7) for each column. Each value is replaced by its vote, its term in that sum."""
        return _vote(self.positive, self.negative, self._floor, self._vote_limit, chosen, values)

    def likeness(self, values: Array) -> float:
        """From 0 to 1: the cosine between a sample and the mean positive, seen from the negatives.

        Unlike H, which grows with the number of features, it means the same for every target.
        """
        return _cosine(values, self.positive[0], self.negative[0], self.spread)


@part
def _blend(gaussians: Array, values: Array, first: int, weights: Array, retention: float) -> None:
    """(2.6) with a weight in place of 1/n, then (2.5)."""
    keep = np.float32(retention)
    take = np.float32(1) - keep
    for i in range(len(values)):
        samples = values[i, first:]
        mean = variance = np.float32(0)
        for j in range(len(weights)):
            mean += weights[j] * samples[j]
        for j in range(len(weights)):
            variance += weights[j] * (samples[j] - mean) * (samples[j] - mean)
        gap = gaussians[0, i] - mean
        gaussians[1, i] = keep * gaussians[1, i] + take * variance + keep * take * gap * gap
        gaussians[0, i] = keep * gaussians[0, i] + take * mean


@kernel
def _update(
    positive: Array, negative: Array, floor: Array, values: Array, weights: Array, retention: float
) -> Array:
    negatives = values.shape[1] - len(weights)
    _blend(positive, values, 0, weights, retention)
    _blend(negative, values, len(weights), np.full(negatives, 1 / negatives, np.float32), retention)
    return positive[1] + negative[1] + floor


@kernel
def _vote(
    positive: Array, negative: Array, floor: Array, limit: float, chosen: Array, values: Array
) -> Array:
    response = np.zeros(values.shape[1], np.float32)
    half, bound = np.float32(0.5), np.float32(limit)
    for i in range(len(chosen)):
        k = chosen[i]
        mean1, sharp1 = positive[0, k], half / (positive[1, k] + floor[k])
        mean0, sharp0 = negative[0, k], half / (negative[1, k] + floor[k])
        bias = half * np.log(sharp1 / sharp0)
        for j in range(len(response)):
            gap1, gap0 = values[i, j] - mean1, values[i, j] - mean0
            vote = min(max(bias + sharp0 * gap0 * gap0 - sharp1 * gap1 * gap1, -bound), bound)
            values[i, j] = vote
            response[j] += vote
    return response


@kernel
def _cosine(values: Array, positive: Array, negative: Array, spread: Array) -> float:
    both = 0.0
    seen = learned = 1e-6
    for i in range(len(values)):
        a, b = values[i] - negative[i], positive[i] - negative[i]
        both += a * b / spread[i]
        seen += a * a / spread[i]
        learned += b * b / spread[i]
    return min(max(both / math.sqrt(seen * learned), 0.0), 1.0)
