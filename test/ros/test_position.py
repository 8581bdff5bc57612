"""From CameraInfo and depth to tracks and the pose."""

import numpy as np
import pytest
from geometry_msgs.msg import PoseStamped
from rclpy.duration import Duration
from rclpy.qos import DurabilityPolicy, QoSProfile
from sensor_msgs.msg import CameraInfo, Image

from tensor_tracker_ros import Box, Status

from ..pipeline.scenes import picture
from .harness import PERIOD, SECOND, image_message, nanoseconds, only

LEFT = Box(86, 96, 48, 48)
IMAGE = picture(LEFT)
INFO = CameraInfo(width=320, height=240, k=[250.0, 0.0, 159.5, 0.0, 250.0, 119.5, 0.0, 0.0, 1.0])


def depth_message(stamp, metres=2.0, encoding="32FC1"):
    depth = np.full(IMAGE.shape[:2], 6.0, np.float32)
    depth[96:144, 86:134] = metres
    depth[114:126, 104:116] = np.nan
    if encoding == "16UC1":
        depth = np.nan_to_num(depth * 1000).round().astype(np.uint16)
    return image_message(depth, stamp, encoding)


@pytest.fixture
def ranged(node, request):
    """A node that has a camera model, `depth` to publish on, and `poses`."""
    mode = getattr(request, "param", "newest")
    node.reset(range_source="depth", depth_wait=1.0, frame_mode=mode).connect()
    node.depth, node.poses = (
        node.publisher(Image, "depth"),
        node.listen(PoseStamped, "~/target_pose"),
    )
    info = node.publisher(CameraInfo, "camera_info")
    info.publish(INFO)
    node.start(LEFT)
    node.wait(lambda: step_with_depth(node).has_bearing)
    node.wait(lambda: node.poses)
    node.poses.clear()
    return node


def step_with_depth(node, image=IMAGE, **depth):
    """Depth follows its image, as it does from many cameras."""
    known, stamp = len(node.tracks), node.send(image)
    node.depth.publish(depth_message(stamp, **depth))
    return only(node.tracks_at(stamp, known).tracks)


def test_both_depth_encodings_give_one_position_despite_a_hole(ranged):
    for encoding in ("32FC1", "16UC1"):
        track = step_with_depth(ranged, encoding=encoding)
        position = track.position
        assert (position.x, position.y, position.z) == pytest.approx((-0.4, 0, 2), abs=0.02)
        assert track.range_source == track.DEPTH
        assert track.azimuth == pytest.approx(np.arctan(0.2), abs=0.01)
        assert track.position_covariance[8] > 0
    pose = ranged.wait(lambda: ranged.poses[1:] and ranged.poses[-1])
    assert (pose.header, pose.pose.position) == (ranged.tracks[-1].header, position)


def test_a_loop_brings_no_absurd_velocity(ranged):
    for _ in range(3):
        step_with_depth(ranged)
    ranged.stamp -= 40 * SECOND
    tracks = [step_with_depth(ranged, metres=4.0) for _ in range(3)]
    assert [round(track.position.z, 2) for track in tracks] == [4.0] * 3
    assert all(abs(track.velocity.z) < 0.5 for track in tracks)


def test_no_pose_comes_from_stale_depth_an_unseen_target_or_an_unjudged_one(ranged):
    step_with_depth(ranged)
    stale = only(ranged.step(IMAGE, ranged.stamp + SECOND).tracks)
    assert (stale.status, stale.range_source) == (Status.TRACKING, stale.NONE)
    assert "depth" in ranged.diagnosis("targets").message

    assert step_with_depth(ranged, np.zeros_like(IMAGE)).status != Status.TRACKING

    step_with_depth(ranged)
    ranged.stop()
    known = len(ranged.poses)
    assert ranged.set(long_term=False).successful
    ranged.start(LEFT), ranged.start(LEFT, "other")
    ranged.stop("other")
    ranged.wait(lambda: ranged.tracks[-1].tracks[1:])
    assert step_with_depth(ranged).range_source == stale.DEPTH
    ranged.ros.spin(0.1)
    assert len(ranged.poses) == known <= 2


def test_an_unstamped_frame_gives_a_stamped_pose(ranged):
    def posed():
        ranged.depth.publish(depth_message(0))
        ranged.step(IMAGE, stamp=0)
        return ranged.poses

    assert ranged.set(depth_wait=0.02).successful
    assert nanoseconds(ranged.wait(posed)[0].header.stamp) > 0


def depths_ahead(node):
    """Deliver a different range for each of the next frames."""
    ranges = [2 + index / 100 for index in range(25)]
    for index, metres in enumerate(ranges, 1):
        node.depth.publish(depth_message(node.stamp + index * PERIOD, metres, "16UC1"))
    # DDS may drop part of a burst, and resend it later than a frame waits for its depth.
    assert node.depth.wait_for_all_acked(Duration(seconds=20))
    return ranges


@pytest.mark.parametrize("ranged", ["every"], indirect=True)
def test_queued_frames_keep_their_own_depth(ranged):
    ranged.start(LEFT, tracker="mil")
    known, ranges = len(ranged.tracks), depths_ahead(ranged)
    for _ in ranges:
        ranged.send(IMAGE)
    ranged.tracks_at(ranged.stamp)
    found = [only(array.tracks).position.z for array in ranged.tracks[known:]]
    assert found == pytest.approx(ranges, abs=0.002)


@pytest.mark.parametrize("ranged", ["every"], indirect=True)
def test_replayed_depth_that_runs_ahead_waits_for_its_frame(ranged):
    ranges = depths_ahead(ranged)
    found = [only(ranged.step(IMAGE).tracks).position.z for _ in ranges]
    assert found == pytest.approx(ranges, abs=0.002)


def test_a_latched_camera_info_is_received(node):
    qos = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
    latched = node.ros.node.create_publisher(CameraInfo, node.resolve("camera_info"), qos)
    latched.publish(INFO)
    node.reset().connect().start(LEFT)
    assert node.wait(lambda: only(node.step(IMAGE).tracks).has_bearing)
    node.ros.node.destroy_publisher(latched)
