"""Knows a target piece by piece, so that it is still known once it has bent, turned or moved on.

Each piece of a box is asked which it is nearer to: a piece of the target, or a piece of anything
else (the naive-Bayes nearest neighbour of Boiman et al., 2008). A plain edge, or background that
has come into the box, is as near to one as to the other, so only what is particular counts.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..box import Box
from ..features import CELL, DIRECTIONS, extract
from ..image import Array, as_colour, window

SIDE, SPAN = 8, 3
"""Cells along each side of a box, and of a piece."""
REACH = 2
"""The width and height of a patch, in boxes."""
EDGES, COLOUR, PLACE = 1.3, 0.02, 2.5
"""The weights of a piece's gradients, of its colours about their mean, and of its place."""
LENGTH = 48
"""The principal components that describe a piece."""
WHITENING = 0.2
"""Each is divided by this power of its variance."""
CLUTTER_SIDE, CLUTTER_SHAPES = 224, 1800

_OPPONENT = np.array(((0.05, 0.23, 0.12), (0, -1.1, 1.1), (-1.1, 0.75, 0.35)), np.float32)
"""From BGR to lightness, red less green, and yellow less blue."""

_COUNT = REACH * SIDE - SPAN + 1
_CELLS = np.indices((_COUNT, _COUNT), np.float32).reshape(2, -1).T
_PLACES = (_CELLS - (_COUNT - 1) / 2) * (PLACE / SIDE)
_SQUARES = (_PLACES**2).sum(axis=1)
_INSIDE = np.abs(_PLACES).max(axis=1) < PLACE / 2
_ASKED = _INSIDE & (_CELLS.sum(axis=1) % 2 == 0)
_ASKED_PLACES = np.pad(_PLACES[_ASKED], ((0, 0), (0, 1)), constant_values=1)
_PLACED = np.pad(np.column_stack((-2 * _PLACES, _SQUARES))[_INSIDE], ((0, 0), (LENGTH, 0)))
_AFAR = _SQUARES[_ASKED]
_SAY = np.exp(-_AFAR / 1.9) / np.exp(-_AFAR / 1.9).sum()
"""The middle of a box has more say than its corners."""


class _Clutter(NamedTuple):
    projection: Array
    """From a block of cells to the LENGTH numbers that describe a piece."""
    answers: Array


class _Described(NamedTuple):
    """A patch's pieces. An answer's product with a question is their squared distance, less a
    term that is the same for all answers."""

    questions: Array
    """A row for every other piece in the box, like one colour of a chessboard."""
    placed: Array
    """A row of answers for each piece in the box, with its place."""
    inside: Array
    around: Array
    """Answers that fit any place, from the box and from its surroundings."""


class Pieces:
    """A box and its surroundings, which are described only when first compared."""

    def __init__(self, image: Array, box: Box) -> None:
        side = REACH * SIDE * CELL
        self._patch = window(image, box.grown(REACH), side, side)

    def __deepcopy__(self, memo: object) -> "Pieces":
        """A patch never changes, so copies of a memory share it."""
        return self

    def kinship(self, views: Sequence["Pieces"], rivals: Sequence["Pieces"]) -> float:
        """How much nearer the box's pieces are to those in the views' boxes than to any others.

        It is a difference of squared distances: about 1 for the target, and -1.5 for a stranger.
        """
        questions, _, _, around = self._described
        own = [view._described.placed for view in views]
        others = [around, _clutter().answers, *(rival._described.inside for rival in rivals)]
        others += [view._described.around[turn % 4 :: 4] for turn, view in enumerate(views)]
        nearest_own, nearest_other = (
            (questions @ np.concatenate(answers).T).min(axis=1) for answers in (own, others)
        )
        return float(_SAY @ (nearest_other - nearest_own - _AFAR))

    @cached_property
    def _described(self) -> _Described:
        rows = _blocks(as_colour(self._patch)).reshape(len(_PLACES), -1) @ _clutter().projection
        loose = _answers(rows)
        inside = loose[_INSIDE]
        return _Described(
            np.hstack((rows[_ASKED], _ASKED_PLACES)), inside + _PLACED, inside, loose[~_INSIDE]
        )


def _blocks(patch: Array) -> Array:
    """Every block of SPAN x SPAN cells. A cell has its gradients, and then its colour."""
    cells = extract(patch).cells
    means = cv2.resize(patch, cells.shape[1::-1], interpolation=cv2.INTER_AREA)
    colours = cv2.transform(means.astype(np.float32), COLOUR * _OPPONENT)
    both = np.concatenate((EDGES * cells[..., :DIRECTIONS], colours), axis=2)
    return both.reshape(-1, both.shape[2]).take(_members(len(both)), axis=0)


@cache
def _members(side: int) -> Array:
    """The numbers of the cells in each block of a square grid."""
    return sliding_window_view(np.arange(side**2).reshape(side, side), (SPAN, SPAN)).copy()


def _answers(rows: Array) -> Array:
    """For each row: itself times -2, room for a place, and its squared length."""
    answers = np.zeros((len(rows), LENGTH + 3), np.float32)
    answers[:, :LENGTH], answers[:, -1] = -2 * rows, np.einsum("ij,ij->i", rows, rows)
    return answers


@cache
def _clutter() -> _Clutter:
    """A heap of random shapes, whose edges and corners are like those of any real scene.

    This is the dead-leaves model of Lee et al. (2001).
    """
    rng = np.random.default_rng(0)
    picture = np.zeros((CLUTTER_SIDE, CLUTTER_SIDE, 3), np.uint8)
    for x, y, size, stretch, turn, shade in rng.random((CLUTTER_SHAPES, 6)).tolist():
        axes = [6 / (0.08 + size) * 4 ** (sign * (2 * stretch - 1)) for sign in (1, -1)]
        degrees = 540 * max(turn - 2 / 3, 0)  # Most things stand upright or lie flat.
        shape = (CLUTTER_SIDE * x, CLUTTER_SIDE * y), axes, degrees
        cv2.ellipse(picture, shape, rng.normal(48 + 160 * shade, 8, 3).tolist(), cv2.FILLED)
    blocks = _blocks(cv2.GaussianBlur(picture, (0, 0), 1.5))
    colours = blocks[..., DIRECTIONS:]
    # The projection then has no part in a piece's mean colour, which changes with the light.
    colours -= colours.mean(axis=(2, 3), keepdims=True)
    rows = blocks.reshape(*blocks.shape[:2], -1)
    covariance = np.cov(rows.reshape(-1, rows.shape[2]).T)
    variances, components = (each[..., -LENGTH:] for each in np.linalg.eigh(covariance))
    projection = (components * (variances / variances.mean()) ** -WHITENING).astype(np.float32)
    return _Clutter(projection, _answers((rows[::2, ::2] @ projection).reshape(-1, LENGTH)))
