"""Where to look: the sample sets of Algorithm 1, as (x, y) shifts from the target."""

from collections.abc import Callable

import numpy as np

from ..image import Array
from .config import CompressiveConfig


def disc(radius: float, step: int = 1) -> Array:
    """The shifts on a grid that are shorter than the radius, shortest first so they win ties."""
    axis = np.arange(-int(radius / step), int(radius / step) + 1) * step
    shifts = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    lengths = np.hypot(*shifts.T)
    return shifts[np.argsort(lengths, kind="stable")[: np.count_nonzero(lengths < radius)]]


def ring(inner: float, outer: float) -> Array:
    """The shifts whose length is strictly between the radii."""
    shifts = disc(outer)
    return shifts[np.hypot(*shifts.T) > inner]


class Search:
    """Discs tried in turn, each centred on the best shift of the one before."""

    def __init__(self, config: CompressiveConfig, *discs: Array) -> None:
        self._discs = discs
        self.reach = sum(int(shifts.max()) for shifts in discs)
        """The farthest that a sample can lie along either axis."""
        lengths = np.hypot(*discs[0].T) / config.coarse_radius
        self._penalties = config.motion_penalty * lengths**2

    def best(self, mean_vote: Callable[[Array], Array]) -> Array:
        """The shift that the classifier likes most."""
        first, *others = self._discs
        best = first[(mean_vote(first) - self._penalties).argmax()]
        for shifts in others:
            around = shifts + best
            best = around[mean_vote(around).argmax()]
        return best


def coarse_to_fine(config: CompressiveConfig) -> Search:
    """Steps 1 to 6 of Algorithm 1."""
    coarse = disc(config.coarse_radius, config.coarse_step)
    return Search(config, coarse, disc(config.fine_radius, config.fine_step))


def dense(config: CompressiveConfig) -> Search:
    """Every pixel within the radius, as CT and WMIL search."""
    return Search(config, disc(config.coarse_radius))
