"""The labelled samples: where they are cut, and which positives are kept."""

import numpy as np

from ..image import Array


def negative_states(state, unit, config, rng, rivals) -> Array:
    count = config.negatives
    index = np.arange(count)
    angle = index * 2.39996 + rng.uniform(0, 2 * np.pi)
    lo, hi = 0.25, 1.0
    radius = lo + (hi - lo) * (index / count) ** 1.0
    states = np.tile(state, (count, 1))
    states[:, :2] += unit * radius[:, None] * np.column_stack((np.cos(angle), np.sin(angle)))
    if config.curated:
        s = 0.3
        wrong = (
            np.array(((1, 1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1), (1.5, 1.5), (-1.5, -1.5)))
            * s
        )
        if s:
            states[-8:] = state
            states[-8:, 2:] += wrong
        far = rivals[np.abs((rivals[:, :2] - state[:2]) / unit).max(axis=1) > 0.4][:8]
        states[-8 - len(far) : -8] = far
    return states


class Positives:
    def __init__(self, config, first) -> None:
        self._config = config
        self.arrays = [np.repeat(a, config.positives, axis=0) for a in first]
        self._count = 0

    def add(self, new, score, rng) -> None:
        self._count += 1
        n = self._config.positives
        fixed = 2
        if not self._config.curated:
            slot = fixed + self._count % (n - fixed)
            for a, b in zip(self.arrays, new, strict=False):
                a[slot] = b[0]
            return
        rates = (0.01, 0.03, 0.1)
        for a, b in zip(self.arrays, new, strict=False):
            for i, r in enumerate(rates):
                a[fixed + i] += r * (b[0] - a[fixed + i])
            free = fixed + len(rates)
            every = 5
            slot = free + self._count // every % (n - free)
            a[slot] += (b[0] - a[slot]) / (self._count % every + 1)
