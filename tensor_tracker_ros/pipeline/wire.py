"""A TrackArray in its wire format, little-endian CDR, for the node to publish and a bag to hold.

Filling a message for rclpy to convert and serialise costs more than all the rest of a frame's way
through the node. The tests hold these bytes to the .msg files, as rclpy and rosbags read them.
"""

from pathlib import Path
from struct import Struct

from .frame import SECOND, Report

PACKAGE = "tensor_tracker_interfaces"
ENCAPSULATION = b"\x00\x01\x00\x00"
"""Says little-endian. Each value is aligned to its own size, counted from the end of this."""
_COUNT, _TIME, _SIZE = Struct("<I"), Struct("<iI"), Struct("<II")
_FLAGS = Struct("<?B?")
_MEASURES = Struct("<d iI 4d ?7x 2d B7x 3d 9d 3d 9d")


def message_definitions() -> dict[str, str]:
    """The text of each .msg file, by type name."""
    files = sorted(Path(__file__).with_name("msg").glob("*.msg"))
    return {f"{PACKAGE}/msg/{file.stem}": file.read_text(encoding="utf-8") for file in files}


def packed_tracks(report: Report) -> bytes:
    frame, tracks, position_frame = report
    body = bytearray(_TIME.pack(*divmod(frame.stamp, SECOND)))
    _put_text(body, frame.frame_id)
    _put(body, 4, _SIZE.pack(*frame.size))
    _put_text(body, position_frame)
    _put(body, 4, _COUNT.pack(len(tracks)))
    for track in tracks:
        _put_text(body, track.id)
        _put_text(body, track.tracker)
        body += _FLAGS.pack(track.primary, track.status, track.ended)
        location = track.location
        measures = _MEASURES.pack(
            track.confidence,
            *divmod(track.last_seen, SECOND),
            *track.box,
            location.has_bearing,
            location.azimuth,
            location.elevation,
            location.range_source,
            *location.position,
            *location.position_covariance,
            *location.velocity,
            *location.velocity_covariance,
        )
        _put(body, 8, measures)
    return ENCAPSULATION + body


def _put(body: bytearray, alignment: int, data: bytes) -> None:
    body += bytes(-len(body) % alignment) + data


def _put_text(body: bytearray, text: str) -> None:
    data = text.encode() + b"\0"
    _put(body, 4, _COUNT.pack(len(data)) + data)
