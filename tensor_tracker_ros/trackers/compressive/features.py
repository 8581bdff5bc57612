"""Sparse random projections of an image patch, equations 2.1 to 2.3."""

import cv2
import numpy as np

from ..image import Array
from ..kernel import kernel
from .config import CompressiveConfig


def integral_of(planes: Array) -> Array:
    """One integral image for all planes, stacked one below the other."""
    return cv2.integral(planes.reshape(-1, planes.shape[2]))


class Features:
    """The measurement matrix R."""

    def __init__(
        self,
        config: CompressiveConfig,
        rng: np.random.Generator,
        extent: tuple[int, int],
        shape: tuple[int, ...],
    ) -> None:
        planes, height, width = shape
        counts = rng.integers(config.fewest_rectangles, config.most_rectangles + 1, config.features)
        self.starts = np.concatenate(([0], np.cumsum(counts)))
        total = self.starts[-1]
        room = np.array(extent)
        largest = np.maximum(np.rint(room * config.largest_rectangle), 2).astype(int)
        sizes = rng.integers(2, largest + 1, (total, 2))
        near = rng.integers(0, room - sizes + 1) + (np.array((width, height)) - room) // 2
        plane = np.repeat(rng.integers(0, planes, config.features), counts)
        self.weights = (rng.choice((-1, 1), total) / np.sqrt(np.repeat(counts, counts))).astype(
            np.float32
        )
        self.gains = np.add.reduceat(
            np.abs(self.weights) * sizes.prod(axis=1), self.starts[:-1]
        ).astype(np.float32)
        self._stride = width + 1
        first = (plane * height + near[:, 1]) * self._stride + near[:, 0]
        across, down = sizes[:, 0], sizes[:, 1] * self._stride
        self._corners = np.stack((first, first + across, first + down, first + down + across), 1)

    def measure(self, integral: Array, shifts: Array, chosen: Array) -> Array:
        """v = Rx for the chosen features (rows) at each shift (columns)."""
        return _project(
            integral.ravel(), self._stride, shifts, self._corners, self.weights, self.starts, chosen
        )


@kernel
def _project(
    integral: Array,
    stride: int,
    shifts: Array,
    corners: Array,
    weights: Array,
    starts: Array,
    chosen: Array,
) -> Array:
    count = len(shifts)
    offsets = np.empty(count, np.int64)
    for j in range(count):
        offsets[j] = shifts[j, 1] * stride + shifts[j, 0]
    values = np.zeros((len(chosen), count), np.float32)
    for i in range(len(chosen)):
        for r in range(starts[chosen[i]], starts[chosen[i] + 1]):
            a, b, c, d = corners[r, 0], corners[r, 1], corners[r, 2], corners[r, 3]
            weight = weights[r]
            for j in range(count):
                at = offsets[j]
                total = (
                    integral[np.uint64(at + a)]
                    - integral[np.uint64(at + b)]
                    - integral[np.uint64(at + c)]
                    + integral[np.uint64(at + d)]
                )
                values[i, j] += weight * np.float32(np.int32(total))
    return values
