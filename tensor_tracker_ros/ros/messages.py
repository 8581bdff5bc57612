"""Conversions between ROS messages and the pipeline's values."""

from collections.abc import Iterator
from typing import Any

from builtin_interfaces.msg import Time
from sensor_msgs.msg import RegionOfInterest
from std_msgs.msg import Header

from ..pipeline.detector import Detection
from ..pipeline.frame import SECOND, Frame, Track
from ..trackers.box import Box

try:
    import vision_msgs.msg as vision
except ImportError:
    vision = None


def nanoseconds(stamp: Any) -> int:
    return stamp.sec * SECOND + stamp.nanosec


def stamp_of(nanoseconds: int) -> Time:
    return Time(sec=nanoseconds // SECOND, nanosec=nanoseconds % SECOND)


def header_of(frame: Frame) -> Header:
    return Header(stamp=stamp_of(frame.stamp), frame_id=frame.frame_id)


def box_of(roi: RegionOfInterest) -> Box:
    return Box(float(roi.x_offset), float(roi.y_offset), float(roi.width), float(roi.height))


def roi_of(box: Box, width: int, height: int) -> RegionOfInterest | None:
    """The whole pixels of a box that are in the image, if any: a zero size means the full image."""
    inside = box.clipped(width, height)
    left, top = round(inside.x), round(inside.y)
    right = min(round(inside.x + inside.width), width)
    bottom = min(round(inside.y + inside.height), height)
    if right <= left or bottom <= top:
        return None
    return RegionOfInterest(x_offset=left, y_offset=top, width=right - left, height=bottom - top)


def detection_array(header: Header, tracks: list[Track]) -> Any:
    """The targets now seen, as a Detection2DArray."""
    array = vision.Detection2DArray(header=header)
    for track in tracks:
        if track.seen:
            result = vision.ObjectHypothesisWithPose()
            result.hypothesis.class_id, result.hypothesis.score = track.id, float(track.confidence)
            detection = vision.Detection2D(header=header, id=track.id, results=[result])
            bbox = detection.bbox
            bbox.center.position.x, bbox.center.position.y = map(float, track.box.centre)
            bbox.size_x, bbox.size_y = float(track.box.width), float(track.box.height)
            array.detections.append(detection)
    return array


def detections_in(array: Any) -> Iterator[Detection]:
    """Each box of a Detection2DArray under its likeliest class."""
    for detection in array.detections:
        if detection.results:
            best = max((result.hypothesis for result in detection.results), key=lambda h: h.score)
            bbox, centre = detection.bbox, detection.bbox.center.position
            box = Box.around(centre.x, centre.y, bbox.size_x, bbox.size_y)
            yield Detection(box, best.class_id, best.score)
