"""The topics on which tracks are published."""

from geometry_msgs.msg import PoseStamped
from rclpy.node import Node
from rclpy.publisher import Publisher, PublisherEventCallbacks
from sensor_msgs.msg import Image, RegionOfInterest
from std_msgs.msg import Float32

from tensor_tracker_interfaces.msg import TrackArray

from ..media.drawing import annotate
from ..pipeline.frame import Report, Track
from ..pipeline.wire import packed_tracks
from .messages import detection_array, header_of, image_of, pose_of, roi_of, stamp_of, vision

RECORD_DEPTH = 100
"""For topics that are recorded, so that a burst of replayed frames loses nothing."""


class Outputs:
    """Reliable publishers, which suit subscribers of either kind."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._tracks = _advertise(node, TrackArray, "~/tracks", RECORD_DEPTH)
        self._roi = _advertise(node, RegionOfInterest, "~/roi", RECORD_DEPTH)
        self._confidence = _advertise(node, Float32, "~/confidence", RECORD_DEPTH)
        # A pose that is sent again after a broken link would be stale.
        self._pose = _advertise(node, PoseStamped, "~/target_pose", 1)
        self._annotated = _advertise(node, Image, "~/annotated_image", 1)
        self._publishers = [self._tracks, self._roi, self._confidence, self._pose, self._annotated]
        self._detections = None
        if vision is None:
            node.get_logger().info("~/detections is off, because vision_msgs is not installed")
        else:
            self._detections = _advertise(
                node, vision.Detection2DArray, "~/detections", RECORD_DEPTH
            )
            self._publishers.append(self._detections)
        self._had_primary = False

    @property
    def watched(self) -> bool:
        """Whether anyone subscribes to the picture."""
        return self._annotated.get_subscription_count() > 0

    def publish_tracks(self, report: Report) -> None:
        self._tracks.publish(packed_tracks(report))

    def publish_state(self, report: Report) -> None:
        """The topics that must also tell when a target is lost."""
        primary = _primary(report)
        if primary or self._had_primary:
            self._confidence.publish(Float32(data=float(primary.confidence) if primary else 0.0))
        self._had_primary = primary is not None and not primary.ended
        if self._detections is not None and self._detections.get_subscription_count():
            self._detections.publish(detection_array(header_of(report.frame), report.tracks))

    def publish_sighting(self, report: Report, *, judged: bool) -> None:
        """Where the primary is in a new frame, if it is seen. Only a judged one gets a pose."""
        primary, frame = _primary(report), report.frame
        if primary is None or not primary.seen:
            return
        pose = pose_of(primary.location, stamp_of(frame.time), report.position_frame)
        if pose and judged and frame.time:
            self._pose.publish(pose)
        if roi := roi_of(primary.box, *frame.size):
            self._roi.publish(roi)

    def publish_picture(self, report: Report) -> None:
        picture = annotate(report.frame.image, report.tracks)
        self._annotated.publish(image_of(picture, header_of(report.frame)))

    def close(self) -> None:
        for publisher in self._publishers:
            self._node.destroy_publisher(publisher)


def _advertise(node: Node, message_type: type, topic: str, depth: int) -> Publisher:
    # The executor would poll the default event handlers at every turn.
    events = PublisherEventCallbacks(use_default_callbacks=False)
    return node.create_publisher(message_type, topic, depth, event_callbacks=events)


def _primary(report: Report) -> Track | None:
    return next((track for track in report.tracks if track.primary), None)
