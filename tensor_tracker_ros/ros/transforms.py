"""The camera's pose from tf2."""

import threading
import time
from contextlib import suppress
from typing import Any

from rclpy.executors import ExternalShutdownException, SingleThreadedExecutor
from rclpy.node import Node
from rclpy.time import Time

from ..geometry import CameraPose, GeometryConfig
from ..pipeline.frame import SECOND

WORTH_WAITING = 0.25
"""Seconds by which tf2 may trail an image and still be expected to catch up."""


class Transforms:
    """Finds the camera in the fixed frame at an image's own stamp, never at the latest one.

    It listens on a node and a thread of its own, so that a frame can wait for a transform that is
    still on its way.
    """

    def __init__(self, node: Node, config: GeometryConfig) -> None:
        try:
            import tf2_ros
        except ImportError:
            raise ValueError(
                f"fixed_frame is {config.fixed_frame!r}, which needs tf2_ros, and that is not "
                "installed. Leave fixed_frame empty for positions in the image's frame."
            ) from None
        self.problem = ""
        """Why the latest lookup failed."""
        self._config = config
        self._failure = tf2_ros.TransformException
        self._buffer = tf2_ros.Buffer()
        self._latest = 0
        name = f"{node.get_name()}_tf"
        self._node = Node(
            name,
            context=node.context,
            namespace=node.get_namespace(),
            cli_args=["--ros-args", "-r", f"__node:={name}"],  # Overrides the process's own name.
            enable_rosout=False,
            start_parameter_services=False,
        )
        self._listener = tf2_ros.TransformListener(self._buffer, self._node)
        self._executor = SingleThreadedExecutor(context=node.context)
        self._executor.add_node(self._node)
        self._closing = False
        self._nudge = self._node.create_guard_condition(lambda: None)
        self._thread = threading.Thread(target=self._listen, name=name, daemon=True)
        self._thread.start()

    def camera_pose(self, frame_id: str, stamp: int) -> CameraPose | None:
        """The pose of an image's frame at its stamp, or None with the reason in `problem`."""
        if stamp < self._latest - SECOND:
            self._buffer.clear()  # A bag has looped, and tf2 would refuse its old transforms.
        self._latest = stamp
        if stamp <= 0:
            self.problem = "the image has no stamp, and tf2 would answer with any old transform"
            return None
        try:
            transform = self._look_up(frame_id, Time(nanoseconds=stamp)).transform
        except self._failure as error:
            self.problem = f"tf2: {error}"
            return None
        self.problem = ""
        shift, turn = transform.translation, transform.rotation
        return CameraPose((shift.x, shift.y, shift.z), (turn.x, turn.y, turn.z, turn.w))

    def close(self) -> None:
        self._closing = True
        self._nudge.trigger()
        self._thread.join()
        self._executor.shutdown()
        self._node.destroy_node()

    def _look_up(self, frame_id: str, when: Time) -> Any:
        frames = self._config.fixed_frame, frame_id.lstrip("/")
        newest = Time.from_msg(self._buffer.lookup_transform(*frames, Time()).header.stamp)
        if 0 < when.nanoseconds - newest.nanoseconds < WORTH_WAITING * SECOND:
            # tf2's own timeout polls every 20 ms, which is most of a frame.
            deadline = time.monotonic() + self._config.transform_wait
            while not self._buffer.can_transform(*frames, when) and time.monotonic() < deadline:
                time.sleep(0.001)
        return self._buffer.lookup_transform(*frames, when)

    def _listen(self) -> None:
        with suppress(ExternalShutdownException):
            while not self._closing and self._node.context.ok():
                self._executor.spin_once()
