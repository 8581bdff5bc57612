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
        across, down = cv2.spatialGradient(planes[0])
        strength = _magnitudes(across, down)
        _orient(across, down, strength, cv2.blur(strength, NEIGHBOURHOOD), planes)
    return planes[:count]


def _cut(image: Array, region: Box, planes: Array) -> None:
    """Fill the luma and chroma planes. OpenCV's warp alone would take longer than a whole frame."""
    rows, columns = image.shape[:2]
    depth, stride = image.size // (rows * columns), image.strides[0]
    # One read-only run of bytes, so that one compiled kernel serves every kind of frame.
    if image.flags.c_contiguous:
        flat = image.reshape(-1)  # Cheaper than the general case.
    else:
        span = (rows - 1) * stride + columns * depth
        flat = np.lib.stride_tricks.as_strided(image, (span,), (1,))
    flat.setflags(write=False)
    _resample(flat, (columns, rows, depth, stride), tuple(map(float, region)), planes)


@part
def _taps(start: float, length: float, count: int, pixels: int, stride: int) -> tuple[Array, Array]:
    """Along one axis: the offsets of the cells' first pixels, then second; the seconds' weights.

    Small cells interpolate between neighbours. Large ones average the middles of their halves.
    """
    offsets, shares = np.empty(2 * count, np.uint64), np.empty(count, np.float32)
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
        offsets[i] = min(max(first, 0), pixels - 1) * stride
        offsets[count + i] = min(max(second, 0), pixels - 1) * stride
        shares[i] = int(weight * 256 + 0.5) / 256
    return offsets, shares


@part
def _gather(line: Array, offsets: Array, depth: int, pixels: Array) -> None:
    """Blue, green and red in a byte each of one integer, so that the rest can be vectorised."""
    if depth == 1:
        for x in range(len(offsets)):
            pixels[x] = line[offsets[x]] * 0x10101
    else:
        for x in range(len(offsets)):
            at = offsets[x]
            pixels[x] = line[at] | line[at + np.uint64(1)] << 8 | line[at + np.uint64(2)] << 16


@part
def _level(pixel: int, bit: int) -> np.float32:
    return np.float32(np.int32(pixel >> bit & 255))


@part
def _mixed(
    a: int, b: int, c: int, d: int, bit: int, slide: np.float32, sink: np.float32
) -> np.float32:
    """One colour of four gathered pixels, interpolated."""
    above = _level(a, bit) + slide * (_level(b, bit) - _level(a, bit))
    below = _level(c, bit) + slide * (_level(d, bit) - _level(c, bit))
    return above + sink * (below - above)


@kernel
def _resample(
    flat: Array, layout: tuple[int, int, int, int], region: tuple[float, ...], planes: Array
) -> None:
    columns, rows, depth, stride = layout
    _, height, width = planes.shape
    across, slides = _taps(region[0], region[2], width, columns, depth)
    down, sinks = _taps(region[1], region[3], height, rows, stride)
    upper, lower = np.empty(2 * width, np.int32), np.empty(2 * width, np.int32)
    upper_right, lower_right = upper[width:], lower[width:]
    for y in range(height):
        _gather(flat[down[y] :], across, depth, upper)
        _gather(flat[down[height + y] :], across, depth, lower)
        sink = sinks[y]
        for x in range(width):
            a, b, c, d, slide = upper[x], upper_right[x], lower[x], lower_right[x], slides[x]
            blue = _mixed(a, b, c, d, 0, slide, sink)
            green = _mixed(a, b, c, d, 8, slide, sink)
            red = _mixed(a, b, c, d, 16, slide, sink)
            luma = np.float32(29) * blue + np.float32(150) * green + np.float32(77) * red
            planes[0, y, x] = np.int32(luma / np.float32(256))
            planes[1, y, x] = np.int32(np.float32(128) + (red - green) / np.float32(2))
            planes[2, y, x] = np.int32(
                np.float32(128) + (blue + blue - red - green) / np.float32(4)
            )


@kernel
def _magnitudes(across: Array, down: Array) -> Array:
    xs, ys, strength = across.ravel(), down.ravel(), np.empty(across.size, np.float32)
    for i in range(len(strength)):
        x, y = np.float32(xs[i]), np.float32(ys[i])
        strength[i] = np.sqrt(x * x + y * y)
    return strength.reshape(across.shape)


@kernel
def _orient(across: Array, down: Array, strength: Array, nearby: Array, planes: Array) -> None:
    """Share each gradient among the orientations near its own, relative to the contrast nearby."""
    xs, ys, strengths, gains = across.ravel(), down.ravel(), strength.ravel(), nearby.ravel()
    for i in range(len(gains)):
        gains[i] = np.float32(EDGE_GAIN / (1 - TUNING)) / (gains[i] + np.float32(FAINT_EDGE))
    for k in range(ORIENTATIONS):
        cos, sin, edges = _DIRECTIONS[k, 0], _DIRECTIONS[k, 1], planes[3 + k].ravel()
        for i in range(len(gains)):
            along = abs(cos * np.float32(xs[i]) + sin * np.float32(ys[i]))
            share = (along - np.float32(TUNING) * strengths[i]) * gains[i]
            edges[i] = np.int32(min(max(share, np.float32(0)), np.float32(255)))
