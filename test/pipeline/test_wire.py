import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from tensor_tracker_ros import Box, Status
from tensor_tracker_ros.geometry import Location, RangeSource
from tensor_tracker_ros.pipeline.frame import SECOND, Frame, Report, Track
from tensor_tracker_ros.pipeline.wire import message_definitions, packed_tracks

KIND = "tensor_tracker_interfaces/msg/TrackArray"
TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=9)
TIME = st.integers(-(2**31) * SECOND, 2**31 * SECOND - 1)
REAL = st.floats(-1e6, 1e6)
VECTOR, MATRIX = st.tuples(*[REAL] * 3), st.tuples(*[REAL] * 9)
LOCATION = st.builds(
    Location,
    st.booleans(),
    REAL,
    REAL,
    st.sampled_from(RangeSource),
    VECTOR,
    MATRIX,
    VECTOR,
    MATRIX,
)
TRACK = st.builds(
    Track,
    id=TEXT,
    tracker=TEXT,
    box=st.builds(Box, REAL, REAL, REAL.map(np.float32), st.integers(4, 99)),
    confidence=REAL,
    status=st.sampled_from(Status),
    last_seen=TIME,
    location=LOCATION,
)
FRAME = st.builds(Frame, st.just(np.zeros((6, 8))), TIME, TEXT)
REPORT = st.builds(Report, FRAME, st.lists(TRACK, max_size=3), TEXT)


@pytest.fixture(scope="module", params=["rosbags", "rclpy"])
def read(request):
    if request.param == "rclpy":
        pytest.importorskip("tensor_tracker_interfaces.msg._track", reason="needs ROS")
        from rclpy.serialization import deserialize_message

        from tensor_tracker_interfaces.msg import TrackArray

        return lambda data: deserialize_message(data, TrackArray)
    types = get_typestore(Stores.ROS2_HUMBLE)
    for name, text in message_definitions().items():
        types.register(get_types_from_msg(text, name))
    return lambda data: types.deserialize_cdr(data, KIND)


def nanoseconds(stamp):
    return stamp.sec * SECOND + stamp.nanosec


@given(REPORT)
def test_every_field_reads_back(read, report):
    data = packed_tracks(report)
    array = read(data)
    assert type(data) is bytes
    assert (nanoseconds(array.header.stamp), array.header.frame_id) == report.frame[1:3]
    assert (array.image_width, array.image_height) == (8, 6)
    assert array.position_frame == report.position_frame
    for message, track in zip(array.tracks, report.tracks, strict=True):
        for name in ("id", "tracker", "primary", "status", "ended", "confidence"):
            assert getattr(message, name) == getattr(track, name)
        assert (message.x, message.y, message.width, message.height) == track.box
        assert nanoseconds(message.last_seen) == track.last_seen
        location, point, speed = track.location, message.position, message.velocity
        for name in ("has_bearing", "azimuth", "elevation", "range_source"):
            assert getattr(message, name) == getattr(location, name)
        assert (point.x, point.y, point.z) == location.position
        assert (speed.x, speed.y, speed.z) == location.velocity
        assert tuple(message.position_covariance) == location.position_covariance
        assert tuple(message.velocity_covariance) == location.velocity_covariance
        assert getattr(message, track.status.name) == track.status
        assert getattr(message, location.range_source.name) == location.range_source
