"""The `play_bag` executable: one camera of a bag, and tf, played to the node on this machine.

Nothing else in the bag is published, since a robot's bag often holds `cmd_vel`.
"""

import argparse
import importlib
import sys
import time
from pathlib import Path
from typing import Any

from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.time import Time
from rclpy.utilities import remove_ros_args
from rosgraph_msgs.msg import Clock

from tensor_tracker_interfaces.msg import TrackArray

from ..media.bag import Bag, CameraTopics, camera_topics
from .client import loopback_node, run, spin_until

AHEAD = 8
"""The most frames sent and not yet answered. A slow tracker slows the replay, and loses nothing."""
PATIENCE = 5.0
"""Seconds to wait for an answer, which a malformed or repeated frame never gets."""


def _outputs(bag: Bag, topics: CameraTopics) -> dict[str, str]:
    """For each topic that is played, the name on which the node expects it."""
    compressed = bag.topics[topics.image].type.endswith("CompressedImage")
    names = (
        "image/compressed" if compressed else "image",
        "camera_info",
        "depth",
        "/tf",
        "/tf_static",
    )
    return {topic: name for topic, name in zip(topics, names, strict=True) if topic}


class Player:
    """Publishes messages as recorded, at their own pace or the tracker's if that is slower."""

    def __init__(self, node: Node, bag: Bag, topics: CameraTopics, clock: bool) -> None:
        self._node, self._bag = node, bag
        self._image = topics.image
        self._publishers: dict[str, Any] = {}
        for topic, name in _outputs(bag, topics).items():
            self._advertise(topic, name)
        self._clock = node.create_publisher(Clock, "/clock", 1) if clock else None
        self._unanswered = 0
        self._tracks = node.create_subscription(TrackArray, "tracks", self._on_tracks, 100)

    def wait_for_tracker(self) -> None:
        """A viewer's subscription is not enough: the first frame is the one the ROI is drawn on."""
        node, images = self._node, self._publishers[self._image]
        node.get_logger().info(f"waiting for the tracker to subscribe to {images.topic_name}")

        def subscribed() -> bool:
            readers = node.get_subscriptions_info_by_topic(images.topic_name)
            trackers = node.get_publishers_info_by_topic(self._tracks.topic_name)
            both = _nodes(readers) & _nodes(trackers)
            return bool(both) and images.get_subscription_count() > 0

        spin_until(node, subscribed)

    def play(self, rate: float) -> int:
        """Play the bag once, and count its frames."""
        frames, due, last = 0, time.monotonic(), None
        for message in self._bag.messages(self._publishers):
            gap = 0 if last is None else max(message.time - last, 0)
            due, last = max(due + gap / 1e9 / rate, time.monotonic() - 0.1), message.time
            spin_until(self._node, lambda: False, due - time.monotonic())
            if message.topic == self._image:
                self._await_answers(AHEAD - 1)
                self._unanswered += 1
                frames += 1
            if self._clock is not None:
                self._clock.publish(Clock(clock=Time(nanoseconds=message.time).to_msg()))
            self._publishers[message.topic].publish(bytes(message.data))
        self._await_answers(0)
        return frames

    def _advertise(self, topic: str, name: str) -> None:
        package, _, kind = self._bag.topics[topic].type.split("/")
        try:
            message_type = getattr(importlib.import_module(f"{package}.msg"), kind)
        except ModuleNotFoundError:
            self._node.get_logger().warning(f"{topic} is left out: {package} is not installed")
            return
        qos = QoSProfile(depth=2 * AHEAD if kind.endswith("Image") else 100)
        if name == "/tf_static":
            qos.durability = DurabilityPolicy.TRANSIENT_LOCAL
        self._publishers[topic] = self._node.create_publisher(message_type, name, qos)

    def _on_tracks(self, _: TrackArray) -> None:
        self._unanswered = max(self._unanswered - 1, 0)

    def _await_answers(self, allowed: int) -> None:
        while self._unanswered > allowed:
            if not self._await_answer():
                self._unanswered = 0

    def _await_answer(self) -> bool:
        before = self._unanswered
        return spin_until(self._node, lambda: self._unanswered < before, PATIENCE)


def _nodes(endpoints: list[Any]) -> set[tuple[str, str]]:
    """Leaves out endpoints whose node is not known yet, which all bear one placeholder name."""
    return {(e.node_namespace, e.node_name) for e in endpoints if "_UNKNOWN_" not in e.node_name}


def _play(options: argparse.Namespace) -> None:
    if not options.rate > 0:
        raise ValueError(f"--rate must be above 0, not {options.rate}")
    with Bag(options.bag.expanduser()) as bag, loopback_node("bag_player") as node:
        topics = camera_topics(bag, options.image, options.camera_info, options.depth)
        player = Player(node, bag, topics, options.clock)
        player.wait_for_tracker()
        node.get_logger().info(f"playing {', '.join(filter(None, topics))}")
        while (frames := player.play(options.rate)) and options.loop:
            pass
        for problem in bag.problems:
            node.get_logger().warning(problem)
        node.get_logger().info(f"played {frames} frames")


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="play_bag",
        description=__doc__,
        epilog="Remap image, camera_info, depth and tracks to the tracker's topics.",
    )
    parser.add_argument("bag", type=Path, help="a ROS 1 or ROS 2 bag")
    parser.add_argument("--image", default="", help="its image topic, if it has several")
    parser.add_argument("--camera-info", default="", help="by default, the one beside the image")
    parser.add_argument("--depth", default="", help="its aligned depth topic")
    parser.add_argument("--rate", type=float, default=1.0, help="speed, as a multiple of real time")
    parser.add_argument("--loop", action="store_true", help="start again at the end")
    parser.add_argument("--clock", action="store_true", help="publish the bag's time on /clock")
    options = parser.parse_args(remove_ros_args()[1:])
    return run(parser.prog, lambda: _play(options))


if __name__ == "__main__":
    sys.exit(main())
