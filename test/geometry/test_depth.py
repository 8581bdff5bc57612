import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros import Box
from tensor_tracker_ros.geometry.depth import DepthFrame, DepthHistory, target_depth
from tensor_tracker_ros.geometry.location import Unmeasurable

BOX = Box(100, 40, 100, 160)


def scene(target, share=1.0, wall=6.0):
    """A wall, and before it a target that is as tall as the box and fills a share of its width."""
    depth = np.full((240, 320), wall, np.float32)
    depth[40:200, round(150 - 50 * share) : round(150 + 50 * share)] = target
    return depth


def millimetres(depth):
    return np.nan_to_num(depth * 1000, posinf=0, neginf=0).round().astype(np.uint16)


@given(st.floats(0.3, 5.0), st.floats(0.15, 1.0), st.floats(0, 0.35))
def test_the_target_is_found_among_background_and_speckle_in_both_units(target, share, speckle):
    depth = scene(target, share)
    depth[np.random.default_rng(0).random(depth.shape) < speckle] = np.nan
    assert target_depth(depth, BOX)[0] == pytest.approx(target, abs=1e-3)
    assert target_depth(millimetres(depth), BOX)[0] == pytest.approx(target, abs=1e-3)


@pytest.mark.parametrize("wall", [2.0, 6.0])
@pytest.mark.parametrize("invalid", [np.nan, np.inf, 0.0])
def test_a_hole_at_the_centre_changes_nothing(wall, invalid):
    depth = scene(2.0, wall=wall)
    depth[80:160, 125:175] = invalid
    assert target_depth(depth, BOX)[0] == pytest.approx(2.0)


def test_stray_near_readings_are_ignored():
    depth = scene(2.0)
    depth[np.random.default_rng(0).random(depth.shape) < 0.04] = 0.3
    assert target_depth(depth, BOX)[0] == pytest.approx(2.0)


@pytest.mark.parametrize("share", [0.35, 0.5, 0.8, 1.0, 1.5])
def test_a_target_too_near_to_measure_does_not_read_as_the_wall(share):
    for depth in (scene(np.nan, share), millimetres(scene(np.nan, share))):
        with pytest.raises(Unmeasurable):
            target_depth(depth, BOX)


def test_minus_infinity_means_too_near():
    with pytest.raises(Unmeasurable, match="nearer"):
        target_depth(scene(-np.inf, 0.15), BOX)


def test_history_gives_the_nearest_depth_and_forgets_it_when_time_runs_back():
    history = DepthHistory()
    for stamp in (40.0, 40.1, 40.2):
        history.add(DepthFrame(scene(stamp), stamp, "camera"))
    assert history.aligned_with(40.12, "camera", (640, 480), 0.15)[100, 150] == np.float32(40.1)
    history.add(DepthFrame(scene(1.0), 0.1, "camera"))
    with pytest.raises(Unmeasurable, match="no depth is stamped within"):
        history.aligned_with(40.12, "camera", (640, 480), 0.15)


@pytest.mark.parametrize(("frame_id", "size"), [("colour", (640, 480)), ("camera", (1280, 720))])
def test_depth_from_another_viewpoint_is_refused(frame_id, size):
    history = DepthHistory()
    history.add(DepthFrame(scene(2.0), 1.0, "camera"))
    with pytest.raises(Unmeasurable, match="not aligned"):
        history.aligned_with(1.0, frame_id, size, 0.15)
