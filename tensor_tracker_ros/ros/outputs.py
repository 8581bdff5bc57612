"""The topics on which tracks are published."""

from builtin_interfaces.msg import Time
from cv_bridge import CvBridge
from geometry_msgs.msg import PoseStamped
from rclpy.node import Node
from sensor_msgs.msg import Image, RegionOfInterest
from std_msgs.msg import Float32

from tensor_tracker_interfaces.msg import Track as TrackMessage
from tensor_tracker_interfaces.msg import TrackArray

from ..media.drawing import annotate
from ..pipeline.fields import time_fields, track_array_fields
from ..pipeline.frame import Report, Track
from .messages import detection_array, fill, roi_of, vision
from .pose import target_pose

RECORD_DEPTH = 100
"""For topics that are recorded, so that a burst of replayed frames loses nothing."""


class Outputs:
    """Reliable publishers, which suit subscribers of either kind."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._tracks = node.create_publisher(TrackArray, "~/tracks", RECORD_DEPTH)
        self._roi = node.create_publisher(RegionOfInterest, "~/roi", RECORD_DEPTH)
        self._confidence = node.create_publisher(Float32, "~/confidence", RECORD_DEPTH)
        # A pose that is sent again after a broken link would be stale.
        self._pose = node.create_publisher(PoseStamped, "~/target_pose", 1)
        self._annotated = node.create_publisher(Image, "~/annotated_image", 1)
        self._publishers = [self._tracks, self._roi, self._confidence, self._pose, self._annotated]
        self._detections = None
        if vision is None:
            node.get_logger().info("~/detections is off, because vision_msgs is not installed")
        else:
            self._detections = node.create_publisher(
                vision.Detection2DArray, "~/detections", RECORD_DEPTH
            )
            self._publishers.append(self._detections)
        self._bridge = CvBridge()
        # Publishing copies a message, and refilling one is several times cheaper than making one.
        self._array = TrackArray()
        self._spares: list[TrackMessage] = []
        self._had_primary = False

    def publish_tracks(self, report: Report) -> None:
        fields = track_array_fields(report)
        tracks = fields["tracks"]
        self._spares += (TrackMessage() for _ in range(len(tracks) - len(self._spares)))
        fields["tracks"] = self._spares[: len(tracks)]
        for message, values in zip(self._spares, tracks, strict=False):
            fill(message, values)
        fill(self._array, fields)
        self._tracks.publish(self._array)

    def publish_state(self, report: Report) -> None:
        """After `publish_tracks`: the topics that must also tell when a target is lost."""
        primary = _primary(report)
        if primary or self._had_primary:
            self._confidence.publish(Float32(data=float(primary.confidence) if primary else 0.0))
        self._had_primary = primary is not None and not primary.ended
        if self._detections is not None and self._detections.get_subscription_count():
            self._detections.publish(detection_array(self._array.header, report.tracks))

    def publish_sighting(self, report: Report, *, judged: bool) -> None:
        """Where the primary is in a new frame, if it is seen. Only a judged one gets a pose."""
        primary, frame = _primary(report), report.frame
        if primary is None or not primary.seen:
            return
        if judged and frame.time:
            stamp = Time(**time_fields(frame.time))
            if pose := target_pose(primary.location, stamp, report.position_frame):
                self._pose.publish(pose)
        if roi := roi_of(primary.box, *frame.size):
            self._roi.publish(roi)

    def publish_picture(self, report: Report) -> None:
        """After `publish_tracks`: the frame with its tracks drawn, if anyone is watching."""
        if self._annotated.get_subscription_count():
            message = self._bridge.cv2_to_imgmsg(annotate(report.frame.image, report.tracks))
            message.header, message.encoding = self._array.header, "bgr8"
            self._annotated.publish(message)

    def close(self) -> None:
        for publisher in self._publishers:
            self._node.destroy_publisher(publisher)


def _primary(report: Report) -> Track | None:
    return next((track for track in report.tracks if track.primary), None)
