"""Boxes in pixels, where (0, 0) is the top-left corner of the top-left pixel."""

import math
from collections.abc import Iterable
from typing import NamedTuple

MIN_SIDE = 4
"""The smallest width and height of a target, in pixels."""


class Box(NamedTuple):
    """An upright rectangle, given by its top-left corner and its size."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre_x: float, centre_y: float, width: float, height: float) -> "Box":
        """The box of this size with this centre."""
        return cls(
            float(centre_x - width / 2), float(centre_y - height / 2), float(width), float(height)
        )

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def size(self) -> float:
        """The side of the square of the same area."""
        return math.sqrt(self.area)

    def scaled(self, across: float, down: float) -> "Box":
        """The same region in an image resized by these factors."""
        return Box(self.x * across, self.y * down, self.width * across, self.height * down)

    def resized(self, width: float, height: float) -> "Box":
        """The box of this size with the same centre."""
        return Box.around(*self.centre, width, height)

    def grown(self, across: float, down: float | None = None) -> "Box":
        """The box stretched about its centre, by one factor or by one for each axis."""
        return self.resized(self.width * across, self.height * (across if down is None else down))

    def shifted(self, offset: complex) -> "Box":
        """The box moved by x + iy."""
        return Box(self.x + offset.real, self.y + offset.imag, self.width, self.height)

    def intersection(self, other: "Box") -> "Box":
        """The region in both boxes. It has no area if they are apart."""
        left, top = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        bottom = min(self.y + self.height, other.y + other.height)
        return Box(left, top, max(right - left, 0.0), max(bottom - top, 0.0))

    def clipped(self, width: int, height: int) -> "Box":
        """The part that lies inside an image of this size."""
        if (
            self.x >= 0 <= self.y
            and self.x + self.width <= width
            and self.y + self.height <= height
        ):
            return self
        return self.intersection(Box(0.0, 0.0, float(width), float(height)))

    def apart(self, other: "Box") -> bool:
        """Less than a tenth of the smaller box lies in the other."""
        return self.intersection(other).area < 0.1 * min(self.area, other.area)

    def iou(self, other: "Box") -> float:
        """Intersection over union, from 0 to 1."""
        shared = self.intersection(other).area
        return shared / (self.area + other.area - shared) if shared else 0.0


def checked_box(values: Iterable[float], width: int, height: int) -> Box:
    """A user's first box, clipped to the image. Raises ValueError if it cannot be tracked."""
    try:
        box = Box(*map(float, values))
    except (TypeError, ValueError):
        raise ValueError(f"a box is four numbers (x, y, width, height), not {values!r}") from None
    shown = "({:g}, {:g}, {:g}, {:g})".format(*box)
    if not all(map(math.isfinite, box)):
        raise ValueError(f"the box {shown} must hold finite numbers, not NaN or infinity")
    if min(box.width, box.height) < MIN_SIDE:
        raise ValueError(f"the box {shown} is below the minimum of {MIN_SIDE}x{MIN_SIDE} pixels")
    inside = box.clipped(width, height)
    if min(inside.width, inside.height) < MIN_SIDE:
        raise ValueError(
            f"the box {shown} is outside the {width}x{height} image: "
            f"at least {MIN_SIDE}x{MIN_SIDE} pixels of it must be inside"
        )
    return inside


def confined(box: Box, width: int, height: int) -> Box:
    """The nearest box that has its centre in the image and a size that the image can show."""
    x, y = box.centre
    return Box.around(
        min(max(x, 0.0), width),
        min(max(y, 0.0), height),
        min(max(box.width, MIN_SIDE), width),
        min(max(box.height, MIN_SIDE), height),
    )
