"""A bag of any kind as one stream of CDR messages."""

import sqlite3
import tempfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path, PurePath
from typing import Any

import yaml
from rosbags import rosbag1, rosbag2
from rosbags.serde import SerdeError
from rosbags.typesys import Stores, get_typestore
from rosbags.typesys.store import Typestore

from ..folder import BAG_FILE, natural_order
from .indexed import IndexedFile
from .records import Message, Storage, Topic, zstd
from .scanned import DAMAGE, MCAP_MAGIC, ROS1_MAGIC, ScannedFile
from .sqlite import SQLITE_MAGIC, SqliteFile

IMAGE_TYPES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")
RENAMED_TYPES = {"tf/msg/tfMessage": "tf2_msgs/msg/TFMessage"}
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
UNREADABLE = (*DAMAGE, AssertionError, TypeError, rosbag1.ReaderError, rosbag2.ReaderError)


@cache
def standard_types() -> Typestore:
    """The camera and tf messages are alike in every distribution, so a bag need not define them."""
    return get_typestore(Stores.ROS2_JAZZY)


def deserialize(message: Message) -> Any:
    """The fields of a message of a standard type. Raises ValueError if it is malformed."""
    try:
        return standard_types().deserialize_cdr(message.data, message.type)
    except (SerdeError, ValueError, AssertionError) as error:
        raise ValueError(f"a message on {message.topic} is no {message.type}: {error}") from None


def nanoseconds(stamp: Any) -> int:
    return stamp.sec * 10**9 + stamp.nanosec


class Bag:
    """A bag's folder or one of its files. Raises ValueError if nothing in it can be read.

    A damaged file yields what comes before the damage, and adds a line to `problems`.
    """

    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise ValueError(f"{path} does not exist")
        self.path = path
        self.problems: list[str] = []
        self.topics: dict[str, Topic] = {}
        self.files = self._paths()
        self._storages: dict[Path, Storage] = {}
        with ExitStack() as stack:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            for file in self.files:
                try:
                    storage = _open(file, scratch)
                except (ValueError, sqlite3.DatabaseError) as error:
                    self.problems.append(f"cannot read {file}: {error}")
                    continue
                stack.callback(storage.close)
                self._add(file, storage)
            if not self._storages:
                raise ValueError("; ".join(self.problems) or f"{path} holds no bag files")
            self._stack = stack.pop_all()

    def __enter__(self) -> "Bag":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._stack.close()

    def topic_named(self, name: str) -> str | None:
        """The bag's spelling of a topic, which may or may not begin with a slash."""
        return next((each for each in self.topics if each.lstrip("/") == name.lstrip("/")), None)

    def image_topic(self, wanted: str | None = None, besides: str | None = None) -> str:
        """The wanted image topic, or the only one. Otherwise ValueError lists the topics."""
        images = [name for name, t in self.topics.items() if t.type in IMAGE_TYPES and t.messages]
        images = [name for name in images if name != besides]
        if wanted:
            for name in (self.topic_named(wanted), self.topic_named(f"{wanted}/compressed")):
                if name in images:
                    return str(name)
            fault = f"has no images on {wanted}"
        elif len(images) == 1:
            return images[0]
        else:
            fault = "has several image topics, so name one" if images else "has no images"
        listing = "".join(
            f"\n  {name} ({self.topics[name].type}, {self.topics[name].messages} messages)"
            for name in sorted(images or self.topics)
        )
        topics = f"Its {'image ' if images else ''}topics:{listing or ' none'}"
        raise ValueError("\n".join((f"{self.path} {fault}. {topics}", *self.problems)))

    def messages(self, topics: Collection[str]) -> Iterator[Message]:
        """The messages of these topics in the order of recording, ROS 1 ones converted to CDR."""
        for file, storage in self._storages.items():
            try:
                for message in storage.messages(topics):
                    yield _as_cdr(message, storage.topics[message.topic].encoding)
            except (*UNREADABLE, sqlite3.DatabaseError):
                self._note_damage(file)

    def _paths(self) -> list[Path]:
        if not self.path.is_dir():
            return [self.path]
        present = {each.name for each in self.path.iterdir() if BAG_FILE.fullmatch(each.name)}
        # A file beside its own compressed copy is the one that is sure to be whole.
        by_stem = {name.removesuffix(".zstd"): name for name in sorted(present, reverse=True)}
        listed = [name.removesuffix(".zstd") for name in _listed_files(self.path)]
        self.problems += [
            f"{self.path / name} is missing" for name in listed if name not in by_stem
        ]
        names = listed or sorted(by_stem, key=natural_order)
        return [self.path / by_stem[name] for name in names if name in by_stem]

    def _add(self, file: Path, storage: Storage) -> None:
        self._storages[file] = storage
        if not storage.intact:
            self._note_damage(file)
        for name, (kind, count, encoding) in storage.topics.items():
            earlier = self.topics[name].messages if name in self.topics else 0
            self.topics[name] = Topic(RENAMED_TYPES.get(kind, kind), earlier + count, encoding)

    def _note_damage(self, file: Path) -> None:
        problem = f"{file} is cut short or damaged: only what comes before that point can be read"
        if problem not in self.problems:
            self.problems.append(problem)


def _listed_files(folder: Path) -> list[str]:
    """The files that metadata.yaml names. A power loss leaves it absent or empty."""
    with suppress(OSError, yaml.YAMLError, KeyError, TypeError):
        metadata = yaml.safe_load((folder / "metadata.yaml").read_bytes())
        paths = metadata["rosbag2_bagfile_information"]["relative_file_paths"]
        return [PurePath(path).name for path in paths]
    return []


def _open(path: Path, scratch: Path) -> Storage:
    with path.open("rb") as file:
        magic = file.read(16)
    if magic.startswith(ZSTD_MAGIC) and path.parent != scratch:
        return _open(_decompressed(path, scratch), scratch)
    if magic == SQLITE_MAGIC:
        return SqliteFile(path, scratch)
    if not magic.startswith((MCAP_MAGIC, ROS1_MAGIC)):
        raise ValueError("it is not an MCAP, SQLite or ROS 1 bag" if magic else "it is empty")
    ros1 = magic.startswith(ROS1_MAGIC)
    try:
        return IndexedFile(path, ros1)
    except UNREADABLE:
        return ScannedFile(path, ros1)


def _decompressed(path: Path, scratch: Path) -> Path:
    """A plain copy of a compressed file. One that is cut short gives a copy that is too."""
    plain = scratch / path.stem
    with zstd.open(path) as source, plain.open("wb") as copy, suppress(EOFError, zstd.ZstdError):
        while block := source.read1(2**20):
            copy.write(block)
    return plain


def _as_cdr(message: Message, encoding: str) -> Message:
    kind, data = RENAMED_TYPES.get(message.type, message.type), message.data
    if encoding == "ros1":
        # A malformed message stays as it is, for its reader to refuse.
        with suppress(SerdeError, ValueError):
            data = bytes(standard_types().ros1_to_cdr(data, kind))
    elif data.startswith(ZSTD_MAGIC):
        data = zstd.decompress(data)
    return Message(message.topic, kind, message.time, data)
