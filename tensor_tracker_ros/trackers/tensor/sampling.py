"""Many small grids read from one map, bilinearly."""

import numpy as np

from ..image import Array
from ..kernel import kernel


def cut(source: Array, regions: Array, rows: int, columns: int) -> Array:
    """A rows x columns grid from each region of a float32 H x W or H x W x C map.

    A region is (centre x, centre y, width, height). The map's border repeats outwards.
    """
    ys, downs = _taps(regions, 1, rows, source.shape[0])
    xs, acrosses = _taps(regions, 0, columns, source.shape[1])
    read = _read_levels if source.ndim == 2 else _read_vectors
    return read(source, ys, downs, xs, acrosses)


@kernel
def _taps(regions: Array, axis: int, count: int, limit: int) -> tuple[Array, Array]:
    """Along one axis, the pixel before each sample and the share of the pixel after it."""
    pixels = np.empty((len(regions), count), np.uint32)
    shares = np.empty((len(regions), count), np.float32)
    for n in range(len(regions)):
        step = regions[n, axis + 2] / count
        first = regions[n, axis] - step * (count - 1) / 2 - 0.5
        for i in range(count):
            position = min(max(first + step * i, 0.0), limit - 1.0)
            pixels[n, i] = min(int(position), limit - 2)
            shares[n, i] = position - pixels[n, i]
    return pixels, shares


@kernel
def _read_levels(grey: Array, ys: Array, downs: Array, xs: Array, acrosses: Array) -> Array:
    result = np.empty((len(ys), ys.shape[1], xs.shape[1]), np.float32)
    line = np.empty(grey.shape[1], np.float32)
    for n in range(len(ys)):
        for row in range(ys.shape[1]):
            y, down = ys[n, row], downs[n, row]
            for x in range(grey.shape[1]):
                line[x] = grey[y, x] + down * (grey[y + 1, x] - grey[y, x])
            for column in range(xs.shape[1]):
                left, right = line[xs[n, column]], line[np.uint32(xs[n, column] + 1)]
                result[n, row, column] = left + acrosses[n, column] * (right - left)
    return result


@kernel
def _read_vectors(source: Array, ys: Array, downs: Array, xs: Array, acrosses: Array) -> Array:
    result = np.empty((len(ys), ys.shape[1], xs.shape[1], source.shape[2]), np.float32)
    for n in range(len(ys)):
        for row in range(ys.shape[1]):
            y, down = ys[n, row], downs[n, row]
            for column in range(xs.shape[1]):
                x, across = xs[n, column], acrosses[n, column]
                for c in range(source.shape[2]):
                    top, low = source[y, x, c], source[y + 1, x, c]
                    top += across * (source[y, x + 1, c] - top)
                    low += across * (source[y + 1, x + 1, c] - low)
                    result[n, row, column, c] = top + down * (low - top)
    return result
