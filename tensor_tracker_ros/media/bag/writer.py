"""Writing one topic of a custom type to a ROS 2 bag."""

import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Final

from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import get_types_from_msg

from .reader import standard_types

VERSION: Final = 8
"""The last version of the metadata whose QoS entries are text, as Humble expects."""


class BagWriter:
    """A bag's folder, or a bare file if the path ends in .mcap or .db3."""

    def __init__(self, path: Path, topic: str, kind: str, definitions: Mapping[str, str]) -> None:
        self._path, types = path, standard_types()
        for name, text in definitions.items():
            types.register(get_types_from_msg(text, name))
        # rosbags writes only whole folders, and misreads ?, # and % in the path of a SQLite file.
        self._scratch = Path(tempfile.mkdtemp()) if path.suffix else None
        plugin = StoragePlugin.SQLITE3 if path.suffix.lower() == ".db3" else StoragePlugin.MCAP
        folder = self._scratch / "bag" if self._scratch else path
        self._writer = Writer(folder, version=VERSION, storage_plugin=plugin)
        self._writer.open()
        self._connection = self._writer.add_connection(topic, kind, typestore=types)

    def write(self, time: int, data: bytes) -> None:
        """Record a CDR message at a time in nanoseconds."""
        self._writer.write(self._connection, time, data)

    def close(self) -> None:
        self._writer.close()
        if self._scratch:
            shutil.move(next(self._scratch.glob("bag/bag.*")), self._path)
            shutil.rmtree(self._scratch)
