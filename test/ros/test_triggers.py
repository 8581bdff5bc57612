"""Starts by click and by detector, and the detections that go out."""

import math

import pytest
from geometry_msgs.msg import Point, PointStamped

from tensor_tracker_ros import Box, Status

from ..pipeline.scenes import HERE, THERE, picture, walk
from .harness import box_of, only, set_stamp

BOTH = picture(HERE, THERE)


@pytest.fixture
def vision():
    return pytest.importorskip("vision_msgs.msg", reason="vision_msgs is not installed")


def test_no_trigger_listens_by_default(node):
    graph = node.ros.node.get_subscriber_names_and_types_by_node
    expected = {node.resolve("image"), node.resolve("camera_info")}
    node.wait(lambda: {topic for topic, _ in graph("tensor_tracker", node.namespace)} == expected)


@pytest.mark.parametrize(
    ("topic", "kind"), [("view_mouse_left", Point), ("click", PointStamped), ("plain", Point)]
)
def test_two_clicks_start_the_primary(node, topic, kind):
    assert node.set(click_topic=topic, primary_id="leader").successful
    clicks, box = node.publisher(kind, topic), Box(60.5, 80.25, 47.0, 47.5)
    node.step(BOTH)
    logged = len(node.log)
    for x, y in ((math.nan, 0.0), (5.0, 5.0), (107.5, 80.25), (60.5, 127.75)):
        point = Point(x=x, y=y)
        clicks.publish(point if kind is Point else PointStamped(point=point))
    node.wait(lambda: "tracking 'leader'" in node.log[logged:])
    assert "not NaN" in node.log[logged:]
    track = only(node.step(BOTH).tracks)
    assert (track.primary, track.status) == (True, Status.TRACKING)
    assert box_of(track).iou(box) > 0.8


def test_seen_targets_go_out_as_detections(node, vision):
    arrays = node.listen(vision.Detection2DArray, "~/detections")
    node.start(HERE)
    tracks = node.step(BOTH)
    node.stop()
    seen, stopped = node.wait(lambda: arrays[1:] and arrays)
    detection = only(seen.detections)
    bbox, centre = detection.bbox, detection.bbox.center.position
    assert seen.header == detection.header == tracks.header
    assert Box.around(centre.x, centre.y, bbox.size_x, bbox.size_y) == HERE
    assert (detection.id, only(detection.results).hypothesis.score) == ("target", 1.0)
    assert stopped.detections == []


def test_a_late_detector_starts_only_new_wanted_boxes(node, vision):
    def detection(box, class_id, score):
        result = vision.ObjectHypothesisWithPose()
        result.hypothesis.class_id, result.hypothesis.score = class_id, score
        message = vision.Detection2D(results=[result])
        message.bbox.center.position.x, message.bbox.center.position.y = box.centre
        message.bbox.size_x, message.bbox.size_y = float(box.width), float(box.height)
        return message

    assert node.set(detector_topic="objects", detector_classes=["person"]).successful
    detector = node.publisher(vision.Detection2DArray, "objects")
    array = vision.Detection2DArray()
    array.detections = [
        vision.Detection2D(),
        detection(HERE, "person", 0.9),
        detection(THERE, "person", 0.2),
        detection(THERE, "car", 0.9),
    ]
    path = walk(15, step=(4, 0))
    node.step(BOTH)
    set_stamp(array.header.stamp, node.stamp)
    for box in path:
        node.step(picture(box, THERE))
    for _ in range(3):
        detector.publish(array)
        track = only(node.wait(lambda: node.step(picture(path[-1], THERE)).tracks))
        assert (track.id, track.primary) == ("person_1", False)
    assert box_of(track).iou(path[-1]) > 0.7
