"""Starting and stopping, and what is published in between."""

import numpy as np
import pytest
from sensor_msgs.msg import Image, RegionOfInterest
from std_msgs.msg import Float32

from tensor_tracker_ros import Box, Status
from tensor_tracker_ros.trackers.catalogue import DEFAULT_TRACKER

from ..pipeline.scenes import HERE, THERE, moved, picture, walk
from .harness import SECOND, box_of, nanoseconds, only

BOTH = picture(HERE, THERE)


def test_every_output_describes_the_primary(node):
    rois, confidences = node.listen(RegionOfInterest, "~/roi"), node.listen(Float32, "~/confidence")
    pictures = node.listen(Image, "~/annotated_image")
    assert node.step(BOTH).tracks == []
    node.start(THERE, "other", "ct")
    reply = node.start(HERE)
    assert (reply.success, reply.id) == (True, "target")
    array = node.step(BOTH)
    other, track = array.tracks
    assert (array.image_width, array.image_height, array.header.frame_id) == (320, 240, "camera")
    assert (other.id, other.tracker, other.primary) == ("other", "ct", False)
    assert (track.tracker, track.primary, track.status) == (DEFAULT_TRACKER, True, track.TRACKING)
    assert (track.last_seen, track.has_bearing) == (array.header.stamp, False)
    node.wait(lambda: rois and confidences and pictures and pictures[-1].header == array.header)
    roi = only(rois)
    assert (roi.x_offset, roi.y_offset, roi.width, roi.height) == pytest.approx(
        box_of(track), abs=1
    )
    assert only(confidences).data == pytest.approx(track.confidence)
    drawn = np.frombuffer(pictures[-1].data, np.uint8).reshape(BOTH.shape)
    assert pictures[-1].encoding == "bgr8"
    assert 0 < np.mean(drawn != BOTH) < 0.3


def test_a_stop_is_published_and_the_role_of_primary_does_not_pass(node):
    rois, confidences = node.listen(RegionOfInterest, "~/roi"), node.listen(Float32, "~/confidence")
    node.step(BOTH)
    node.start(HERE), node.start(THERE, "other")
    refusal = node.stop("taget")
    assert not refusal.success
    assert "'other', 'target'" in refusal.message
    assert node.stop("target").success
    stopped, other = node.wait(lambda: node.tracks[-1].tracks)
    assert (stopped.status, stopped.confidence, stopped.ended) == (Status.LOST, 0, True)
    assert (other.status, other.ended) == (Status.TRACKING, False)
    assert not only(node.step(BOTH).tracks).primary
    assert node.stop().success
    assert node.step(BOTH).tracks == []
    assert (rois, [message.data for message in node.wait(lambda: confidences)]) == ([], [0])


def test_an_roi_before_the_first_frame_waits_for_it(node):
    assert not node.start((0, 0, 2, 2)).success
    assert not node.start(HERE, tracker="nanotrack").success
    reply = node.start(HERE)
    assert reply.success
    assert "waits up to 5 s" in reply.message
    assert box_of(only(node.step(BOTH).tracks)) == HERE


@pytest.mark.full
def test_an_roi_waits_no_longer_than_five_seconds(node):
    node.start(HERE, "impatient")
    node.wait(lambda: "'impatient' did not start" in node.log)
    assert node.step(BOTH).tracks == []


def test_a_bad_start_is_refused_with_the_reason_and_disturbs_nothing(node):
    node.step(BOTH)
    node.start(HERE)
    for request, reason in [
        ({"box": (0, 0, 0, 0)}, "minimum of 4x4"),
        ({"box": (9, 9, 1, 1)}, "minimum of 4x4"),
        ({"box": (9, 9, 3, 3)}, "minimum of 4x4"),
        ({"box": (320, 0, 40, 40)}, "outside the 320x240 image"),
        ({"box": (2**32 - 1,) * 4}, "outside the 320x240 image"),
        ({"box": THERE, "tracker": "ssi"}, "unknown tracker 'ssi'"),
        ({"box": THERE, "tracker": "nanotrack"}, "Nano"),
        ({"box": THERE, "id": "x" * 201}, "at most 200"),
        ({"box": THERE, "stamp": node.stamp - SECOND}, "older than the buffer"),
        ({"box": THERE, "stamp": node.stamp + 60 * SECOND}, "after the newest frame"),
    ]:
        reply = node.start(**request)
        assert not reply.success
        assert reason.lower() in reply.message.lower()
    track = only(node.step(BOTH).tracks)
    assert track.status == Status.TRACKING
    assert box_of(track).iou(HERE) > 0.8


def test_a_box_partly_outside_is_clipped_and_the_reply_says_so(node):
    edge = Box(290, 100, 48, 48)
    rois = node.listen(RegionOfInterest, "~/roi")
    node.step(picture(edge))
    assert "clipped to the image: (290, 100, 30, 48)" in node.start(edge).message
    tracks = node.follow(picture(box) for box in walk(4, edge, (1, 1)))
    assert all(track.status == Status.TRACKING for track in tracks)
    node.wait(lambda: len(rois) == 4)
    assert all(roi.x_offset + roi.width <= 320 for roi in rois)


def test_a_second_start_leaves_nothing_of_the_first(node):
    def boxes_after_a_start():
        node.step(BOTH, stamp=2000 * SECOND)
        node.start(THERE)
        return [box_of(t) for t in node.follow(picture(HERE, box) for box in walk(6, THERE))]

    fresh = boxes_after_a_start()
    node.start(HERE)
    node.follow([BOTH] * 5)
    assert boxes_after_a_start() == fresh
    assert fresh[-1].iou(walk(6, THERE)[-1]) > 0.7


def test_targets_are_limited_and_each_follows_its_own(node):
    assert node.set(max_targets=2).successful
    node.step(BOTH)
    node.start(HERE, "a"), node.start(THERE, "b", "wmil_fct")
    assert "max_targets is 2" in node.start(HERE, "c").message
    assert node.start(HERE, "a").success
    for step in range(8):
        truth = {"a": moved(HERE, 3 * step), "b": moved(THERE, -3 * step)}
        tracks = node.step(picture(*truth.values())).tracks
    assert {t.id for t in tracks if box_of(t).iou(truth[t.id]) > 0.7} == {"a", "b"}


@pytest.mark.parametrize("mode", ["newest", "every"])
def test_a_stamped_roi_starts_on_its_frame_and_catches_up(node, mode):
    node.reset(frame_mode=mode).connect()
    path = walk(20, step=(4, 2))
    node.step(picture(HERE))
    first = node.stamp
    node.start(HERE, "timely")
    node.follow(map(picture, path[1:]))
    assert "catching up on 19 frames" in node.start(HERE, "late", stamp=first).message
    timely, late = node.wait(lambda: (t := node.step(picture(path[-1])).tracks)[1:] and t)
    assert box_of(late).iou(path[-1]) > 0.7
    if mode == "every":
        assert box_of(late) == box_of(timely)


def test_the_buffer_is_bounded_in_bytes(node):
    assert node.set(buffer_megabytes=1).successful
    stamps = [nanoseconds(node.step(BOTH).header.stamp) for _ in range(6)]
    assert "older than the buffer" in node.start(HERE, stamp=stamps[1]).message
    assert node.start(HERE, stamp=stamps[2]).success
