"""Bearing, range and pose from the running node."""

import math

import numpy as np
import pytest

from ..ros.harness import PERIOD, set_stamp
from . import world
from .rig import STILL, Rig, in_millimetres, xyz

PERSON = (2.5, 0.5)
IN_OPTICAL = (-0.5, world.CAMERA_HEIGHT - world.PERSON_HEIGHT / 2, 2.5)
IMAGE, DEPTH = world.render(STILL, PERSON)


def test_metres_millimetres_and_a_hole_at_the_centre_give_the_same_position(node):
    rig = Rig(node, range_source="depth")
    rig.start(PERSON)
    x, y = map(round, world.person_box(STILL, PERSON).centre)
    holed = DEPTH.copy()
    holed[y - 20 : y + 20, x - 8 : x + 8] = np.nan
    for depth in (DEPTH, in_millimetres(DEPTH), holed, in_millimetres(holed)):
        track, pose = rig.step(IMAGE, depth)
        assert track.range_source == track.DEPTH
        assert track.position.z == pytest.approx(2.5, abs=1e-3)
        assert xyz(track.position) == pytest.approx(IN_OPTICAL, abs=0.05)
        assert track.azimuth == pytest.approx(math.atan2(0.5, 2.5), abs=0.02)
        assert xyz(pose.pose.position) == xyz(track.position)
        assert pose.header.frame_id == node.tracks[-1].position_frame == "camera"


def test_invalid_or_stale_depth_gives_a_bearing_and_no_pose(node):
    rig = Rig(node, range_source="depth")
    rig.start(PERSON)
    only_background = np.where(np.less(DEPTH, 2.51), np.float32("nan"), DEPTH)
    track, pose = rig.step(IMAGE, only_background)
    assert (track.status, track.has_bearing, pose) == (track.TRACKING, True, None)
    assert rig.step(IMAGE, DEPTH)[1] is not None
    node.stamp += 5 * PERIOD
    track, pose = rig.step(IMAGE, None)
    assert (track.status, track.has_bearing, pose) == (track.TRACKING, True, None)
    assert rig.step(IMAGE, DEPTH)[1] is not None
    assert rig.pose_stamps() == rig.ranged_stamps()


def test_a_fixed_frame_uses_the_transform_at_the_images_stamp_and_never_a_stale_one(node):
    pytest.importorskip("tf2_ros", reason="tf2_ros is not installed")
    from geometry_msgs.msg import TransformStamped
    from rclpy.qos import DurabilityPolicy
    from tf2_msgs.msg import TFMessage

    def transform(parent, child, stamp, translation, rotation):
        message = TransformStamped(child_frame_id=child)
        message.header.frame_id = parent
        set_stamp(message.header.stamp, stamp)
        shift, turn = message.transform.translation, message.transform.rotation
        (shift.x, shift.y, shift.z), (turn.x, turn.y, turn.z, turn.w) = translation, rotation
        return TFMessage(transforms=[message])

    def odometry(stamp, north):
        facing_north = (0.0, 0.0, 0.5**0.5, 0.5**0.5)
        moving.publish(transform("odom", "base_link", stamp, (4.0, north, 0.0), facing_north))

    rig = Rig(node, range_source="depth", fixed_frame="odom", transform_wait=1.0)
    moving = node.publisher(TFMessage, "/tf")
    fixed = node.publisher(TFMessage, "/tf_static", durability=DurabilityPolicy.TRANSIENT_LOCAL)
    fixed.publish(transform("base_link", "camera", 0, (0.0, 0.0, 0.9), (-0.5, 0.5, -0.5, 0.5)))
    rig.start(PERSON)
    assert rig.step(IMAGE, DEPTH)[1] is None

    for looped in (False, True):
        node.stamp -= looped * 1200 * PERIOD
        rig.step(IMAGE, DEPTH)
        odometry(node.stamp, 1.0)
        odometry(node.stamp + 4 * PERIOD, 2.0)
        node.ros.spin(0.5)
        pose = rig.step(IMAGE, DEPTH)[1]
        assert pose.header.frame_id == node.tracks[-1].position_frame == "odom"
        assert xyz(pose.pose.position) == pytest.approx((3.5, 1.25 + 2.5, 0.85), abs=0.05)
        turn = pose.pose.orientation
        assert (turn.x, turn.y) == (0, 0)
        assert 2 * math.atan2(turn.z, turn.w) == pytest.approx(math.atan2(2.5, -0.5), abs=0.02)

    node.stamp += 3 * PERIOD
    late = node.ros.node.create_timer(0.1, lambda: odometry(node.stamp, 3.0))
    pose = rig.step(IMAGE, DEPTH)[1]
    node.ros.node.destroy_timer(late)
    assert pose.pose.position.y == pytest.approx(5.5, abs=0.05)

    node.stamp += 10 * PERIOD
    track, pose = rig.step(IMAGE, DEPTH)
    assert (track.status, track.has_bearing, pose) == (track.TRACKING, True, None)
    assert rig.pose_stamps() == rig.ranged_stamps()
