"""What every kind of storage file yields."""

import sys
from collections.abc import Collection, Iterator
from typing import NamedTuple, Protocol

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

__all__ = ["Message", "Storage", "Topic", "zstd"]


class Topic(NamedTuple):
    type: str
    """In ROS 2's spelling, such as sensor_msgs/msg/Image."""
    messages: int
    encoding: str
    """How its messages are serialised: cdr or ros1."""


class Message(NamedTuple):
    topic: str
    type: str
    time: int
    """When it was recorded, in nanoseconds."""
    data: bytes


class Storage(Protocol):
    """One file of a bag."""

    topics: dict[str, Topic]
    intact: bool

    def messages(self, topics: Collection[str]) -> Iterator[Message]:
        """The messages of these topics, as stored. May raise at the place of any damage."""

    def close(self) -> None: ...
