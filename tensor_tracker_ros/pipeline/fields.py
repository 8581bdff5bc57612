"""The fields of a TrackArray as plain values, from which the node and a bag writer fill theirs.

A dict stands for a nested message, and every field of the message is present.
"""

from pathlib import Path
from typing import Any

from .frame import SECOND, Report, Track

PACKAGE = "tensor_tracker_interfaces"
Fields = dict[str, Any]


def message_definitions() -> dict[str, str]:
    """The text of each .msg file, by type name."""
    files = sorted(Path(__file__).with_name("msg").glob("*.msg"))
    return {f"{PACKAGE}/msg/{file.stem}": file.read_text(encoding="utf-8") for file in files}


def time_fields(nanoseconds: int) -> Fields:
    return {"sec": nanoseconds // SECOND, "nanosec": nanoseconds % SECOND}


def track_array_fields(report: Report) -> Fields:
    frame, tracks, position_frame = report
    width, height = frame.size
    return {
        "header": {"stamp": time_fields(frame.stamp), "frame_id": frame.frame_id},
        "image_width": width,
        "image_height": height,
        "position_frame": position_frame,
        "tracks": [_track_fields(track) for track in tracks],
    }


def _track_fields(track: Track) -> Fields:
    # rclpy sends garbage for an int or a NumPy scalar in a float field, hence the casts.
    x, y, width, height = map(float, track.box)
    location = track.location
    return {
        "id": track.id,
        "tracker": track.tracker,
        "primary": track.primary,
        "status": int(track.status),
        "ended": bool(track.ended),
        "confidence": float(track.confidence),
        "last_seen": time_fields(track.last_seen),
        "x": x,
        "y": y,
        "width": width,
        "height": height,
        "has_bearing": location.has_bearing,
        "azimuth": location.azimuth,
        "elevation": location.elevation,
        "range_source": int(location.range_source),
        "position": dict(zip("xyz", location.position, strict=True)),
        "position_covariance": location.position_covariance,
        "velocity": dict(zip("xyz", location.velocity, strict=True)),
        "velocity_covariance": location.velocity_covariance,
    }
