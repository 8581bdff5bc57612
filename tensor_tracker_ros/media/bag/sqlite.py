"""SQLite bag files. rosbags refuses one that is cut short, and overlooks a write-ahead log."""

import shutil
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from .records import Message, Topic

SQLITE_MAGIC = b"SQLite format 3\0"


class SqliteFile:
    def __init__(self, path: Path, scratch: Path) -> None:
        log = path.with_name(f"{path.name}-wal")
        self.intact = not (log.exists() and log.stat().st_size)
        if self.intact:
            self._database = sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)
        else:  # Replaying the log writes to the database, so that is done to a copy.
            shutil.copyfile(log, scratch / log.name)
            self._database = sqlite3.connect(shutil.copyfile(path, scratch / path.name))
        try:
            counts = self._counts()
            rows = self._database.execute("SELECT id, name, type, serialization_format FROM topics")
            self._channels = {number: tuple(channel) for number, *channel in rows}
        except sqlite3.DatabaseError:
            self.close()
            raise
        self.topics: dict[str, Topic] = {}
        for number, (name, kind, encoding) in self._channels.items():
            earlier = self.topics[name].messages if name in self.topics else 0
            self.topics[name] = Topic(kind, earlier + counts[number], encoding)

    def messages(self, topics: Collection[str]) -> Iterator[Message]:
        numbers = [number for number, (name, *_) in self._channels.items() if name in topics]
        # The index of times may be among what is lost. Rows are in the order of recording.
        rows = self._database.execute(
            "SELECT topic_id, timestamp, data FROM messages "
            f"WHERE topic_id IN ({','.join('?' * len(numbers))}) "
            f"ORDER BY {'timestamp' if self.intact else 'id'}",
            numbers,
        )
        for number, time, data in rows:
            name, kind, _ = self._channels[number]
            yield Message(name, kind, time, data)

    def close(self) -> None:
        self._database.close()

    def _counts(self) -> Counter[int]:
        """The number of messages in each channel, as far as the table can be read."""
        try:
            self._database.execute("SELECT count(*) FROM topics")
        except sqlite3.DatabaseError:
            self.intact = False
            # This stops SQLite from refusing a file that is shorter than its header says.
            self._database.execute("PRAGMA writable_schema = ON")
        counts: Counter[int] = Counter()
        try:
            counts.update(row[0] for row in self._database.execute("SELECT topic_id FROM messages"))
        except sqlite3.DatabaseError:
            self.intact = False
        return counts
