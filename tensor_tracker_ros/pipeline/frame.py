"""A frame, and what is known of each target in it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ..geometry import Location
from ..trackers.box import Box
from ..trackers.image import Array
from ..trackers.result import Status

SECOND = 1_000_000_000
"""Stamps are whole nanoseconds, which a float cannot hold exactly."""


class Undecoded(NamedTuple):
    """An image that is costly to decode, and that nothing has needed yet."""

    shape: tuple[int, int]
    decode: Callable[[], Array]
    """Raises ValueError if the image is damaged."""


class Frame(NamedTuple):
    """An image with its header."""

    pixels: Array | Undecoded
    stamp: int = 0
    """In nanoseconds. Zero if the camera does not stamp its frames."""
    frame_id: str = ""
    arrival: int = 0
    """In nanoseconds: when a live frame came, which stands in for a zero stamp."""

    @property
    def image(self) -> Array:
        return self.pixels.decode() if isinstance(self.pixels, Undecoded) else self.pixels

    @property
    def time(self) -> int:
        """The best known time of the frame in nanoseconds, or zero."""
        return self.stamp or self.arrival

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return self.pixels.shape[1], self.pixels.shape[0]


@dataclass
class Track:
    """One target in one frame."""

    id: str
    tracker: str
    primary: bool
    box: Box
    confidence: float
    status: Status
    ended: bool
    last_seen: int
    """The time of the latest frame in which it was TRACKING, in nanoseconds."""
    location: Location
    failure: str = ""
    """Why the track ended, if its tracker raised an error."""
    duplicate_of: str = ""
    """Why the track ended, if the target of this id turned out to be on the same object."""

    @property
    def seen(self) -> bool:
        return self.status is Status.TRACKING


class Report(NamedTuple):
    """Every target in one frame: the content of a TrackArray."""

    frame: Frame
    tracks: list[Track]
    position_frame: str
