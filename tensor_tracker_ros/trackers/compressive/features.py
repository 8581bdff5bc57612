"""Sparse random projections of a patch, equations 2.1 to 2.3."""

import numpy as np

from ..image import Array
from ..kernel import kernel, part
from .config import CompressiveConfig
from .template import Template


class Features:
    """The measurement matrix R of (2.3), kept as its few non-zero entries.

    A column of R stands for one rectangle filter (2.2) at one place in one plane, and every
    column is as likely as any other. Row i owns the entries from `starts[i]` to `starts[i + 1]`.
    """

    def __init__(
        self, config: CompressiveConfig, count: int, template: Template, rng: np.random.Generator
    ) -> None:
        planes, height, width = template.shape
        counts = rng.integers(config.fewest_rectangles, config.most_rectangles + 1, count)
        self.starts = np.concatenate(([0], np.cumsum(counts)))
        (left, right), (top, bottom) = (
            _spans(side, config.largest_rectangle, int(counts.sum()), rng) + template.margin
            for side in template.patch
        )
        self.rectangles = np.stack((left, top, right, bottom), axis=1)
        """Left, top, right and bottom of each entry, in the window."""
        self.planes = np.repeat(rng.integers(0, planes, count), counts)
        signs = rng.choice((-1, 1), len(left))
        self.weights = (signs / np.sqrt(np.repeat(counts, counts))).astype(np.float32)
        swings = np.abs(self.weights) * (right - left) * (bottom - top)
        self.gains = np.add.reduceat(swings, self.starts[:-1]).astype(np.float32)
        """The most by which each feature changes when every pixel changes by one level."""
        stride = width + 1
        self._origins = self.planes * height * stride
        corners = [self._origins + y * stride + x for y in (top, bottom) for x in (left, right)]
        self._corners = np.stack(corners, axis=1)
        self._centre = width / 2, height / 2

    def at_shifts(self, integral: Array, shifts: Array, chosen: Array) -> Array:
        """v = Rx (2.1): a row for each chosen feature, a column for each whole-pixel (x, y)."""
        return _project(integral, self.starts, self._corners, self.weights, chosen, shifts)

    def at_poses(self, integral: Array, poses: Array, count: int) -> Array:
        """The first `count` features (columns) for each (x, y, log scale) in `poses` (rows).

        Rectangles then cut through pixels. Sums are divided by the change of area.
        """
        entries = self.starts, self._origins, self.rectangles, self.weights
        return _project_posed(integral, *entries, self._centre, poses, count)


def _spans(side: int, largest: float, count: int, rng: np.random.Generator) -> Array:
    """Near and far edges, drawn evenly from all the short enough intervals along a side."""
    lengths = np.arange(1, max(round(side * largest), 1) + 1)
    places = side - lengths + 1
    length = rng.choice(lengths, count, p=places / places.sum())
    near = rng.integers(0, side - length + 1)
    return np.stack((near, near + length))


@part
def _read(integral: Array, at: int) -> int:
    """An unsigned index spares the test for a negative one, which would double the time."""
    return integral[np.uint64(at)]


@kernel
def _project(
    integral: Array, starts: Array, corners: Array, weights: Array, chosen: Array, shifts: Array
) -> Array:
    flat, values = integral.reshape(-1), np.zeros((len(chosen), len(shifts)), np.float32)
    offsets = np.empty(len(shifts), np.int64)
    for j in range(len(shifts)):
        offsets[j] = shifts[j, 1] * integral.shape[1] + shifts[j, 0]
    for i in range(len(chosen)):
        for r in range(starts[chosen[i]], starts[chosen[i] + 1]):
            a, b, c, d = corners[r, 0], corners[r, 1], corners[r, 2], corners[r, 3]
            weight = weights[r]
            for j in range(len(offsets)):
                at = offsets[j]
                above = _read(flat, at + b) - _read(flat, at + a)
                below = _read(flat, at + d) - _read(flat, at + c)
                values[i, j] += weight * np.float32(np.int32(below - above))
    return values


@part
def _corner(integral: Array, stride: int, origin: int, x: float, y: float) -> tuple[int, float]:
    """The integral image between its entries: the entry before, and the bilinear remainder."""
    column, row = int(x), int(y)
    at = origin + row * stride + column
    whole = _read(integral, at)
    if x == column and y == row:
        return whole, 0.0
    across = np.int32(_read(integral, at + 1) - whole)
    down = np.int32(_read(integral, at + stride) - whole)
    pixel = np.int32(_read(integral, at + stride + 1) - whole - across - down)
    return whole, float((x - column) * (across + (y - row) * pixel) + (y - row) * down)


@kernel
def _project_posed(
    integral: Array,
    starts: Array,
    origins: Array,
    rectangles: Array,
    weights: Array,
    centre: tuple[float, float],
    poses: Array,
    count: int,
) -> Array:
    flat, stride = integral.reshape(-1), integral.shape[1]
    values = np.empty((len(poses), count), np.float32)
    for j in range(len(poses)):
        scale = np.exp(poses[j, 2])
        x = poses[j, 0] + centre[0] * (1 - scale)
        y = poses[j, 1] + centre[1] * (1 - scale)
        for i in range(count):
            total = 0.0
            for r in range(starts[i], starts[i + 1]):
                left, right = x + scale * rectangles[r, 0], x + scale * rectangles[r, 2]
                top, bottom = y + scale * rectangles[r, 1], y + scale * rectangles[r, 3]
                a, a_rest = _corner(flat, stride, origins[r], left, top)
                b, b_rest = _corner(flat, stride, origins[r], right, top)
                c, c_rest = _corner(flat, stride, origins[r], left, bottom)
                d, d_rest = _corner(flat, stride, origins[r], right, bottom)
                total += weights[r] * (np.int32(a - b - c + d) + a_rest - b_rest - c_rest + d_rest)
            values[j, i] = total / (scale * scale)
    return values
