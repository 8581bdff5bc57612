"""Instance weights, the bag likelihood, and choosing features by its gradient.

Wang et al. take these from Zhang and Song's WMIL without restating them. With p = sigmoid(H), the
log-likelihood of a frame's two bags is

    L = log(sum of w p over the positives) + log(mean of 1 - p over the negatives).

Every array here holds the positives first, one for each weight, and then the negatives.
"""

import math

import numpy as np

from ..image import Array
from ..kernel import kernel, part

SATURATION = 30.0
"""|H| is capped here, where the sigmoid is within 1e-13 of its limit, so that L stays finite."""


def instance_weights(shifts: Array) -> Array:
    """w: proportional to exp(-d) for a positive d pixels from the target, and summing to 1."""
    weights = np.exp(-np.hypot(*shifts.T))
    return (weights / weights.sum()).astype(np.float32)


def even_weights(shifts: Array) -> Array:
    """1/n for every positive, as in (2.6)."""
    return np.full(len(shifts), 1 / len(shifts), np.float32)


def ranked(votes: Array, weights: Array, chosen: Array, count: int) -> Array:
    """The `count` features whose votes (rows) would raise L fastest from the present classifier.

    H is taken as the mean vote of the `chosen` features. Their sum would saturate the sigmoid,
    and leave a single instance to decide.
    """
    return np.argpartition(_shortfalls(votes, weights, chosen), count - 1)[:count]


def boosted(votes: Array, weights: Array, chosen: Array, count: int) -> Array:
    """WMIL's choice: start from H = 0, and `count` times add the feature that raises L fastest."""
    response = np.zeros(votes.shape[1], np.float32)
    taken = np.zeros(len(votes), bool)
    for _ in range(count):
        best = np.where(taken, -np.inf, votes @ bag_gradient(response, weights)).argmax()
        taken[best] = True
        response += votes[best]
    return np.flatnonzero(taken)


@kernel
def bag_gradient(response: Array, weights: Array) -> Array:
    """The derivative of L by each instance's H."""
    return _bag_gradient(response, weights)


@part
def _bag_gradient(response: Array, weights: Array) -> Array:
    gradient = np.empty(len(response), np.float32)
    for first, last, sign in ((0, len(weights), 1.0), (len(weights), len(response), -1.0)):
        bag = 0.0
        for j in range(first, last):
            odds = math.exp(min(max(sign * response[j], -SATURATION), SATURATION))
            share = odds / (1 + odds) * (weights[j] if sign > 0 else 1.0)
            bag += share
            gradient[j] = sign * share / (1 + odds)
        for j in range(first, last):
            gradient[j] /= bag
    return gradient


@kernel
def _shortfalls(votes: Array, weights: Array, chosen: Array) -> Array:
    """Minus the rate at which each feature would raise L, so that the best sort first."""
    response = np.zeros(votes.shape[1], np.float32)
    for i in chosen:
        for j in range(len(response)):
            response[j] += votes[i, j] / np.float32(len(chosen))
    gradient = _bag_gradient(response, weights)
    shortfalls = np.zeros(len(votes), np.float32)
    for i in range(len(votes)):
        total = np.float32(0)
        for j in range(len(gradient)):
            total -= votes[i, j] * gradient[j]
        shortfalls[i] = total
    return shortfalls
