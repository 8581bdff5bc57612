"""Topics that start targets: an operator's clicks and a detector's boxes."""

import math
from time import monotonic
from typing import Any

from geometry_msgs.msg import Point, PointStamped
from rclpy.exceptions import InvalidTopicNameException
from rclpy.node import Node
from rclpy.validate_topic_name import validate_topic_name

from ..pipeline.config import StartConfig, TargetsConfig
from ..pipeline.detector import DetectorStarts
from ..pipeline.starts import Request, Starts
from ..pipeline.targets import Targets
from ..trackers.box import Box
from .messages import detections_in, nanoseconds, vision
from .subscription import MatchedSubscription

CLICK_PATIENCE = 10.0
"""Seconds after which a lone click is forgotten, so that a stray one pairs with nothing."""


def check_triggers(config: StartConfig) -> None:
    """Raise ValueError if a configured topic cannot be subscribed to."""
    for name in ("click_topic", "detector_topic"):
        if topic := getattr(config, name):
            try:
                validate_topic_name(topic)
            except InvalidTopicNameException as error:
                raise ValueError(f"{name} is not a topic name: {error}") from None
    if config.detector_topic and vision is None:
        raise ValueError("detector_topic needs vision_msgs, which is not installed")


class Triggers:
    """Subscribes only to the topics that are configured."""

    def __init__(self, node: Node, targets: Targets, starts: Starts) -> None:
        self._node, self._targets, self._starts = node, targets, starts
        self._detector = DetectorStarts(targets, starts)
        self._corner, self._corner_time = Point(), -math.inf
        self.subscriptions: list[MatchedSubscription] = []
        self.configure()

    def configure(self) -> None:
        self.close()
        config = self._targets.settings[StartConfig]
        if topic := config.click_topic:
            from_rqt = topic.endswith("_mouse_left")
            types = [Point, PointStamped] if from_rqt else [PointStamped, Point]
            self.subscriptions.append(
                MatchedSubscription(self._node, types, topic, self._on_click, 10)
            )
        if topic := config.detector_topic:
            types = [vision.Detection2DArray]
            self.subscriptions.append(
                MatchedSubscription(self._node, types, topic, self._on_detections, 1)
            )

    def close(self) -> None:
        while self.subscriptions:
            self.subscriptions.pop().close()

    def _on_click(self, message: Point | PointStamped) -> None:
        point, corner = getattr(message, "point", message), self._corner
        logger = self._node.get_logger()
        if monotonic() - self._corner_time > CLICK_PATIENCE:
            self._corner, self._corner_time = point, monotonic()
            logger.info(f"first corner at ({point.x:g}, {point.y:g}): click the opposite one")
            return
        self._corner_time = -math.inf
        width, height = abs(point.x - corner.x), abs(point.y - corner.y)
        box = Box(min(point.x, corner.x), min(point.y, corner.y), width, height)
        primary_id = self._targets.settings[TargetsConfig].primary_id
        try:
            logger.info(self._starts.request(Request(box, primary_id)))
        except ValueError as error:
            logger.warning(f"the clicks started nothing: {error}")

    def _on_detections(self, array: Any) -> None:
        for refusal in self._detector.offer(detections_in(array), nanoseconds(array.header.stamp)):
            self._node.get_logger().warning(
                f"a detection started nothing: {refusal}", throttle_duration_sec=5.0
            )
