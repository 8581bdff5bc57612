"""Other processes for tests to run, and a robot's bag for them to play."""

import os
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2
from rosbags.rosbag2 import Writer

from tensor_tracker_ros.media.bag.reader import standard_types

from ..ros.harness import DEADLINE, PERIOD, ROOT, image_message, set_stamp
from . import world
from .rig import STILL, calibration

# isort: split
from geometry_msgs.msg import Twist
from rclpy.serialization import serialize_message
from sensor_msgs.msg import CompressedImage

from tensor_tracker_ros.ros.subscription import type_name

WALK = [(2.5, 0.6 - 0.02 * index) for index in range(30)]
STAMPS = [(100 * 30 + index) * PERIOD for index in range(len(WALK))]
ROI = ",".join(f"{value:.0f}" for value in world.person_box(STILL, WALK[0]))


@contextmanager
def running(command, env, cwd=ROOT):
    """A process whose `output()` is what it has printed. It and its children end with the block."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "output")
        with log.open("w") as file:
            process = subprocess.Popen(
                list(map(str, command)),
                env={**env, "ROS_LOG_DIR": folder, "PYTHONUNBUFFERED": "1"},
                cwd=cwd,
                stdout=file,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        process.output = log.read_text
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(DEADLINE)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            print(process.output())


def write_bag(path, compressed=False):
    """Someone walks past a front camera, while the robot is being driven."""
    with Writer(path, version=8) as bag:
        connections = {}

        def write(topic, message, stamp):
            if topic not in connections:
                kind = type_name(type(message))
                connections[topic] = bag.add_connection(topic, kind, typestore=standard_types())
            bag.write(connections[topic], stamp, serialize_message(message))

        for person, stamp in zip(WALK, STAMPS, strict=True):
            image, depth = world.render(STILL, person)
            write("/front/camera_info", calibration(), stamp - 3)
            write("/cmd_vel", Twist(), stamp - 2)
            if compressed:
                message = CompressedImage(
                    format="png", data=cv2.imencode(".png", image)[1].tobytes()
                )
                set_stamp(message.header.stamp, stamp)
                write("/front/image_raw/compressed", message, stamp)
            else:
                write("/front/depth", image_message(depth, stamp, "32FC1"), stamp - 1)
                write("/front/image_raw", image_message(image, stamp), stamp)
    return path
