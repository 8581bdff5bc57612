"""MCAP and ROS 1 files read from front to back, which needs no index.

A recorder writes the index last, so a power loss leaves none, and rosbags refuses the file. It also
refuses MCAP files that hold ROS 1 messages. The record layouts are those of mcap.dev/spec and
wiki.ros.org/Bags/Format/2.0.
"""

import bz2
import io
import struct
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import lz4.frame
from rosbags.typesys.msg import normalize_msgtype

from .records import Message, Topic, zstd

MCAP_MAGIC = b"\x89MCAP0\r\n"
ROS1_MAGIC = b"#ROSBAG V2.0\n"
MAX_RECORD = 2**30
"""Bytes in one record or chunk. A larger length is taken for damage."""
DECOMPRESSORS: dict[bytes, Callable[[], Any]] = {
    b"zstd": zstd.ZstdDecompressor,
    b"lz4": lz4.frame.LZ4FrameDecompressor,
    b"bz2": bz2.BZ2Decompressor,
}
DAMAGE = (EOFError, ValueError, KeyError, OSError, RuntimeError, struct.error, zstd.ZstdError)

Channels = dict[int, tuple[str, str, str]]
"""The topic, type and encoding of each numbered channel met so far."""


class ScannedFile:
    """Read once for its topics, and again for each pass over its messages."""

    def __init__(self, path: Path, ros1: bool) -> None:
        self._path = path
        self._ros1 = ros1
        self._channels: Channels = {}
        self.intact = not ros1  # rosbags would have read an intact ROS 1 bag.
        counts = Counter(message.topic for message in self._scan())
        self.topics = {
            topic: Topic(kind, counts[topic], encoding)
            for topic, kind, encoding in self._channels.values()
        }

    def messages(self, topics: Collection[str]) -> Iterator[Message]:
        return (message for message in self._scan() if message.topic in topics)

    def close(self) -> None:
        """Each scan closes the file itself."""

    def _scan(self) -> Iterator[Message]:
        with self._path.open("rb") as file:
            file.seek(len(ROS1_MAGIC if self._ros1 else MCAP_MAGIC))
            try:
                if self._ros1:
                    yield from _ros1_messages(file, self._channels)
                else:
                    yield from _mcap_messages(file, self._channels, {})
            except DAMAGE:
                self.intact = False


def _mcap_messages(
    stream: BinaryIO, channels: Channels, schemas: dict[int, str], size: int | None = None
) -> Iterator[Message]:
    """The messages in a chunk of `size` bytes, or else in the file's data section."""
    while stream.tell() != size:
        opcode, length = _unpack("<BQ", stream)
        if opcode == 0x00:
            raise EOFError("blocks that were allotted but never written")
        if opcode == 0x0F:  # Data end
            return
        if opcode == 0x06:  # Chunk
            chunk = io.BytesIO(stream.read(min(length, MAX_RECORD)))
            (unpacked,) = _unpack("<16xQ4x", chunk)
            compression, (packed,) = _sized(chunk), _unpack("<Q", chunk)
            records = _decompressed(chunk.read(min(packed, MAX_RECORD)), compression)
            yield from _mcap_messages(records, channels, schemas, unpacked)
            continue
        record = io.BytesIO(_exactly(length, stream))
        if opcode == 0x03:  # Schema
            (number,) = _unpack("<H", record)
            schemas[number] = _sized(record).decode()
        elif opcode == 0x04:  # Channel
            number, schema = _unpack("<HH", record)
            topic, encoding = _sized(record).decode(), _sized(record).decode()
            channels[number] = topic, normalize_msgtype(schemas.get(schema, "")), encoding
        elif opcode == 0x05:  # Message
            number, time = _unpack("<H4xQ8x", record)
            yield Message(*channels[number][:2], time, record.read())


def _ros1_messages(
    stream: BinaryIO, channels: Channels, size: int | None = None
) -> Iterator[Message]:
    """The messages in a chunk of `size` bytes, or else in the file."""
    while stream.tell() != size:
        header = _ros1_fields(_sized(stream))
        (length,) = _unpack("<I", stream)
        if header[b"op"] == b"\x05":  # Chunk. One still open has length 0, and runs to the end.
            packed = stream.read(min(length or MAX_RECORD, MAX_RECORD))
            unpacked = int.from_bytes(header[b"size"], "little") or None
            records = _decompressed(packed, header[b"compression"])
            yield from _ros1_messages(records, channels, unpacked)
            continue
        data = _exactly(length, stream)
        number = int.from_bytes(header.get(b"conn", b""), "little")
        if header[b"op"] == b"\x07":  # Connection
            kind = normalize_msgtype(_ros1_fields(data)[b"type"].decode())
            channels[number] = header[b"topic"].decode(), kind, "ros1"
        elif header[b"op"] == b"\x02":  # Message
            seconds, nanoseconds = struct.unpack("<II", header[b"time"])
            yield Message(*channels[number][:2], seconds * 10**9 + nanoseconds, data)


def _ros1_fields(header: bytes) -> dict[bytes, bytes]:
    stream, fields = io.BytesIO(header), {}
    while stream.tell() < len(header):
        name, value = _sized(stream).split(b"=", 1)
        fields[name] = value
    return fields


def _decompressed(data: bytes, compression: bytes) -> BinaryIO:
    """As much of a chunk as its bytes hold, even if they stop short."""
    if compression in (b"", b"none"):
        return io.BytesIO(data)
    return io.BytesIO(DECOMPRESSORS[compression]().decompress(data, MAX_RECORD))


def _exactly(length: int, stream: BinaryIO) -> bytes:
    if length > MAX_RECORD or len(data := stream.read(length)) < length:
        raise EOFError("a record stops short")
    return data


def _unpack(layout: str, stream: BinaryIO) -> tuple[int, ...]:
    return struct.unpack(layout, _exactly(struct.calcsize(layout), stream))


def _sized(stream: BinaryIO) -> bytes:
    return _exactly(_unpack("<I", stream)[0], stream)
