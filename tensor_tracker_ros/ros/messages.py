"""Conversions between ROS messages and the pipeline's values."""

from collections.abc import Iterator
from typing import Any

from sensor_msgs.msg import RegionOfInterest

from ..pipeline.detector import Detection
from ..pipeline.fields import Fields
from ..pipeline.frame import SECOND, Track
from ..trackers.box import Box

try:
    import vision_msgs.msg as vision
except ImportError:
    vision = None


def nanoseconds(stamp: Any) -> int:
    return stamp.sec * SECOND + stamp.nanosec


def fill(message: Any, fields: Fields) -> None:
    """Set a message's fields in place."""
    for name, value in fields.items():
        if type(value) is dict:
            fill(getattr(message, name), value)
        else:
            setattr(message, name, value)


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


def detection_array(header: Any, tracks: list[Track]) -> Any:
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
