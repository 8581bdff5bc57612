"""A window round the target, resampled to a fixed size, and the tensors cut from it.

A *state* is a row (x, y, log width, log height): a box's centre in the image, and its size.
"""

import math

import numpy as np

from ..box import Box
from ..image import Array, as_grey, window
from .channels import STRIDE, channel_map
from .colours import Colours
from .config import TensorConfig
from .sampling import cut

CELL = 4
"""Window pixels between the elements of a third-order tensor."""

MAX_STRETCH = 5 / 3
COLOUR_RATE = 0.03


def state_of(box: Box) -> Array:
    return np.array((*box.centre, math.log(box.width), math.log(box.height)))


def box_of(state: Array) -> Box:
    return Box.around(state[0], state[1], math.exp(state[2]), math.exp(state[3]))


class Scene:
    """The latest window. Its tensors are the paper's: grey patches, as matrices."""

    unit: Array
    """The *target size*, across and down in image pixels: a length that is square in the window."""
    reach: Array
    """How far the box can move, across and down, before its tensor leaves the window."""

    def __init__(self, config: TensorConfig, image: Array, box: Box) -> None:
        self._columns, self._rows, pitch = self._grid(config.tensor_size, box)
        self._extent = np.array((self._columns, self._rows)) * pitch
        self._side = math.sqrt(self._extent.prod())
        self._size = 2 * np.ceil(self._extent / 2 + self._side).astype(int)
        self.look(image, box)

    def look(self, image: Array, box: Box) -> None:
        """Cut a new window, centred on a box."""
        self._zoom = self._extent / (box.width, box.height)
        region = box.resized(*(self._size / self._zoom))
        self._corner = np.array(region[:2])
        self.unit = self._side / self._zoom
        self.reach = (self._size - self._extent) / 2 / self._zoom
        self._pixels = window(image, region, *self._size.tolist())
        self._grey = as_grey(self._pixels).astype(np.float32)

    def patches(self, states: Array, side: int) -> Array:
        """N x side x side grey levels, from 0 to 255."""
        return cut(self._grey, self._regions(states), side, side)

    def tensors(self, states: Array) -> Array:
        return cut(self._grey, self._regions(states), self._rows, self._columns)

    def learn(self, state: Array) -> None:
        """Take note of where the target is in this window. Grey patches need not know."""

    def _grid(self, side: int, box: Box) -> tuple[int, int, int]:
        """A tensor's columns and rows, and the window pixels between them."""
        return side, side, 1

    def _regions(self, states: Array) -> Array:
        """Rows of (centre x, centre y, width, height) in the window's pixels."""
        centres = (states[:, :2] - self._corner) * self._zoom
        return np.concatenate((centres, np.exp(states[:, 2:]) * self._zoom), axis=1)


class ChannelScene(Scene):
    """Its tensors are of the third order: rows x columns x channels."""

    def __init__(self, config: TensorConfig, image: Array, box: Box) -> None:
        self._colours = Colours()
        super().__init__(config, image, box)
        self.learn(state_of(box), rate=1.0)
        self.look(image, box)

    def look(self, image: Array, box: Box) -> None:
        super().look(image, box)
        self._map = channel_map(self._pixels, self._grey, self._colours.likeness(self._pixels))

    def tensors(self, states: Array) -> Array:
        regions = self._regions(states) / STRIDE
        return cut(self._map, regions, self._rows, self._columns)

    def learn(self, state: Array, rate: float = COLOUR_RATE) -> None:
        self._colours.learn(Box.around(*self._regions(state[None])[0]), rate)

    def _grid(self, side: int, box: Box) -> tuple[int, int, int]:
        # The grid follows the box's shape only part of the way, so a thin box keeps some cells.
        stretch = min(max((box.width / box.height) ** 0.3, 1 / MAX_STRETCH), MAX_STRETCH)
        return round(side * stretch), round(side / stretch), CELL


SCENES = {"grey": Scene, "channels": ChannelScene}
