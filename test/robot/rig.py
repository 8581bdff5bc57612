"""The rendered camera of the hall, wired to a real node."""

import numpy as np

from ..ros.harness import PERIOD, image_message
from . import world

# isort: split
from geometry_msgs.msg import PoseStamped
from rclpy.duration import Duration
from sensor_msgs.msg import CameraInfo, Image

from tensor_tracker_ros.ros.messages import nanoseconds

STILL = (0.0, 0.0, 0.0)


def calibration():
    focal, x, y = world.FOCAL, world.WIDTH / 2 - 0.5, world.HEIGHT / 2 - 0.5
    return CameraInfo(
        width=world.WIDTH,
        height=world.HEIGHT,
        distortion_model="plumb_bob",
        k=[focal, 0.0, x, 0.0, focal, y, 0.0, 0.0, 1.0],
    )


def in_millimetres(depth):
    return np.nan_to_num(depth * 1000).round().astype(np.uint16)


def xyz(point):
    return point.x, point.y, point.z


class Rig:
    """Works in lock-step with the node, so that a busy machine changes nothing."""

    def __init__(self, node, **parameters):
        result = node.set(depth_wait=0.2, **parameters)
        assert result.successful, result.reason
        self.node = node.connect()
        self.poses = node.listen(PoseStamped, "~/target_pose")
        self._depth = None
        if parameters["range_source"] == "depth":
            self._depth = node.publisher(Image, "depth")
        self._info = node.publisher(CameraInfo, "camera_info")

    def start(self, person):
        """Start the primary target on someone before a robot at the origin."""
        self._info.publish(calibration())
        self._info.wait_for_all_acked(Duration(seconds=10))
        self.step(*world.render(STILL, person))
        reply = self.node.start(world.person_box(STILL, person))
        assert reply.success, reply.message

    def step(self, image, depth):
        """The primary's track for the next frame, if any, and the pose published with it."""
        stamp = self.node.stamp + PERIOD
        self._info.publish(calibration())
        if self._depth is not None and depth is not None:
            encoding = "16UC1" if depth.dtype == np.uint16 else "32FC1"
            self._depth.publish(image_message(depth, stamp, encoding))
        track = next((t for t in self.node.step(image, stamp).tracks if t.primary), None)
        if track is None or not track.range_source:
            return track, None
        self.node.wait(lambda: self.pose_stamps()[-1:] == [stamp], "the target's pose")
        return track, self.poses[-1]

    def pose_stamps(self):
        return [nanoseconds(pose.header.stamp) for pose in self.poses]

    def ranged_stamps(self):
        """The stamps of the frames in which the primary was both seen and ranged."""
        return [
            nanoseconds(array.header.stamp)
            for array in self.node.tracks
            for track in array.tracks
            if track.primary and track.range_source and track.status == track.TRACKING
        ]
