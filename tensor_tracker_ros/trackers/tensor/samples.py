"""The labelled samples: which positives are kept, and where negatives are cut."""

import math
from typing import NamedTuple

import numpy as np

from ..image import Array
from .config import TensorConfig

SLOWEST_RATE = 1 / 200
"""Of the first averaged positive. Each further one learns twice as fast."""

RING = 0.25, 0.75
"""The least and greatest distance of a negative from the target, in target sizes."""

RIVAL_DISTANCE = 0.4
"""How far from the target a particle must be to serve as a hard negative, in target sizes."""

WRONG_SIZES = 0.3 * np.array(
    ((1, 1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1), (1.5, 1.5), (-1.5, -1.5))
)
"""Changes to the logarithms of width and height."""

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Samples(NamedTuple):
    """A stack of tensors, and a row of descriptor for each."""

    tensors: Array
    descriptors: Array

    def joined(self, other: "Samples") -> "Samples":
        return Samples(*map(np.concatenate, zip(self, other, strict=True)))


class Positives:
    """The first result, running means of all results, and a ring of the latest ones.

    Every slot starts as the first. Descriptors are logarithms, so their mean is log-Euclidean.
    """

    def __init__(self, config: TensorConfig, first: Samples) -> None:
        self._config = config
        self._ring_start = config.first_positives + config.averaged_positives
        self._averages = slice(config.first_positives, self._ring_start)
        self._rates = SLOWEST_RATE * 2 ** np.arange(config.averaged_positives, dtype="f")[:, None]
        self._added = 0
        size = self._ring_start + config.recent_positives
        self.samples = Samples(*(np.repeat(part, size, axis=0) for part in first))

    def add(self, result: Samples) -> None:
        """Take in one frame's result."""
        period, position = divmod(self._added, self._config.positive_period)
        slot = self._ring_start + period % self._config.recent_positives
        for kept, new in zip(self.samples, result, strict=True):
            rows, row = kept.reshape(len(kept), new.size), new.ravel()
            rows[self._averages] += self._rates * (row - rows[self._averages])
            rows[slot] += (row - rows[slot]) / (position + 1)
        self._added += 1


def negative_states(
    config: TensorConfig, target: Array, unit: Array, ranked: Array, rng: np.random.Generator
) -> Array:
    """A spiral that covers a ring round the target, the target's best rivals, and wrong sizes.

    `ranked` holds this frame's particles, the best first.
    """
    index = np.arange(config.negatives)
    angles = index * GOLDEN_ANGLE + rng.uniform(0, 2 * math.pi)
    radii = RING[0] + (RING[1] - RING[0]) * index / config.negatives
    offsets = np.zeros((config.negatives + config.resized_negatives * len(WRONG_SIZES), 4))
    offsets[index, 0] = unit[0] * radii * np.cos(angles)
    offsets[index, 1] = unit[1] * radii * np.sin(angles)
    if config.resized_negatives:
        offsets[config.negatives :, 2:] = WRONG_SIZES
    away = (np.abs(ranked[:, :2] - target[:2]) > RIVAL_DISTANCE * unit).any(axis=1)
    return np.concatenate((target + offsets, ranked[away][: config.hard_negatives]))
