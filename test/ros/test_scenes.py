"""What happens in front of the camera, as the running node reports it."""

import cv2
import numpy as np
import pytest
from sensor_msgs.msg import RegionOfInterest

from tensor_tracker_ros import Box, Status

from ..pipeline.scenes import HERE, SIZE, picture, texture, walk
from .harness import box_of, only

CENTRE = Box(136, 96, 48, 48)
BLACK = np.zeros_like(picture())


def begin(node, box, **scene):
    node.step(picture(box, **scene))
    assert node.start(box).success


def assert_on(track, box):
    assert track.status == Status.TRACKING
    assert box_of(track).iou(box) > 0.6


@pytest.mark.parametrize("step", [(-6, 0), (6, 0), (0, -5), (0, 5)])
def test_a_target_that_leaves_by_an_edge_is_no_longer_tracked(node, step):
    begin(node, CENTRE)
    tracks = node.follow(map(picture, walk(40, CENTRE, step)))
    assert_on(tracks[10], walk(11, CENTRE, step)[-1])
    assert all(track.status != Status.TRACKING for track in tracks[-8:])
    assert tracks[-1].confidence < 0.5 < tracks[10].confidence


def test_a_covered_target_is_unseen_and_then_found_again(node):
    begin(node, HERE)
    rois = node.listen(RegionOfInterest, "~/roi")
    before = node.follow([picture(HERE)] * 5)
    covered = picture(HERE)
    covered[50:160, 30:140] = texture(9, 110, 110, 30)
    hidden = node.follow([covered] * 30)
    assert all(track.status != Status.TRACKING for track in hidden[2:])
    assert (hidden[-1].status, hidden[-1].last_seen) == (Status.LOST, hidden[2].last_seen)
    assert hidden[-1].confidence < 0.5
    assert len(rois) == sum(track.status == Status.TRACKING for track in before + hidden)
    assert_on(node.follow([picture(HERE)] * 15)[-1], HERE)


@pytest.mark.parametrize("kind", ["black", "noise"])
def test_frames_without_content_lose_the_target(node, kind):
    begin(node, HERE)
    node.follow([picture(HERE)] * 3)
    noise = np.random.default_rng(0).integers(0, 256, (25, *BLACK.shape), np.uint8)
    tracks = node.follow(noise if kind == "noise" else [BLACK] * 25)
    assert tracks[-1].status == Status.LOST
    assert all(box_of(track).clipped(*SIZE).area > 0 for track in tracks)
    assert all(track.width <= SIZE[0] and track.height <= SIZE[1] for track in tracks)


def test_a_track_ends_after_lost_timeout_and_frees_its_place(node):
    assert node.set(lost_timeout=0.3, coast_time=0.1, max_targets=1).successful
    begin(node, HERE)
    tracks = [track for _ in range(15) for track in node.step(BLACK).tracks]
    assert [track.ended for track in tracks] == [False] * (len(tracks) - 1) + [True]
    assert 9 <= len(tracks) <= 13
    assert node.start(HERE, "next").success


@pytest.mark.parametrize("box", [Box(300, 300, 500, 10), Box(20, 20, 1240, 680)])
def test_boxes_of_extreme_shape_are_tracked(node, box):
    begin(node, box, size=(1280, 720))
    path = walk(5, box, (2, 0))
    assert_on(node.follow(picture(step, size=(1280, 720)) for step in path)[-1], path[-1])


@pytest.mark.parametrize("count", [100, pytest.param(1000, marks=pytest.mark.full)])
def test_a_still_scene_keeps_the_box_still(node, count):
    begin(node, HERE)
    for track in node.follow([picture(HERE)] * count):
        assert box_of(track) == pytest.approx(HERE, abs=1)


def test_a_change_of_resolution_rescales_the_target(node):
    begin(node, HERE)
    node.follow([picture(HERE)] * 2)
    for factor in (2, 0.75):
        resized = cv2.resize(picture(HERE), None, fx=factor, fy=factor)
        node.step(resized)
        array = node.step(resized)
        assert array.image_width == 320 * factor
        assert_on(only(array.tracks), HERE.scaled(factor, factor))


@pytest.mark.parametrize("channels", [1, 3])
def test_a_switch_from_colour_to_infrared_keeps_the_target(node, channels):
    path = walk(30)
    begin(node, HERE)
    node.follow(map(picture, path[:10]))
    night = [(picture(box) @ (0.2, 0.3, 0.3) + 10).astype(np.uint8) for box in path[10:]]
    frames = night if channels == 1 else [cv2.merge([frame] * 3) for frame in night]
    assert_on(node.follow(frames)[-1], path[-1])
