"""Failures that users report against other trackers, tried on each of ours."""

import math
import tracemalloc

import cv2
import numpy as np
import pytest

from tensor_tracker_ros import Box, Status

from ..pipeline.scenes import HERE, SIZE, THERE, moved, picture, texture, walk
from .every import every_tracker, excuse, main_trackers, run, started

MIDDLE = Box(136, 96, 48, 48)


def on_target(result, box, overlap=0.5):
    return result.status is Status.TRACKING and result.box.iou(box) > overlap


@every_tracker
@pytest.mark.parametrize("step", [(-6, 0), (6, 0), (0, -6), (0, 6)])
def test_a_target_that_leaves_by_an_edge_is_no_longer_seen(name, step):
    boxes = walk(45, MIDDLE, step)
    results = run(started(name, picture(MIDDLE), MIDDLE), map(picture, boxes))
    outside = [r for r, box in zip(results, boxes, strict=True) if not box.clipped(*SIZE).area]
    assert on_target(results[0], MIDDLE)
    assert len(outside) > 10
    assert all(r.status is not Status.TRACKING and r.confidence < 0.5 for r in outside)


@every_tracker
def test_a_target_covered_for_30_frames_is_not_seen_and_is_then_found(name):
    tracker = started(name, picture(HERE), HERE)
    before = run(tracker, [picture(HERE)] * 10)
    covered = run(tracker, [picture(HERE, Box(40, 60, 90, 90))] * 30)
    after = run(tracker, [picture(HERE)] * 15)
    assert all(r.status is not Status.TRACKING for r in covered)
    assert max(r.confidence for r in covered) < before[-1].confidence
    assert (covered[0].status, covered[-1].status) == (Status.COASTING, Status.LOST)
    assert on_target(after[-1], HERE)


@every_tracker
@pytest.mark.parametrize("brightest", [1, 256], ids=["black", "noise"])
def test_black_or_noise_frames_are_lost_with_a_bounded_box(name, brightest):
    tracker = started(name, picture(HERE), HERE)
    run(tracker, map(picture, walk(5)))
    rng = np.random.default_rng(0)
    results = run(tracker, (rng.integers(0, brightest, (240, 320, 3), np.uint8) for _ in range(40)))
    assert all(r.status is not Status.TRACKING for r in results)
    assert results[-1].status is Status.LOST
    assert all(r.box.area > 0 and r.box == r.box.clipped(*SIZE) for r in results)


@main_trackers
def test_memory_is_bounded_while_searching(name):
    tracker = started(name, picture(HERE), HERE)
    empty = [picture()] * 40
    run(tracker, empty * 4)  # For its first seconds a copy of the model still learns.
    tracemalloc.start()
    run(tracker, empty)
    before, _ = tracemalloc.get_traced_memory()
    run(tracker, empty)
    after, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert after - before < 300_000


@every_tracker
@pytest.mark.parametrize(
    "box", [Box(300, 300, 500, 10), Box(20, 15, 1240, 690)], ids=["thin", "huge"]
)
def test_extreme_boxes_are_tracked(name, box):
    excuse(name, "csrt", "mil", "nanotrack")
    coarse = 4 if box.height > 100 else 1
    boxes = walk(8, box, (coarse, 0))
    small = (
        picture(b.scaled(1 / coarse, 1 / coarse), size=(1280 // coarse, 720 // coarse))
        for b in boxes
    )
    images = [cv2.resize(image, (1280, 720)) for image in small]
    assert on_target(run(started(name, images[0], box), images)[-1], boxes[-1])


@every_tracker
def test_a_bad_box_is_refused_and_the_running_target_is_untouched(name):
    tracker = started(name, picture(HERE), HERE)
    for box, reason in [
        ((10, 10, 0, 0), "minimum of 4x4"),
        ((10, 10, 1, 1), "minimum of 4x4"),
        ((10, 10, 3, 3), "minimum of 4x4"),
        ((10, math.nan, 30, 30), "NaN"),
        ((400, 10, 30, 30), "outside the 320x240 image"),
    ]:
        with pytest.raises(ValueError, match=reason):
            tracker.init(picture(HERE), box)
    assert on_target(tracker.update(picture(HERE)), HERE)


@every_tracker
@pytest.mark.parametrize("box", [Box(60.3, 80.6, 47.5, 48.2), Box(-10, 80, 58, 48)])
def test_fractional_and_partly_outside_boxes_are_tracked(name, box):
    results = run(started(name, picture(box), box), [picture(box)] * 5)
    assert on_target(results[-1], box.clipped(*SIZE), 0.7)


@main_trackers
def test_a_second_start_leaves_nothing_of_the_first(name):
    images = [picture(HERE, box) for box in walk(8, THERE)]
    reused = started(name, images[0], HERE)
    run(reused, images)
    reused.init(images[0], THERE)
    results = run(reused, images)
    assert results == run(started(name, images[0], THERE), images)
    assert on_target(results[-1], walk(8, THERE)[-1])


@every_tracker
def test_a_still_scene_keeps_its_box(name):
    excuse(name, "csrt", "mil", "nanotrack")
    results = run(started(name, picture(HERE), HERE), [picture(HERE)] * 1000)
    assert all(r.status is Status.TRACKING for r in results)
    assert np.abs(np.subtract([r.box for r in results], HERE)).max() <= 1


@main_trackers
def test_a_change_of_resolution_rescales_the_box(name):
    tracker = started(name, picture(HERE), HERE)
    run(tracker, [picture(HERE)] * 5)
    doubled = picture(HERE).repeat(2, axis=0).repeat(2, axis=1)
    assert on_target(run(tracker, [doubled] * 5)[-1], HERE.scaled(2, 2), 0.8)


@main_trackers
def test_a_switch_to_grey_and_back_keeps_the_target(name):
    boxes = walk(45)
    images = [picture(box) for box in boxes]
    images[15:30] = [image.mean(axis=2).astype(np.uint8) for image in images[15:30]]
    results = run(started(name, images[0], HERE), images)
    assert on_target(results[29], boxes[29])
    assert on_target(results[44], boxes[44])


@main_trackers
def test_a_jolt_of_the_camera_is_followed(name):
    world = texture(5, 640, 240, 9)
    box = Box(200, 100, 24, 24)
    tracker = started(name, world[:, :320], box)
    run(tracker, [world[:, :320]] * 5)
    assert on_target(tracker.update(world[:, 80:400]), moved(box, -80))
