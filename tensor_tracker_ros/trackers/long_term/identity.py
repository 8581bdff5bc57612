"""What the target has looked like, and what other things in view have looked like."""

import math
from collections import deque
from functools import cache
from typing import NamedTuple

import numpy as np

from ..box import Box
from ..features import CELL, CHANNELS, GRADIENTS, extract, grid_shape, layout_of
from ..image import Array, window
from ..kernel import kernel, part
from .camera import View
from .pieces import Pieces

SIDE = 6
"""Cells along the side of a square target."""
VIEWS, RIVALS = 32, 64
NEIGHBOURS, NEAREST_RIVALS = 8, 3
"""How many views and rivals, the nearest in layout, a patch is compared with piece by piece."""
FEW = 0.25
"""The kinship that any patch loses with each e-fold fewer views to draw pieces from."""
PROBATION = 2
"""A view is trusted only once the target has been followed for this many further views."""
RIDGE = 0.5
UNKNOWN_PALETTE = 0.9
"""The similarity assumed between a patch in colour and a memory in grey, or the reverse."""
UNKNOWN_SETTING = 0.4
"""The similarity assumed for surroundings that have not been looked at."""
SETTING_REACH, SETTING_SIDE = 3, 12
"""The width and height of a setting, in boxes and in cells."""
RECENT = 0.1
"""The least share of a new view in the mean of the recent ones."""
SHADES, TINTS, BANDS = 5, 7, 2
PALETTE = BANDS * SHADES * TINTS * TINTS


class Look(NamedTuple):
    """A patch as unit vectors, so that a dot product is a similarity."""

    layout: Array
    """The feature tensor, less its mean cell."""
    palette: Array
    """The square root of the colour histograms of the upper and the lower half."""
    in_colour: bool
    texture: Array
    """The gradient channels of the mean cell, less their own mean."""
    setting: Array = np.empty(0, np.float32)
    """The coarser layout of the patch with its surroundings. A glance leaves it out."""


class Likeness(NamedTuple):
    """The best similarity of a patch to the remembered views of the target, and to rivals."""

    layout: float
    palette: float
    rival: float
    """By how much the patch resembles the target more than it does the nearest rival."""
    first: float
    """The similarity of its layout to that of the first box, the only one known to be right."""
    texture: float
    setting: float
    """These two compare with the mean of the recent views."""
    kinship: float
    """A guess at `Identity.kinship`."""


class Bank:
    """A bounded set of looks. When it is full, a new one replaces any but the first."""

    def __init__(self, capacity: int, length: int, rng: np.random.Generator) -> None:
        self._layouts = np.zeros((capacity, length), np.float32)
        self._palettes = np.zeros((capacity, PALETTE), np.float32)
        self._in_colour = np.zeros(capacity, np.bool_)
        self._pieces: list[Pieces | None] = [None] * capacity
        self._rng = rng
        self.count = 0

    @property
    def layouts(self) -> Array:
        return self._layouts[: self.count]

    def add(self, look: Look, pieces: Pieces) -> None:
        capacity = len(self._layouts)
        slot = self.count if self.count < capacity else self._rng.integers(1, capacity)
        self._layouts[slot], self._palettes[slot], self._in_colour[slot] = look[:3]
        self._pieces[slot] = pieces
        self.count = min(self.count + 1, capacity)

    def neighbours(self, look: Look, count: int) -> list[Pieces]:
        """The pieces of the looks that are nearest in layout."""
        nearest = np.argsort(self.layouts @ look.layout)[-count:]
        return [pieces for slot in nearest if (pieces := self._pieces[slot])]

    def nearest(self, look: Look) -> tuple[float, float, float, float]:
        """The best similarity in layout, in palette and in both; and the first look's layout."""
        if not self.count or look.in_colour in self._in_colour[: self.count].tolist():
            return _nearest(self.layouts, self._palettes, look.layout, look.palette)
        # Between grey and colour, as when a camera switches to infrared, only edges compare.
        cells = np.vstack((look.layout, self.layouts)).reshape(self.count + 1, -1, CHANNELS)
        edges = cells[:, :, :GRADIENTS].reshape(self.count + 1, -1)
        edges /= np.linalg.norm(edges, axis=1, keepdims=True) + 0.01
        alike = (edges[1:] @ edges[0]).tolist()
        return max(alike), UNKNOWN_PALETTE, (max(alike) + UNKNOWN_PALETTE) / 2, alike[0]


class Identity:
    """Tells the target from everything else by its nearest neighbours in memory."""

    def __init__(self, view: View, box: Box, rng: np.random.Generator, *, setting: bool) -> None:
        self.columns, self.rows = (round(side) for side in grid_shape(box, SIDE))
        length = self.columns * self.rows * CHANNELS
        self._views, self._rivals = Bank(VIEWS, length, rng), Bank(RIVALS, length, rng)
        self._waiting: deque[tuple[Look, Pieces]] = deque()
        self._texture = np.zeros(GRADIENTS, np.float32)
        self._setting = np.zeros(SETTING_SIDE**2 * CHANNELS if setting else 0, np.float32)
        self.adopt(self.look(view, box), Pieces(view.image, box))
        self.train()

    def glance(self, view: View, box: Box) -> Look:
        """A box's look, without its setting."""
        patch = window(view.image, box, self.columns * CELL, self.rows * CELL)
        return describe(*extract(patch), view.in_colour)

    def look(self, view: View, box: Box) -> Look:
        """A box's look, with its setting if this memory keeps one."""
        if not self._setting.size:
            return self.glance(view, box)
        side = SETTING_SIDE * CELL
        wide = window(view.image, box.grown(SETTING_REACH), side, side)
        setting, _ = layout_of(extract(wide).cells)
        return self.glance(view, box)._replace(setting=setting)

    def compare(self, look: Look) -> Likeness:
        layout, palette, both, first = self._views.nearest(look)
        rival = both - self._rivals.nearest(look)[2]
        setting = float(look.setting @ self._setting) if look.setting.size else UNKNOWN_SETTING
        texture = float(look.texture @ self._texture)
        kinship = 3.6 * layout + 0.5 * palette + 1.4 * texture - 3.4
        return Likeness(layout, palette, rival, first, texture, setting, kinship)

    def kinship(self, look: Look, pieces: Pieces) -> float:
        """`Pieces.kinship` with the views and rivals nearest a look. It costs several compares."""
        views = self._views.neighbours(look, NEIGHBOURS)
        rivals = self._rivals.neighbours(look, NEAREST_RIVALS)
        return pieces.kinship(views, rivals) + FEW * math.log(NEIGHBOURS / len(views))

    def remember(self, look: Look, pieces: Pieces) -> None:
        """Add a view of the target, after probation: an occlusion often starts unnoticed."""
        self._waiting.append((look, pieces))
        if len(self._waiting) > min(PROBATION, self._views.count - 1):
            self.adopt(*self._waiting.popleft())

    def adopt(self, look: Look, pieces: Pieces) -> None:
        """Add a view of the target at once."""
        self._views.add(look, pieces)
        share = max(1 / self._views.count, RECENT)
        for mean, new in ((self._texture, look.texture), (self._setting, look.setting)):
            mean += share * (new - mean)
            mean /= np.linalg.norm(mean) + 1e-6

    def doubt(self) -> None:
        """Drop the views that are on probation."""
        self._waiting.clear()

    def reject(self, look: Look, pieces: Pieces) -> None:
        """Add something that was seen while the target was elsewhere."""
        self._rivals.add(look, pieces)

    def train(self) -> None:
        """Fit `detector`, weights over a target's cells, by ridge regression against rivals."""
        examples = np.vstack((self._views.layouts, self._rivals.layouts))
        labels = np.arange(len(examples)) < self._views.count
        gram = examples @ examples.T + RIDGE * np.eye(len(examples), dtype=np.float32)
        weights = np.linalg.solve(gram, labels.astype(np.float32)) @ examples
        self.detector = weights.reshape(self.rows, self.columns, CHANNELS)


def describe(cells: Array, colours: Array, in_colour: bool) -> Look:
    """The look of a patch's features."""
    colours = np.ascontiguousarray(colours)
    layout, texture = layout_of(cells)
    return Look(layout, _palette(colours, _middle(colours.shape)), in_colour, texture)


@cache
def _middle(shape: tuple[int, int]) -> Array:
    """Weights that fall to zero at a box's edge, where the background is."""
    down, across = ((2 * np.arange(side) + 1) / side - 1 for side in shape)
    return np.maximum(1 - across**2 - 0.7 * down[:, None] ** 2, 0) ** 2


@part
def _tint(chroma: float) -> float:
    """Where a colour difference falls among the bins, which are finest near grey."""
    return (TINTS - 1) / 2 * (1 + chroma / (abs(chroma) + 0.25))


@kernel
def _palette(colours: Array, weights: Array) -> Array:
    """Each block shares its weight among the eight nearest bins of shade and two tints."""
    rows, columns = colours.shape
    bins = np.zeros((BANDS, SHADES, TINTS, TINTS), np.float32)
    total = 0.0
    for y in range(rows):
        for x in range(columns):
            weight = weights[y, x]
            if weight <= 0:
                continue
            blue, green, red = colours[y, x] >> 10, colours[y, x] >> 5 & 31, colours[y, x] & 31
            light = (blue + green + red) / 3
            shade = light / 32 * (SHADES - 1)
            u, v = _tint((red - green) / (light + 6)), _tint((light - blue) / (light + 6))
            total += weight
            for i in range(int(shade), int(shade) + 2):
                for j in range(int(u), int(u) + 2):
                    for k in range(int(v), int(v) + 2):
                        share = (1 - abs(shade - i)) * (1 - abs(u - j)) * (1 - abs(v - k))
                        bins[y * BANDS // rows, i, j, k] += weight * share
    palette = bins.reshape(-1)
    for i in range(PALETTE):
        palette[i] = np.sqrt(max(palette[i], np.float32(0)) / np.float32(total))
    return palette


@kernel
def _nearest(
    layouts: Array, palettes: Array, layout: Array, palette: Array
) -> tuple[float, float, float, float]:
    best_layout = best_palette = best_both = first = 0.0
    for row in range(len(layouts)):
        shape, colour = np.float32(0), np.float32(0)
        for i in range(len(layout)):
            shape += layouts[row, i] * layout[i]
        for i in range(len(palette)):
            colour += palettes[row, i] * palette[i]
        best_layout, best_palette = max(best_layout, float(shape)), max(best_palette, float(colour))
        best_both = max(best_both, float(shape + colour) / 2)
        first = float(shape) if row == 0 else first
    return best_layout, best_palette, best_both, first
