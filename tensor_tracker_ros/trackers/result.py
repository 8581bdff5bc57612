"""What a tracker says about one frame."""

from dataclasses import dataclass
from enum import IntEnum

from .box import Box


class Status(IntEnum):
    """Whether the target is seen. The values are those of the Track message."""

    LOST = 0
    COASTING = 1
    TRACKING = 2


@dataclass(frozen=True)
class Result:
    """The target in one frame. Act on `box` only while `status` is TRACKING."""

    box: Box
    """The best estimate, whatever the status."""
    confidence: float
    """The estimated probability that the box overlaps the target with IoU above 0.5."""
    status: Status
    ended: bool = False
    """The target has been unseen for `lost_timeout`, and the search for it is over."""
