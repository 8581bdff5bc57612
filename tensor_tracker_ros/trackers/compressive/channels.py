"""The planes that rectangles sum, cut from the frame at a cost that ignores its size."""

import math

import cv2
import numpy as np

from ..box import Box
from ..image import Array
from ..kernel import kernel, part

ORIENTATIONS = 6
PLANES = {"grey": 1, "gradient_colour": 3 + ORIENTATIONS}
"""How many planes each choice of `channels` has."""

TUNING = 0.85
"""A gradient counts for an orientation if the cosine of their angle exceeds this."""
EDGE_GAIN = 150.0
"""The value of an aligned edge that is as strong as its neighbourhood."""
FAINT_EDGE = 50.0
"""Sobel magnitudes well below this stay faint when contrast is normalised."""
NEIGHBOURHOOD = (7, 7)

_ANGLES = np.arange(ORIENTATIONS) * math.pi / ORIENTATIONS
_DIRECTIONS = np.stack((np.cos(_ANGLES), np.sin(_ANGLES)), axis=1).astype(np.float32)


def planes_of(image: Array, region: Box, shape: tuple[int, int, int]) -> Array:
    """The region as uint8 planes of this shape: luma alone, or with two chromas and the edges."""
    count, height, width = shape
    planes = np.empty((max(count, 3), height, width), np.uint8)
    _cut(image, region, planes)
    if count > 3:
        across, down = (slope.ravel() for slope in cv2.spatialGradient(planes[0]))
        strength = np.empty((height, width), np.float32)
        _magnitudes(across, down, strength.ravel())
        nearby = cv2.blur(strength, NEIGHBOURHOOD)
        edges = planes[3:].reshape(ORIENTATIONS, -1)
        _orient(across, down, strength.ravel(), nearby.ravel(), _DIRECTIONS, edges)
    return planes[:count]


def _cut(image: Array, region: Box, planes: Array) -> None:
    """Fill the luma and chroma planes. OpenCV's warp alone would take longer than a whole frame."""
    rows, columns = image.shape[:2]
    depth = image.size // (rows * columns)
    # One read-only run of bytes, so that one compiled kernel serves every kind of frame.
    span = (rows - 1) * image.strides[0] + columns * depth
    flat = np.lib.stride_tricks.as_strided(image, (span,), (1,), writeable=False)
    across = _taps(float(region.x), float(region.width), planes.shape[2], columns, depth)
    down = _taps(float(region.y), float(region.height), planes.shape[1], rows, image.strides[0])
    _resample(flat, across, down, depth // 3, planes)


@kernel
def _taps(start: float, length: float, count: int, pixels: int, stride: int) -> Array:
    """For each cell along one axis, the offsets of two pixels and the second's weight in 256ths.

    Small cells interpolate between neighbours. Large ones average the middles of their halves.
    """
    taps = np.empty((count, 3), np.int64)
    cell = length / count
    for i in range(count):
        middle = start + (i + 0.5) * cell
        if cell > 2:
            first, second, weight = (
                math.floor(middle - cell / 4),
                math.floor(middle + cell / 4),
                0.5,
            )
        else:
            first = math.floor(middle - 0.5)
            second, weight = first + 1, middle - 0.5 - first
        taps[i, 0] = min(max(first, 0), pixels - 1) * stride
        taps[i, 1] = min(max(second, 0), pixels - 1) * stride
        taps[i, 2] = int(weight * 256 + 0.5)
    return taps


@part
def _pixel(flat: Array, at: int, next_colour: int) -> int:
    """Blue, green and red in 20 bits each of one integer, so one product weighs all three."""
    blue = np.int64(flat[np.uint64(at)])
    green = np.int64(flat[np.uint64(at + next_colour)])
    red = np.int64(flat[np.uint64(at + 2 * next_colour)])
    return blue | green << 20 | red << 40  # type: ignore[return-value]


@kernel
def _resample(flat: Array, across: Array, down: Array, next_colour: int, planes: Array) -> None:
    width = len(across)
    upper, lower = np.empty(width, np.int64), np.empty(width, np.int64)
    for y in range(len(down)):
        top, bottom, sink = down[y, 0], down[y, 1], down[y, 2]
        for x in range(width):
            left, right, slide = across[x, 0], across[x, 1], across[x, 2]
            near = _pixel(flat, top + left, next_colour)
            upper[x] = near * 256 + (_pixel(flat, top + right, next_colour) - near) * slide
            near = _pixel(flat, bottom + left, next_colour)
            lower[x] = near * 256 + (_pixel(flat, bottom + right, next_colour) - near) * slide
        for x in range(width):
            above, below, rise = upper[x], lower[x], 256 - sink
            blue = (above & 0xFFFF) * rise + (below & 0xFFFF) * sink
            green = (above >> 20 & 0xFFFF) * rise + (below >> 20 & 0xFFFF) * sink
            red = (above >> 40 & 0xFFFF) * rise + (below >> 40 & 0xFFFF) * sink
            planes[0, y, x] = (29 * blue + 150 * green + 77 * red) >> 24
            planes[1, y, x] = 128 + ((red - green) >> 17)
            planes[2, y, x] = 128 + ((2 * blue - red - green) >> 18)


@kernel
def _magnitudes(across: Array, down: Array, strength: Array) -> None:
    for i in range(len(strength)):
        x, y = np.float32(across[i]), np.float32(down[i])
        strength[i] = np.sqrt(x * x + y * y)


@kernel
def _orient(
    across: Array, down: Array, strength: Array, nearby: Array, directions: Array, edges: Array
) -> None:
    """Share each gradient among the orientations near its own, relative to the contrast nearby."""
    for i in range(len(nearby)):
        nearby[i] = np.float32(EDGE_GAIN / (1 - TUNING)) / (nearby[i] + np.float32(FAINT_EDGE))
    for k in range(len(directions)):
        cos, sin = directions[k, 0], directions[k, 1]
        for i in range(len(nearby)):
            along = abs(cos * np.float32(across[i]) + sin * np.float32(down[i]))
            share = (along - np.float32(TUNING) * strength[i]) * nearby[i]
            edges[k, i] = np.int32(min(max(share, np.float32(0)), np.float32(255)))
