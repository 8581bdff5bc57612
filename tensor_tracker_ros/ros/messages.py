"""Conversions between ROS messages and the pipeline's values."""

from collections.abc import Iterator
from typing import Any

from builtin_interfaces.msg import Time
from cv_bridge import CvBridge
from geometry_msgs.msg import PoseStamped
from sensor_msgs.msg import Image, RegionOfInterest
from std_msgs.msg import Header

from ..geometry import Location, RangeSource
from ..pipeline.detector import Detection
from ..pipeline.frame import SECOND, Frame, Track
from ..trackers.box import Box
from ..trackers.image import Array

try:
    import vision_msgs.msg as vision
except ImportError:
    vision = None

_BRIDGE = CvBridge()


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


def pose_of(location: Location, stamp: Time, frame_id: str) -> PoseStamped | None:
    """The pose of a target, or None if it has no position."""
    if location.range_source == RangeSource.NONE:
        return None
    message = PoseStamped()
    message.header.stamp, message.header.frame_id = stamp, frame_id
    point, turn = message.pose.position, message.pose.orientation
    point.x, point.y, point.z = location.position
    turn.x, turn.y, turn.z, turn.w = location.orientation
    return message


def image_of(picture: Array, header: Header) -> Image:
    """A BGR array as a message."""
    # cv_bridge's named encodings fail on OpenCV 5.
    message = _BRIDGE.cv2_to_imgmsg(picture)
    message.header, message.encoding = header, "bgr8"
    return message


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
