"""A window round the target, resampled to a fixed size, and the tensors cut from it.

A *state* is a row (x, y, log width, log height): a box's centre in the image, and its size.
"""

import math
from typing import NamedTuple

import numpy as np

from ..box import Box
from ..image import Array, as_grey, window
from ..kernel import kernel
from .channels import STRIDE, channel_map
from .colours import Colours, colour_bins
from .config import TensorConfig


def state_of(box: Box) -> Array:
    return np.array((*box.centre, math.log(box.width), math.log(box.height)))


def box_of(state: Array) -> Box:
    return Box.around(state[0], state[1], math.exp(state[2]), math.exp(state[3]))


class Layout(NamedTuple):
    """How one target's tensors are laid on the image."""

    columns: int
    rows: int
    cell: int
    """Window pixels between a tensor's elements."""
    context: float
    """A tensor's extent, over the box's."""

    @classmethod
    def of(cls, box: Box, config: TensorConfig) -> "Layout":
        side = config.tensor_size
        if config.features == "grey":
            return cls(side, side, 1, config.context)
        stretch = min(max((box.width / box.height) ** 0.3, 0.6), 1 / 0.6)
        return cls(round(side * stretch), round(side / stretch), 4, config.context)


class Scene:
    """The grey levels round a box. Its tensors are the paper's: image patches as matrices."""

    def __init__(self, image: Array, box: Box, layout: Layout, colours: Colours) -> None:
        self._layout = layout
        extent = np.array((layout.columns, layout.rows)) * layout.cell
        target = extent / layout.context
        size = 2 * np.ceil(extent / 2 + 1.0 * math.sqrt(target.prod())).astype(int)
        self._zoom = target / (box.width, box.height)
        region = Box.around(*box.centre, *(size / self._zoom))
        self._corner = np.array(region[:2])
        self.reach = (size - extent) / 2 / self._zoom
        """How far the box can move, across and down, before its tensor leaves the window."""
        self.unit = math.sqrt(target.prod()) / self._zoom
        self._pixels = window(image, region, int(size[0]), int(size[1]))
        self._grey = as_grey(self._pixels).astype(np.float32)

    def patches(self, states: Array, side: int, context: float = 1.0) -> Array:
        """N x side x side grey levels, from 0 to 255."""
        return cut_patches(self._grey, self._regions(states, context), side, side)

    def tensors(self, states: Array) -> Array:
        return self.patches(states, self._layout.rows, self._layout.context)

    def learn_colours(self, box: Box, rate: float) -> None:
        """Grey patches have no use for colours."""

    def _regions(self, states: Array, context: float) -> Array:
        """Rows of (centre x, centre y, width, height) in the window's pixels."""
        centres = (states[:, :2] - self._corner) * self._zoom
        return np.concatenate((centres, np.exp(states[:, 2:]) * (self._zoom * context)), axis=1)


class ChannelScene(Scene):
    """Its tensors are of the third order: rows x columns x channels."""

    def __init__(self, image: Array, box: Box, layout: Layout, colours: Colours) -> None:
        super().__init__(image, box, layout, colours)
        self._colours = colours
        self._bins = colour_bins(self._pixels)
        self._map = channel_map(self._pixels, self._grey, colours.likeness(self._bins))

    def tensors(self, states: Array) -> Array:
        regions = self._regions(states, self._layout.context) / STRIDE
        return cut_tensors(self._map, regions, self._layout.rows, self._layout.columns)

    def learn_colours(self, box: Box, rate: float) -> None:
        inside = Box.around(*self._regions(state_of(box)[None], 1.0)[0])
        self._colours.learn(self._bins, inside, rate)


SCENES = {"grey": Scene, "channels": ChannelScene}


@kernel
def cut_patches(grey: Array, regions: Array, rows: int, columns: int) -> Array:
    """Sample a rows x columns grid in each region, bilinearly, repeating the border."""
    result = np.empty((len(regions), rows, columns), np.float32)
    ys, downs = _taps(regions, 1, rows, grey.shape[0])
    xs, acrosses = _taps(regions, 0, columns, grey.shape[1])
    line = np.empty(grey.shape[1], np.float32)
    for n in range(len(regions)):
        for row in range(rows):
            y, down = ys[n, row], downs[n, row]
            for x in range(grey.shape[1]):
                line[x] = grey[y, x] + down * (grey[y + 1, x] - grey[y, x])
            for column in range(columns):
                left, right = line[xs[n, column]], line[np.uint32(xs[n, column] + 1)]
                result[n, row, column] = left + acrosses[n, column] * (right - left)
    return result


@kernel
def cut_tensors(channels: Array, regions: Array, rows: int, columns: int) -> Array:
    """`cut_patches` for a map with a vector at each point."""
    height, width, depth = channels.shape
    result = np.empty((len(regions), rows, columns, depth), np.float32)
    ys, downs = _taps(regions, 1, rows, height)
    xs, acrosses = _taps(regions, 0, columns, width)
    for n in range(len(regions)):
        for row in range(rows):
            y, down = ys[n, row], downs[n, row]
            for column in range(columns):
                x, across = xs[n, column], acrosses[n, column]
                for c in range(depth):
                    top, low = channels[y, x, c], channels[y + 1, x, c]
                    top += across * (channels[y, x + 1, c] - top)
                    low += across * (channels[y + 1, x + 1, c] - low)
                    result[n, row, column, c] = top + down * (low - top)
    return result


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
