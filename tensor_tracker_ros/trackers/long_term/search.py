"""Sweeps the whole frame for things like the target, a few tiles at a time."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from ..box import Box
from ..features import CELL, extract
from ..image import Array, window
from ..kernel import kernel
from .camera import View
from .identity import Identity, Look, describe

TILE = 56
"""The most cells along a tile's side."""
SCALES = (1.0, 0.72, 1.0, 1.4, 1.0, 0.72, 1.0, 1.4, 0.5, 2.0)
"""Sizes to try, in turn, relative to the size at which the target was last seen."""
PEAKS = 4
"""Proposals from each tile."""


class Proposal(NamedTuple):
    """A place that the detector likes."""

    box: Box
    look: Look


class Search:
    """A sweep that carries on from where the last call left it."""

    def __init__(self, identity: Identity) -> None:
        self._columns, self._rows = identity.columns, identity.rows
        self.restart()

    def restart(self) -> None:
        self._sweeps = self._turn = 0
        self._tiles: Iterator[tuple[Box, Box]] = iter(())

    def propose(self, identity: Identity, view: View, box: Box) -> list[Proposal]:
        """Proposals from one tile. Every third is round the box; the others sweep the frame."""
        self._turn += 1
        tile = self._near(view, box) if self._turn % 3 == 1 else self._onward(view, box)
        return best_in(identity.detector, view, *tile)

    def _near(self, view: View, box: Box) -> tuple[Box, Box]:
        sought = box.grown(SCALES[self._turn // 3 % 4])
        return box.resized(*tile_size(view, sought, self._columns, self._rows)), sought

    def _onward(self, view: View, box: Box) -> tuple[Box, Box]:
        tile = next(self._tiles, None)
        if tile is None:
            scale = SCALES[self._sweeps % len(SCALES)]
            self._sweeps += 1
            self._tiles = self._cover(view, box.scaled(scale, scale))
            tile = next(self._tiles)
        return tile

    def _cover(self, view: View, sought: Box) -> Iterator[tuple[Box, Box]]:
        """Tiles that overlap by a target, so that it lies whole in one of them."""
        width, height = tile_size(view, sought, self._columns, self._rows)
        lefts = _starts(view.width, width, sought.width)
        tops = _starts(view.height, height, sought.height)
        return ((Box(left, top, width, height), sought) for top in tops for left in lefts)


def tile_size(view: View, sought: Box, columns: int, rows: int) -> tuple[float, float]:
    """At most TILE cells a side, and no more than the image with a margin of half a target."""
    return (
        min(TILE * sought.width / columns, view.width + sought.width),
        min(TILE * sought.height / rows, view.height + sought.height),
    )


def best_in(weights: Array, view: View, tile: Box, sought: Box) -> list[Proposal]:
    """The boxes of the sought size, in a tile, whose cells best match the weights."""
    rows, columns, _ = weights.shape
    across, down = sought.width / columns, sought.height / rows
    wide, high = round(tile.width / across), round(tile.height / down)
    left = _within(tile.x, tile.width, view.width, sought.width)
    top = _within(tile.y, tile.height, view.height, sought.height)
    region = Box(left, top, wide * across, high * down)
    cells, colours = extract(window(view.image, region, wide * CELL, high * CELL))
    response = _slide(cells, weights)
    proposals = []
    for _ in range(PEAKS):
        x, y = cv2.minMaxLoc(response)[3]
        response[
            max(y - rows // 2, 0) : y + rows // 2 + 1,
            max(x - columns // 2, 0) : x + columns // 2 + 1,
        ] = -1
        blocks = colours[2 * y : 2 * (y + rows), 2 * x : 2 * (x + columns)]
        look = describe(cells[y : y + rows, x : x + columns], blocks, view.in_colour)
        box = Box(left + x * across, top + y * down, sought.width, sought.height)
        proposals.append(Proposal(box, look))
    return proposals


def _starts(extent: int, tile: float, target: float) -> list[float]:
    count = max(math.ceil(extent / (tile - target) - 0.01), 1)
    return np.linspace(-target / 2, extent + target / 2 - tile, count).tolist()


def _within(start: float, length: float, extent: int, target: float) -> float:
    return max(min(start, extent + target / 2 - length), -target / 2)


@kernel
def _slide(cells: Array, weights: Array) -> Array:
    """The dot product of the weights with every window of cells."""
    rows, columns, channels = weights.shape
    response = np.zeros((len(cells) - rows + 1, cells.shape[1] - columns + 1), np.float32)
    lines, taps = cells.reshape(len(cells), -1), weights.reshape(rows, -1)
    for y in range(response.shape[0]):
        for row in range(rows):
            tap = taps[row]
            for x in range(response.shape[1]):
                line = lines[y + row, x * channels :]
                total = np.float32(0)
                for i in range(len(tap)):
                    total += tap[i] * line[i]
                response[y, x] += total
    return response
