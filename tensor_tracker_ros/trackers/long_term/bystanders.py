"""Looks back: whatever was in view beside the target is not the target, however like it."""

import copy
import math
from functools import cached_property

import cv2

from ..box import Box
from ..features import CHANNELS
from .camera import View
from .identity import Identity, Look
from .pieces import Pieces
from .search import Proposal, best_in, tile_size

SPAN = 13
"""Target sizes along a side of the picture, at the least."""
SIDE = 554
"""The picture may fill a square of this many pixels a side: a tiny target strays by many sizes."""
NUDGES = (0, 0), (0.4, 0), (-0.4, 0), (0, 0.4), (0, -0.4)
"""Shifts, in cells, that make up for the coarseness of the grid."""
ASTRAY, NEARER, STRIDE = 1.3, 0.6, 2.0
"""A box over ASTRAY sizes from the target's place may be a bystander that has moved, by up to
NEARER of that distance and STRIDE sizes."""


class Bystanders:
    """A picture of the target's surroundings, from a frame in which it was beyond doubt."""

    def __init__(self, view: View, target: Box) -> None:
        span = max(SPAN * target.size, SIDE - 1)
        reach = target.resized(*(max(span, 3 * side) for side in target[2:]))
        left, top, width, height = map(int, reach.clipped(view.width, view.height))
        crop = view.image[top : top + height, left : left + width]
        zoom = 1 / math.ceil(math.sqrt(width * height) / SIDE)
        self._picture = cv2.resize(crop, None, fx=zoom, fy=zoom)
        self._corner, self._zoom = complex(left, top) * zoom, (zoom, zoom)
        self._target = self._placed(target)

    def __deepcopy__(self, memo: object) -> "Bystanders":
        """The picture never changes, so copies of a memory share it."""
        return self

    def rescaled(self, across: float, down: float) -> "Bystanders":
        """The same picture, for boxes from frames of a new size."""
        other = copy.copy(self)
        other._zoom = self._zoom[0] / across, self._zoom[1] / down
        return other

    def likeness(self, identity: Identity, box: Box, look: Look) -> float:
        """The best similarity in layout between a box and what was near it, the target aside."""
        view, sought = self._view, self._placed(box)
        columns, rows = identity.columns, identity.rows
        others = self._matches(identity, look, sought, *tile_size(view, sought, columns, rows))
        if not others:
            return 0.0
        best = max(others, key=lambda each: float(each.look.layout @ look.layout)).box
        across, down = best.width / columns, best.height / rows
        places = (best.shifted(complex(x * across, y * down)) for x, y in NUDGES)
        return max(float(identity.glance(view, place).layout @ look.layout) for place in places)

    def kinship(self, identity: Identity, box: Box, look: Look, pieces: Pieces) -> float:
        """The best kinship of a box with what stood much nearer to it than the target did.

        A runner's layout changes with every stride, but not the pieces, nor much the place.
        """
        sought = self._placed(box)
        distance = math.dist(sought.centre, self._target.centre)
        if distance < ASTRAY * self._target.size:
            return -math.inf
        reach = min(NEARER * distance, STRIDE * sought.size)
        others = self._matches(identity, look, sought, *(side + 2 * reach for side in sought[2:]))
        near = [each.box for each in others if math.dist(each.box.centre, sought.centre) < reach]
        kin = (pieces.kinship([Pieces(self._picture, each)], []) for each in near)
        return max(kin, default=-math.inf)

    def _matches(
        self, identity: Identity, look: Look, sought: Box, width: float, height: float
    ) -> list[Proposal]:
        """The places most like a look, the target aside, in a tile round the sought box."""
        weights = look.layout.reshape(identity.rows, identity.columns, CHANNELS)
        matches = best_in(weights, self._view, sought.resized(width, height), sought)
        return [each for each in matches if each.box.apart(self._target)]

    @cached_property
    def _view(self) -> View:
        return View(self._picture)

    def _placed(self, box: Box) -> Box:
        return box.scaled(*self._zoom).shifted(-self._corner)
