"""Compares two patches piece by piece, so that a target is still known once it has bent or turned.

The measure is the best-buddies similarity of Dekel et al. (2015): the share of pieces that are
each other's nearest. Those with no counterpart, such as a new background's, cost only their share.
"""

from functools import cached_property

import cv2
import numpy as np

from ..box import Box
from ..features import CELL, GRADIENTS, extract
from ..image import Array, as_colour, window
from ..kernel import kernel

SIDE = 8
"""Pieces along each side of a patch. A piece is a cell."""
REACH = 1.25
"""The width and height of a patch, in boxes, so that it holds the target's outline."""
DETAIL, EDGES, PLACE = 2.0, 40.0, 20.0
"""The weights, beside a piece's mean colour, of its pixels about that, its gradients and place."""

_OPPONENT = np.array(((0.05, 0.23, 0.12), (0, -1.1, 1.1), (-1.1, 0.75, 0.35)), np.float32)
"""From BGR to lightness, red less green, and yellow less blue."""


class Pieces:
    """A patch, which is described only when it is first compared."""

    def __init__(self, image: Array, box: Box) -> None:
        self._patch = window(image, box.grown(REACH), SIDE * CELL, SIDE * CELL)

    def __deepcopy__(self, memo: object) -> "Pieces":
        """A patch never changes, so copies of a memory share it."""
        return self

    def paired(self, other: "Pieces") -> float:
        """The share of two patches' pieces that are each other's nearest."""
        (rows, squares), (other_rows, other_squares) = self._described, other._described
        return _mutual(rows @ other_rows.T, squares, other_squares)

    @cached_property
    def _described(self) -> tuple[Array, Array]:
        """A row for each piece, and its squared length."""
        patch = as_colour(self._patch)
        rows = _rows(cv2.transform(patch.astype(np.float32), _OPPONENT), extract(patch).cells)
        return rows, np.einsum("ij,ij->i", rows, rows)


@kernel
def _rows(pixels: Array, cells: Array) -> Array:
    area = CELL * CELL
    rows = np.empty((SIDE * SIDE, 3 * area + GRADIENTS + 2), np.float32)
    for i in range(len(rows)):
        row, y, x = rows[i], i // SIDE, i % SIDE
        for channel in range(3):
            mean = 0.0
            for j in range(area):
                row[channel * area + j] = pixels[y * CELL + j // CELL, x * CELL + j % CELL, channel]
                mean += row[channel * area + j] / area
            for j in range(channel * area, (channel + 1) * area):
                row[j] = (mean + DETAIL * (row[j] - mean)) / CELL
        for j in range(GRADIENTS):
            row[3 * area + j] = EDGES * cells[y, x, j]
        row[-2], row[-1] = PLACE * x / SIDE, PLACE * y / SIDE
    return rows


@kernel
def _mutual(products: Array, squares: Array, other_squares: Array) -> float:
    """The share of rows whose least squared distance is also the least of its column."""
    count, most = len(products), np.int32(2**31 - 1)
    distances = np.empty((count, count), np.float32)
    # Positive floats sort as their bits do, and a least integer is found by vector instructions.
    bits, by_column = distances.view(np.int32), np.full(count, most)
    for i in range(count):
        for j in range(count):
            distances[i, j] = abs(squares[i] + other_squares[j] - np.float32(2) * products[i, j])
        for j in range(count):
            by_column[j] = min(by_column[j], bits[i, j])
    pairs = 0
    for i in range(count):
        least, paired = most, False
        for j in range(count):
            least = min(least, bits[i, j])
        for j in range(count):
            paired |= (bits[i, j] == least) & (by_column[j] == least)
        pairs += paired
    return pairs / count
