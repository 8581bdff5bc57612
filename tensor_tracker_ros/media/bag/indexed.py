"""MCAP and ROS 1 files that were closed properly, read through their index by rosbags."""

from collections.abc import Collection, Iterator
from pathlib import Path

from rosbags import rosbag1, rosbag2

from .records import Message, Topic


class IndexedFile:
    """Raises an error for a file whose index is missing or incomplete."""

    intact = True

    def __init__(self, path: Path, ros1: bool) -> None:
        self._reader = rosbag1.Reader(path) if ros1 else rosbag2.Reader(path)
        self._reader.open()
        if isinstance(self._reader, rosbag2.Reader):
            # Without both indexes, rosbags finds no messages, or stops at one that is out of order.
            chunks = getattr(self._reader.storage, "chunks", [])
            if not any(chunk.message_index_offsets for chunk in chunks):
                self.close()
                raise ValueError("the messages are not indexed")
        self.topics = {
            name: Topic(
                topic.connections[0].msgtype,
                topic.msgcount,
                getattr(topic.connections[0].ext, "serialization_format", "ros1"),
            )
            for name, topic in self._reader.topics.items()
        }

    def messages(self, topics: Collection[str]) -> Iterator[Message]:
        wanted = [each for each in self._reader.connections if each.topic in topics]
        # rosbags takes no connections to mean all of them.
        for connection, time, data in self._reader.messages(wanted) if wanted else ():
            yield Message(connection.topic, connection.msgtype, time, data)

    def close(self) -> None:
        self._reader.close()
