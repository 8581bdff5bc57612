"""The real node in another process, and a probe that talks to it over DDS.

Importing this module skips the importer where ROS or the interfaces are missing. Nothing runs in
the background: messages are received while `Ros.wait` waits.
"""

import itertools
import math
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np
import pytest
import yaml

pytest.importorskip("rclpy", reason="ROS 2 is not installed")
pytest.importorskip("tensor_tracker_interfaces.msg._track", reason="the interfaces are not built")

from diagnostic_msgs.msg import DiagnosticArray
from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState
from rcl_interfaces.srv import SetParametersAtomically
from rclpy.parameter import Parameter
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CompressedImage, Image, RegionOfInterest

from tensor_tracker_interfaces.msg import TrackArray
from tensor_tracker_interfaces.srv import StartTracking, StopTracking
from tensor_tracker_ros import Box
from tensor_tracker_ros.pipeline.frame import SECOND
from tensor_tracker_ros.ros.messages import nanoseconds

from .probe import DEADLINE
from .probe import Ros as Ros

ROOT = Path(__file__).parents[2]
NODE_COMMAND = (sys.executable, "-m", "tensor_tracker_ros.ros.main")
START_DEADLINE = 400.0
"""Long enough to compile every kernel on a busy machine."""
PERIOD = SECOND // 30
FIRST_STAMP = 1000 * SECOND
_names = itertools.count(1)


def set_stamp(stamp, nanoseconds):
    stamp.sec, stamp.nanosec = divmod(nanoseconds, SECOND)


def image_message(pixels, stamp=0, encoding=None, frame_id="camera", **fields):
    """An Image of an array: mono8 or bgr8 unless told. Keywords overrule its other fields."""
    message = Image(height=pixels.shape[0], width=pixels.shape[1], step=pixels[0].nbytes)
    message.encoding = encoding or ("mono8" if pixels.ndim == 2 else "bgr8")
    message.data.frombytes(pixels.tobytes())
    message.header.frame_id = frame_id
    set_stamp(message.header.stamp, stamp)
    for name, value in fields.items():
        setattr(message, name, value)
    return message


def message_of(fields):
    """An Image of what test/media/images.py gives."""
    layout = vars(fields).copy()
    return image_message(np.frombuffer(layout.pop("data"), np.uint8)[None], **layout)


def jpeg_message(pixels):
    message = CompressedImage(format="bgr8; jpeg compressed bgr8")
    message.data.frombytes(cv2.imencode(".jpg", pixels)[1].tobytes())
    return message


def start_request(box, id="", tracker="", stamp=0):
    x, y, width, height = map(round, box)
    roi = RegionOfInterest(x_offset=x, y_offset=y, width=width, height=height)
    request = StartTracking.Request(roi=roi, id=id, tracker=tracker)
    set_stamp(request.stamp, stamp)
    return request


def box_of(track):
    return Box(track.x, track.y, track.width, track.height)


def only(items):
    (item,) = items
    return item


class NodeProcess:
    """`tracker_node` in a namespace of its own. Topic names are relative to that, or start `~/`.

    `parameters` go in through a parameter file, and `arguments` follow `--ros-args`.
    """

    def __init__(self, ros, parameters=None, arguments=(), env=None, command=NODE_COMMAND):
        self.ros, self.namespace = ros, f"/test{next(_names)}"
        self.name = f"{self.namespace}/tensor_tracker"
        self.stamp = FIRST_STAMP
        """The stamp that `step` last used."""
        self.camera, self.tracks = None, None
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        self._clients, self._endpoints = {}, []
        file = Path(self._folder.name, "parameters.yaml")
        file.write_text(yaml.safe_dump({"/**": {"ros__parameters": parameters}}))
        arguments = [*arguments, *(("--params-file", str(file)) if parameters else ())]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "--ros-args", "-r", f"__ns:={self.namespace}", *arguments],
                env={**ros.env, "ROS_LOG_DIR": self._folder.name, **(env or {})},
                cwd=ROOT,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.end()
        if failure:
            print(self.log)
        self.disconnect()
        for client in self._clients.values():
            self.ros.node.destroy_client(client)
        self._folder.cleanup()

    @property
    def log(self):
        return self._log.read_text()

    def end(self, number=signal.SIGINT):
        """Signal the node, and return its exit code."""
        self.process.send_signal(number)
        try:
            return self.process.wait(DEADLINE)
        finally:
            self.process.kill()

    def wait(self, condition, what="a condition", deadline=DEADLINE):
        """As `Ros.wait`, but it fails at once if the node dies."""

        def alive_and_met():
            value = condition()
            assert value or self.process.poll() is None, f"the node has ended:\n{self.log}"
            return value

        return self.ros.wait(alive_and_met, what, deadline)

    def ready(self):
        self.wait(lambda: "ready:" in self.log, "the node to be ready", START_DEADLINE)
        return self

    def connect(self, **camera):
        """Wait for the node, then attach `camera` to its input and `tracks` to its output."""
        self.ready()
        self.tracks = self.listen(TrackArray, "~/tracks")
        self.camera = self.publisher(Image, "image", **camera)
        return self

    def reset(self, **values):
        """Drop all targets, frames and connections, set parameters, and activate again."""
        self.disconnect()
        self.transition("deactivate")
        count = self.ros.node.count_subscribers
        self.wait(lambda: not count(self.resolve("image")), "the node to unsubscribe")
        assert self.set(**values).successful
        assert self.transition("activate")
        self.stamp = FIRST_STAMP
        return self

    def disconnect(self, *endpoints):
        """Destroy these publishers of the probe, or else all its publishers and subscriptions."""
        for endpoint in endpoints or list(self._endpoints):
            self._endpoints.remove(endpoint)
            if not self.ros.node.destroy_publisher(endpoint):
                self.ros.node.destroy_subscription(endpoint)

    def resolve(self, name):
        if name.startswith("/"):
            return name
        return self.name + name[1:] if name.startswith("~") else f"{self.namespace}/{name}"

    def listen(self, message_type, topic):
        """A list that grows with each message on a topic, once its publisher has been matched."""
        messages = []
        subscription = self.ros.node.create_subscription(
            message_type, self.resolve(topic), messages.append, 1000
        )
        self._endpoints.append(subscription)
        self.wait(lambda: self.ros.node.count_publishers(self.resolve(topic)), topic)
        self._sync()
        return messages

    def publisher(self, message_type, topic, reliable=True, depth=100, **qos):
        """A publisher that the node has subscribed to."""
        reliability = ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT
        publisher = self.ros.node.create_publisher(
            message_type,
            self.resolve(topic),
            QoSProfile(depth=depth, reliability=reliability, **qos),
        )
        self._endpoints.append(publisher)
        self.wait(publisher.get_subscription_count, f"a subscriber on {topic}")
        self._sync()
        return publisher

    def call(self, service_type, name, request, again=math.inf):
        """The reply. The request is repeated after every `again` seconds without one."""
        if name not in self._clients:
            self._clients[name] = self.ros.node.create_client(service_type, self.resolve(name))
        self.wait(self._clients[name].service_is_ready, name, START_DEADLINE)
        replies, began = [], time.monotonic()

        def answered():
            if not replies or time.monotonic() - began > again * len(replies):
                replies.append(self._clients[name].call_async(request))
            return [reply for reply in replies if reply.done()]

        return self.wait(answered, f"the reply of {name}", 2 * DEADLINE)[0].result()

    def start(self, box, id="", tracker="", stamp=0):
        return self.call(StartTracking, "~/start_tracking", start_request(box, id, tracker, stamp))

    def stop(self, id=""):
        return self.call(StopTracking, "~/stop_tracking", StopTracking.Request(id=id))

    def set(self, **values):
        """Set parameters together, and return the SetParametersResult."""
        parameters = [Parameter(name, value=v).to_parameter_msg() for name, v in values.items()]
        request = SetParametersAtomically.Request(parameters=parameters)
        return self.call(SetParametersAtomically, "~/set_parameters_atomically", request).result

    def transition(self, label):
        request = ChangeState.Request(transition=Transition(label=label))
        return self.call(ChangeState, "~/change_state", request).success

    def send(self, image, stamp=None, **fields):
        """Publish an array or a message, 1/30 s after the last unless told. Returns its stamp."""
        self.stamp = self.stamp + PERIOD if stamp is None else stamp
        message = image if hasattr(image, "header") else image_message(image, **fields)
        set_stamp(message.header.stamp, self.stamp)
        self.camera.publish(message)
        return self.stamp

    def step(self, image, stamp=None, **fields):
        """Publish a frame as `send` does, and return its TrackArray."""
        known = len(self.tracks)
        return self.tracks_at(self.send(image, stamp, **fields), known)

    def follow(self, images):
        """Step through frames, and return the only track of each."""
        return [only(self.step(image).tracks) for image in images]

    def tracks_at(self, stamp, known=0):
        """Wait for the TrackArray with a stamp, among those after the first `known`."""

        def arrived():
            return next((t for t in self.tracks[known:] if nanoseconds(t.header.stamp) == stamp), 0)

        return self.wait(arrived, f"the tracks of the frame at {stamp}")

    def diagnosis(self, part="camera", until=lambda status: True):
        """The first new status that satisfies `until`: its level, its message, and its values."""
        arrays = self.listen(DiagnosticArray, "/diagnostics")
        subscription = self._endpoints[-1]

        def arrived():
            statuses = [status for array in arrays for status in array.status]
            arrays.clear()
            for status in statuses:
                if status.name == f"{self.name[1:]}: {part}":
                    found = Diagnosis(status)
                    if until(found):
                        return found
            return None

        try:
            return self.wait(arrived, f"a status of the {part}")
        finally:
            self.disconnect(subscription)

    def _sync(self):
        """Wait until the node knows of the endpoints made so far.

        Each side discovers the other on its own, in order of creation. So once the node has
        answered a new client, it has also seen the publishers and subscriptions made before it.
        """
        name = "~/set_parameters_atomically"
        if name in self._clients:
            self.ros.node.destroy_client(self._clients.pop(name))
        # Fast DDS drops the reply to a client that it has not matched within 100 ms.
        self.call(SetParametersAtomically, name, SetParametersAtomically.Request(), again=2.0)


class Diagnosis:
    def __init__(self, status):
        self.level, self.message = status.level, status.message
        self.values = {pair.key: pair.value for pair in status.values}

    def count(self, name):
        return int(self.values[f"frames_{name}"])
