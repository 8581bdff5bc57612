import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from tensor_tracker_ros import Box, Result, Status
from tensor_tracker_ros.geometry import CameraPose, GeometryConfig, Location, Locator, RangeSource

from .cameras import FOCAL, SIZE, camera_info

LEVEL = Rotation.from_quat((-0.5, 0.5, -0.5, 0.5))
"""An optical frame that looks along x, in a frame with z up."""
BOX = Box(300, 180, 40, 120)
GROUND = {"range_source": "ground", "camera_height": 1.0}
HEIGHT = {"range_source": "height", "target_height": 1.7}


def locator(**options):
    made = Locator(GeometryConfig(**options))
    made.set_camera(camera_info())
    return made


def locate(locator, box=BOX, stamp=1.0, pose=None, status=Status.TRACKING, size=SIZE):
    return locator.locate({"a": Result(box, 0.9, status)}, stamp, "camera", size, pose)["a"]


def box_of_person(ahead, left, pitch=0.0):
    """The box of someone 1.7 m tall, from a camera 1 m up that looks down by `pitch`."""
    turn = Rotation.from_euler("y", pitch) * LEVEL
    ends = turn.inv().apply([(ahead, left, 0.7), (ahead, left, -1.0)])
    (u0, top), (u1, bottom) = ends[:, :2] / ends[:, 2:] * FOCAL + (320, 240)
    return Box.around((u0 + u1) / 2, (top + bottom) / 2, (bottom - top) / 3, bottom - top)


def test_left_and_up_are_positive():
    location = locate(locator(), Box.around(320 - FOCAL / 2, 240, 10, 10))
    assert location[:4] == (True, pytest.approx(math.atan(0.5)), 0, RangeSource.NONE)
    assert locate(locator(), Box.around(320, 140, 10, 10)).elevation == pytest.approx(
        math.atan(0.2)
    )


@pytest.mark.parametrize("source", [GROUND, HEIGHT])
@given(ahead=st.floats(4, 20), side=st.floats(-0.3, 0.3), pitch=st.floats(-0.1, 0.2))
def test_a_person_is_placed_where_they_stand(source, ahead, side, pitch):
    location = locate(
        locator(camera_pitch=pitch, **source), box_of_person(ahead, side * ahead, pitch)
    )
    assert location.range_source.name.lower() == source["range_source"]
    level = (Rotation.from_euler("y", pitch) * LEVEL).apply(location.position)
    assert level[:2] == pytest.approx((ahead, side * ahead), abs=0.02 * ahead)
    covariance = np.reshape(location.position_covariance, (3, 3))
    assert np.linalg.eigvalsh(covariance).min() > 0


@pytest.mark.parametrize("source", [GROUND, HEIGHT])
@given(ahead=st.floats(0.3, 4), left=st.floats(-0.1, 0.1))
def test_near_never_reads_as_far(source, ahead, left):
    location = locate(locator(**source), box_of_person(ahead, left).clipped(*SIZE))
    assert location.has_bearing
    assert not location.range_source or location.position[2] < ahead * 1.02


@pytest.mark.parametrize("source", [GROUND, HEIGHT])
@pytest.mark.parametrize("corner", [(0, 200), (600, 200), (300, 1), (300, 178), (-9, 200)])
def test_a_box_at_any_edge_has_no_range(source, corner):
    ranger = locator(**source)
    height = 300 if corner[0] == 300 else 100
    assert locate(ranger, Box(*corner, 40, height)).range_source == RangeSource.NONE
    assert "cut by" in ranger.problem


def test_the_sky_is_not_ground():
    ranger = locator(**GROUND)
    assert not locate(ranger, Box(300, 100, 40, 100)).range_source
    assert "horizon" in ranger.problem
    assert not locate(ranger, Box(300, 141, 40, 100)).range_source
    assert "max_range" in ranger.problem


def test_only_a_seen_target_has_a_position():
    ranger = locator(**HEIGHT)
    assert locate(ranger, status=Status.COASTING) == Location(has_bearing=True)
    assert locate(ranger, status=Status.LOST) == Location()


def test_stale_depth_gives_no_range_and_no_other_source_stands_in():
    ranger = locator(range_source="depth", target_height=1.7, camera_height=1.0)
    assert not locate(ranger).range_source
    ranger.add_depth(np.full((240, 320), 2500, np.uint16), 1.0, "camera")
    assert locate(ranger, Box.around(420, 240, 40, 40), 1.1).position == pytest.approx(
        (0.5, 0, 2.5)
    )
    assert not locate(ranger, stamp=1.2).range_source
    assert "no depth is stamped" in ranger.problem


def test_a_calibration_for_another_size_is_not_used():
    ranger = locator(**HEIGHT)
    assert locate(ranger, size=(1280, 960)) == Location()
    assert ranger.problem == "camera_info is for 640x480 images, not 1280x960"


@pytest.mark.parametrize("source", [{"range_source": "ground"}, HEIGHT])
@given(yaw=st.floats(-3, 3), pitch=st.floats(0, 0.2))
def test_a_fixed_frame_gives_the_tilt_the_place_and_a_yaw_only_orientation(source, yaw, pitch):
    heading = Rotation.from_euler("z", yaw)
    pose = CameraPose((5, -2, 1), (heading * Rotation.from_euler("y", pitch) * LEVEL).as_quat())
    ranger = locator(fixed_frame="odom", **source)
    location = locate(ranger, box_of_person(6, 1, pitch), pose=pose)
    offset = heading.apply((6, 1, 0))
    assert location.position[:2] == pytest.approx(np.add(offset[:2], (5, -2)), abs=0.05)
    assert location.orientation[:2] == (0, 0)
    facing = Rotation.from_quat(location.orientation).apply((1, 0, 0))
    assert facing == pytest.approx(offset / np.linalg.norm(offset), abs=0.01)
    assert not locate(ranger, box_of_person(6, 1, pitch), pose=None).range_source


def test_in_the_optical_frame_the_orientation_is_level_and_faces_the_target():
    location = locate(locator(**HEIGHT), box_of_person(6, 2))
    turn = (LEVEL * Rotation.from_quat(location.orientation)).as_rotvec()
    assert turn == pytest.approx((0, 0, math.atan2(2, 6)), abs=1e-6)


def walk(ranger, start, stamps):
    rng = np.random.default_rng(0)
    for stamp in stamps:
        box = box_of_person(start + 0.8 * (stamp - stamps[0]), 0.5 * (stamp - stamps[0]))
        location = locate(ranger, Box(*box + rng.normal(0, 0.3, 4)), stamp)
    return location


def test_velocity_uses_the_real_time_between_frames_and_survives_a_repeated_one():
    stamps = 50 + np.random.default_rng(1).uniform(0.02, 0.12, 50).cumsum()
    location = walk(locator(**HEIGHT), 4, [*stamps, stamps[-1]])
    assert location.velocity == pytest.approx((-0.5, 0, 0.8), abs=0.15)
    assert max(location.velocity_covariance) < 1.5


@pytest.mark.parametrize(("stamp", "ahead"), [(12.0, 5), (60.0, 5), (52.0, 30)])
def test_a_loop_a_pause_or_a_jump_makes_the_velocity_unknown_not_absurd(stamp, ahead):
    ranger = locator(**HEIGHT)
    walk(ranger, 4, np.arange(50, 52, 1 / 30))
    location = locate(ranger, box_of_person(ahead, -3 if ahead > 5 else 0), stamp)
    assert location.velocity == (0, 0, 0)
    assert location.velocity_covariance[0] == 100


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"range_source": "height"}, "needs target_height"),
        ({"range_source": "ground"}, "needs camera_height"),
        ({"fixed_frame": "/odom"}, "slash"),
    ],
)
def test_an_incomplete_config_is_refused(options, reason):
    with pytest.raises(ValueError, match=reason):
        GeometryConfig(**options)
