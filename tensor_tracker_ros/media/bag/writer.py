"""Writing one topic of a custom type to a ROS 2 bag."""

import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final

import numpy as np
from rosbags.interfaces import Nodetype
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import get_types_from_msg

from .reader import standard_types

VERSION: Final = 8
"""The last version of the metadata whose QoS entries are text, as Humble expects."""


class BagWriter:
    """A bag's folder, or a bare file if the path ends in .mcap or .db3."""

    def __init__(self, path: Path, topic: str, kind: str, definitions: Mapping[str, str]) -> None:
        self._path, self._kind, self._types = path, kind, standard_types()
        for name, text in definitions.items():
            self._types.register(get_types_from_msg(text, name))
        # rosbags writes only whole folders, so a bare file is taken out of one.
        self._scratch = Path(tempfile.mkdtemp(dir=path.parent)) if path.suffix else None
        plugin = StoragePlugin.SQLITE3 if path.suffix.lower() == ".db3" else StoragePlugin.MCAP
        folder = self._scratch / "bag" if self._scratch else path
        self._writer = Writer(folder, version=VERSION, storage_plugin=plugin)
        self._writer.open()
        self._connection = self._writer.add_connection(topic, kind, typestore=self._types)

    def write(self, time: int, fields: Mapping[str, Any]) -> None:
        """Record a message, given as nested dicts, at a time in nanoseconds."""
        data = self._types.serialize_cdr(self._message(self._kind, fields), self._kind)
        self._writer.write(self._connection, time, data)

    def close(self) -> None:
        self._writer.close()
        if self._scratch:
            next(self._scratch.glob("bag/bag.*")).replace(self._path)
            shutil.rmtree(self._scratch)

    def _message(self, kind: str, fields: Mapping[str, Any]) -> Any:
        layout = self._types.fielddefs[kind][1]
        return self._types.types[kind](*(self._value(form, fields[name]) for name, form in layout))

    def _value(self, form: Any, value: Any) -> Any:
        node, detail = form
        if node == Nodetype.BASE:
            return value
        if node == Nodetype.NAME:
            return self._message(detail, value)
        element = detail[0]
        if element[0] == Nodetype.BASE:
            return np.array(value, element[1][0])
        return [self._value(element, each) for each in value]
