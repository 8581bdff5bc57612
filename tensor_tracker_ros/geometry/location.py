"""What geometry takes from tf2, and what it says about one target."""

from enum import IntEnum
from typing import NamedTuple


class RangeSource(IntEnum):
    """What measured a position. The values are those of the Track message."""

    NONE = 0
    DEPTH = 1
    GROUND = 2
    HEIGHT = 3


class CameraPose(NamedTuple):
    """The camera's optical frame within the fixed frame."""

    position: tuple[float, float, float]
    orientation: tuple[float, float, float, float]
    """A quaternion: x, y, z, w."""


class Location(NamedTuple):
    """Where a target is, in radians, metres and seconds. Covariances are 3x3, row by row."""

    has_bearing: bool = False
    azimuth: float = 0.0
    """Positive to the left of the optical axis."""
    elevation: float = 0.0
    """Positive above the optical axis."""
    range_source: RangeSource = RangeSource.NONE
    """With NONE, the fields below mean nothing."""
    position: tuple[float, ...] = (0.0,) * 3
    position_covariance: tuple[float, ...] = (0.0,) * 9
    velocity: tuple[float, ...] = (0.0,) * 3
    velocity_covariance: tuple[float, ...] = (0.0,) * 9
    orientation: tuple[float, ...] = (0.0, 0.0, 0.0, 1.0)
    """The quaternion (x, y, z, w) of a level robot that faces the target from the camera."""


class Unmeasurable(ValueError):
    """The reason why a bearing or a range cannot be trusted."""
