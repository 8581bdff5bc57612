"""Tracks drawn on a frame."""

from collections.abc import Iterable
from typing import Protocol

import cv2

from ..trackers.box import Box
from ..trackers.image import Array, as_colour
from ..trackers.result import Status

COLOURS = {
    Status.TRACKING: (80, 220, 60),
    Status.COASTING: (0, 190, 255),
    Status.LOST: (80, 80, 240),
}
FONT = cv2.FONT_HERSHEY_SIMPLEX


class Drawable(Protocol):
    """What is drawn of a track."""

    @property
    def id(self) -> str: ...
    @property
    def status(self) -> Status: ...
    @property
    def confidence(self) -> float: ...
    @property
    def box(self) -> Box: ...


def annotate(image: Array, tracks: Iterable[Drawable]) -> Array:
    """A BGR copy of the frame with each track's box, id and confidence.

    A lost target has no box, since it is not there: it is listed in the top-left corner.
    """
    canvas = image.copy() if image.ndim == 3 else as_colour(image)
    scale = max(min(canvas.shape[:2]) / 480, 0.75)
    corner = 0
    for track in tracks:
        colour = COLOURS[track.status]
        if track.status is Status.LOST:
            corner = _label(canvas, f"{track.id} lost", (0, corner), colour, scale)
            continue
        x, y, width, height = track.box
        left, top, far = round(x), round(y), (round(x + width) - 1, round(y + height) - 1)
        cv2.rectangle(canvas, (left, top), far, colour, round(2 * scale))
        state = f"{track.confidence:.2f}" if track.status is Status.TRACKING else "coasting"
        _label(canvas, f"{track.id} {state}", (left, top - _line_height(scale)), colour, scale)
    return canvas


def _line_height(scale: float) -> int:
    return round(20 * scale)


def _label(
    canvas: Array, text: str, corner: tuple[int, int], colour: tuple[int, int, int], scale: float
) -> int:
    """Write on a coloured strip, moved into the image if need be. Returns the row below it."""
    size, thickness, margin = 0.5 * scale, round(scale), round(5 * scale)
    width = cv2.getTextSize(text, FONT, size, thickness)[0][0] + 2 * margin
    left = max(min(corner[0], canvas.shape[1] - width), 0)
    top = max(corner[1], 0)
    bottom = top + _line_height(scale)
    cv2.rectangle(canvas, (left, top), (left + width, bottom - 1), colour, cv2.FILLED)
    origin = left + margin, bottom - margin - 1
    cv2.putText(canvas, text, origin, FONT, size, (0, 0, 0), thickness, cv2.LINE_AA)
    return bottom
