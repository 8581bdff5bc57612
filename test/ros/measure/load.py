"""A 30 Hz camera, and what comes back from a node that has one core."""

import itertools
import math
import os
import sys
from contextlib import contextmanager
from time import perf_counter
from typing import NamedTuple

import cv2
from diagnostic_msgs.msg import DiagnosticArray

from tensor_tracker_interfaces.msg import Track, TrackArray
from tensor_tracker_ros import Box
from tensor_tracker_ros.media import scene

from ...pipeline.scenes import moved, picture
from ..harness import NODE_COMMAND, PERIOD, Diagnosis, NodeProcess, image_message, nanoseconds

CORES = sorted(os.sched_getaffinity(0))
SETTLING = 30
"""Frames at the start of a run that are left out."""


class Footage(NamedTuple):
    """Messages that can be played in a loop, and the targets in the first."""

    messages: list
    boxes: list


class Run(NamedTuple):
    latencies: list
    """Seconds from before `publish` to the arrival of the tracks, for each frame that got any."""
    delivered: float
    seen: float
    statuses: list
    """The node's diagnostics of its camera."""


def balloon(width, height):
    """The start of the demo's clip, forwards and backwards."""
    clip = scene.Scene()
    messages = [image_message(cv2.resize(clip.frame(i), (width, height))) for i in range(40)]
    box = clip.box(0).scaled(width / scene.WIDTH, height / scene.HEIGHT)
    return Footage(messages + messages[-2:0:-1], [box])


def crowd():
    """Sixteen different 56-pixel patches, each on a circle, at 640x480."""
    grid = [Box(60 + 150 * (i % 4), 35 + 115 * (i // 4), 56, 56) for i in range(16)]

    def boxes(step):
        angles = (math.tau * step / 60 + index for index in range(16))
        pairs = zip(grid, angles, strict=True)
        return [moved(box, 20 * math.cos(angle), 20 * math.sin(angle)) for box, angle in pairs]

    messages = [image_message(picture(*boxes(step), size=(640, 480))) for step in range(60)]
    return Footage(messages, boxes(0))


def pinned(ros, parameters=None, command=NODE_COMMAND):
    """A node on the last core, which this process leaves to it."""
    os.sched_setaffinity(0, CORES[:-1] or CORES)
    command = ("taskset", "-c", str(CORES[-1]), *command)
    return NodeProcess(ros, parameters, env={"ROS_PYTHON_CHECK_FIELDS": "0"}, command=command)


@contextmanager
def tracking(ros, footage, parameters):
    with pinned(ros, parameters) as node:
        node.connect(depth=5).step(footage.messages[0])
        for index, box in enumerate(footage.boxes):
            assert node.start(box, f"other{index}" if index else "").success
        yield node


@contextmanager
def csrt(ros, footage):
    box = ",".join(str(round(value)) for value in footage.boxes[0])
    with pinned(ros, command=(sys.executable, "-m", f"{__package__}.csrt_node", box)) as node:
        yield node.connect(depth=5)


def play(node, footage, seconds, after_frame=lambda: None):
    """Publish at 30 Hz, whether or not the node keeps up."""
    sent, latencies, seen = {}, {}, []

    def on_tracks(array):
        now, stamp = perf_counter(), nanoseconds(array.header.stamp)
        if stamp in sent:
            latencies.setdefault(stamp, now - sent[stamp])
            seen.extend(track.status == Track.TRACKING for track in array.tracks)

    probe, arrays = node.ros.node, []
    node.disconnect(*(each for each in probe.subscriptions if each.msg_type is TrackArray))
    subscriptions = [
        probe.create_subscription(TrackArray, node.resolve("~/tracks"), on_tracks, 100),
        probe.create_subscription(DiagnosticArray, "/diagnostics", arrays.append, 100),
    ]
    began, count = perf_counter(), SETTLING + round(30 * seconds)
    for index, message in zip(range(count), itertools.cycle(footage.messages)):
        node.ros.spin(began + index / 30 - perf_counter())
        if index >= SETTLING:
            sent[node.stamp + PERIOD] = perf_counter()
        node.send(message)
        if index >= SETTLING:
            after_frame()
    node.ros.spin(0.3)
    for subscription in subscriptions:
        probe.destroy_subscription(subscription)
    return Run(
        list(latencies.values()),
        len(latencies) / len(sent),
        sum(seen) / max(len(seen), 1),
        [Diagnosis(array.status[0]) for array in arrays[2:]],
    )
