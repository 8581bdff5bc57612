"""The inputs of geometry: CameraInfo, depth and tf2."""

from collections import deque
from time import monotonic, sleep
from typing import Any

from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image

from ..geometry import CameraPose, GeometryConfig
from ..media.encodings import decode_depth
from ..pipeline.config import InputConfig
from ..pipeline.frame import SECOND, Frame
from ..pipeline.targets import Targets
from .messages import nanoseconds
from .subscription import MatchedSubscription
from .transforms import Transforms

SAME_MOMENT = 0.01 * SECOND
"""Stamps this close belong to one exposure."""
FLOWING = 0.5 * SECOND
"""Depth that trails an image by more than this has stopped, and is not waited for."""
BURST = 2 * SECOND
"""In a replay, depth that leads an image by less than this is early, and not from before a loop."""
LIVE_DEPTHS = 5


class Ranging:
    """Keeps the targets' locator supplied. Raises ValueError if it needs tf2 and has none."""

    def __init__(self, node: Node, targets: Targets) -> None:
        self._node, self._targets = node, targets
        self._info: CameraInfo | None = None
        self._depth: MatchedSubscription | None = None
        self._depths: deque[tuple[int, Any]] = deque()
        self._depth_time = 0
        self._depth_fault = ""
        self._transforms: Transforms | None = None
        self.configure()
        self._camera_info = MatchedSubscription(
            node, [CameraInfo], "camera_info", self._on_info, 1, latched=True
        )

    @property
    def subscriptions(self) -> list[MatchedSubscription]:
        return [self._camera_info, *([self._depth] if self._depth else [])]

    @property
    def problem(self) -> str:
        """Why the latest frame left a seen target without the range that was asked for."""
        problem = self._targets.locator.problem
        cause = self._depth_fault or (self._transforms.problem if self._transforms else "")
        return f"{problem} ({cause})" if problem and cause else problem

    def configure(self) -> None:
        """Follow a change of the targets' settings."""
        settings = self._targets.settings
        geometry, inputs = settings[GeometryConfig], settings[InputConfig]
        self._close_optional()
        if geometry.fixed_frame:
            self._transforms = Transforms(self._node, geometry)
        if geometry.range_source == "depth":
            limit = inputs.queue_size if inputs.frame_mode == "every" else LIVE_DEPTHS
            self._depths = deque(maxlen=limit)
            self._depth = MatchedSubscription(self._node, [Image], "depth", self._on_depth, limit)
        if self._info is not None:
            self._on_info(self._info)

    def prepare(self, frame: Frame, *, backlog: bool) -> CameraPose | None:
        """Gather what is needed to locate targets in this frame, and give the camera's pose."""
        if self._info is None and self._camera_info.publishers:
            for info in self._camera_info.waiting():
                self._on_info(info)
        if self._depth is not None:
            self._await_depth(self._depth, frame.time, backlog)
            self._feed_depths(frame.time, backlog)
        if self._transforms is None or not any(target.seen for target in self._targets):
            return None
        return self._transforms.camera_pose(frame.frame_id, frame.stamp)

    def close(self) -> None:
        self._close_optional()
        self._camera_info.close()

    def _close_optional(self) -> None:
        if self._depth is not None:
            self._depth.close()
        if self._transforms is not None:
            self._transforms.close()
        self._depth, self._transforms, self._depth_fault = None, None, ""

    def _on_info(self, info: CameraInfo) -> None:
        self._info = info
        self._targets.locator.set_camera(info)

    def _on_depth(self, message: Image) -> None:
        time = nanoseconds(message.header.stamp) or self._node.get_clock().now().nanoseconds
        self._depth_time = time
        self._depths.append((time, message))

    def _await_depth(self, depth: MatchedSubscription, time: int, backlog: bool) -> None:
        """Cameras publish colour and depth one after the other, in either order."""
        deadline = monotonic() + self._targets.settings[InputConfig].depth_wait
        while True:
            for message in depth.waiting():
                self._on_depth(message)
            lead = time - self._depth_time
            looped = lead < -FLOWING and not self._early(-lead, backlog)
            due = SAME_MOMENT < lead < FLOWING or looped or not self._depth_time
            if not (due and self._targets.ids and monotonic() < deadline):
                return
            sleep(0.0005)

    def _early(self, ahead: int, backlog: bool) -> bool:
        """Depth this far ahead is for a frame that is queued, or in a replay still on its way."""
        replay = self._targets.settings[InputConfig].frame_mode == "every"
        return backlog or (replay and ahead < BURST)

    def _feed_depths(self, time: int, backlog: bool) -> None:
        horizon = time + self._targets.locator.config.depth_tolerance * SECOND
        while self._depths:
            stamp = self._depths[0][0]
            if stamp > horizon and self._early(stamp - time, backlog):
                return
            _, message = self._depths.popleft()
            try:
                values = decode_depth(message)
            except ValueError as error:
                self._depth_fault = f"malformed depth: {error}"
                continue
            self._depth_fault = ""
            self._targets.locator.add_depth(values, stamp / SECOND, message.header.frame_id)
