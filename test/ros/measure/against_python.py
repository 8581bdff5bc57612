"""What a frame costs the node, against the same tracker on the same pixels through Python."""

import os
from pathlib import Path
from statistics import mean, median
from time import perf_counter, thread_time
from typing import NamedTuple

from sensor_msgs.msg import CompressedImage, Image

from tensor_tracker_ros import create_tracker
from tensor_tracker_ros.media.encodings import FrameDecoder
from tensor_tracker_ros.pipeline.settings import Settings
from tensor_tracker_ros.pipeline.threads import limit_threads
from tensor_tracker_ros.trackers.catalogue import TRACKERS

from ...media.images import encoded
from ...trackers.every import WEIGHTS
from ..conftest import PATIENT
from ..harness import SECOND, box_of, jpeg_message, message_of, only
from .load import CORES, Footage, balloon, pinned

SMALL, LARGE = (320, 240), (1920, 1080)
ENCODINGS = ("bgr8", "mono8", "rgb8", "bgra8", "yuyv", "nv12", "bayer_rggb8", "mono16")
FILLING = 30
"""Frames sent before the start, so that the node's buffer has stopped growing at 1080p."""


class Costs(NamedTuple):
    """In milliseconds. The first three are CPU time for each frame."""

    tracker: float
    decoding: float
    node: float
    round_trip: float
    start: float


def trackers(ros, parameters):
    yield "Tracker", "Ready, s", "Frame", "Python", "Node", "Gap", "Round trip", "Start"
    footages = {"{}x{}".format(*size): balloon(*size) for size in (SMALL, LARGE)}
    for name in [parameters["tracker"]] if parameters else TRACKERS:
        values = {"tracker": name, "nanotrack.weights": WEIGHTS, **PATIENT}
        if name == "nanotrack" and not WEIGHTS:
            yield "`nanotrack`", "", "Set TENSOR_TRACKER_NANOTRACK to its weights", *[""] * 5
            continue
        began = perf_counter()
        with pinned(ros, values) as node:
            node.ready()
            heads = f"`{name}`", f"{perf_counter() - began:.1f}"
            node.connect()
            for size, footage in footages.items():
                costs = compare(node, footage, Settings(values))
                figures = costs.tracker, costs.node, costs.node - costs.tracker, costs.round_trip
                yield *heads, size, *(f"{ms:.1f}" for ms in figures), f"{costs.start:.0f}"
                heads = "", ""


def encodings(ros, parameters):
    yield "Encoding at 1920x1080", "Python", "Node", "Gap", "Of that, decoding", "Node, no target"
    plain, decoder = balloon(*LARGE), FrameDecoder()
    pictures = [decoder.decode(message) for message in plain.messages[:20]]
    values = {"nanotrack.weights": WEIGHTS, **PATIENT, **parameters}

    def figures(messages):
        footage = Footage((messages + messages[-2:0:-1]) * 2, plain.boxes)
        costs = compare(node, footage, Settings(values))
        idle = mean(_step(node, message)[1] for message in messages)
        gap = costs.node - costs.tracker
        return (f"{ms:.1f}" for ms in (costs.tracker, costs.node, gap, costs.decoding, idle))

    with pinned(ros, values) as node:
        node.connect()
        for encoding in ENCODINGS:
            yield f"`{encoding}`", *figures([message_of(encoded(p, encoding)) for p in pictures])
        assert node.set(image_transport="compressed").successful
        node.camera = node.publisher(CompressedImage, "image/compressed")
        yield "JPEG", *figures([jpeg_message(picture) for picture in pictures])
        node.reset(image_transport="raw").connect()
        topic = node.resolve("~/annotated_image")
        viewer = ros.node.create_subscription(Image, topic, lambda _: None, 1)
        yield "`bgr8`, with a viewer", *figures(plain.messages[: len(pictures)])
        ros.node.destroy_subscription(viewer)


def compare(node, footage, settings):
    """Each frame goes to the node and then to Python, so that both meet the same machine."""
    limit_threads(1)
    name, decoder = settings.values["tracker"], FrameDecoder()
    tracker = create_tracker(name, **settings.tracker_options(name))
    first, box = footage.messages[0], [round(value) for value in footage.boxes[0]]
    for _ in range(FILLING):
        node.step(first)
        image = decoder.decode(first)
    starts = []
    for _ in range(3):
        began = perf_counter()
        assert node.start(box).success
        starts.append(perf_counter() - began)
    tracker.init(image, box, node.stamp / SECOND)
    rows = []
    for message in footage.messages[1:]:
        array, spent, round_trip = _step(node, message)
        os.sched_setaffinity(0, CORES[-1:])
        began = thread_time()
        image = decoder.decode(message)
        decoded = thread_time()
        result = tracker.update(image, node.stamp / SECOND)
        rows.append((1e3 * (thread_time() - decoded), 1e3 * (decoded - began), spent, round_trip))
        os.sched_setaffinity(0, CORES[:-1] or CORES)
        # OpenCV's MIL draws from the generator of its whole process.
        assert name == "mil" or box_of(only(array.tracks)) == result.box
    assert node.stop().success
    *spent, round_trips = zip(*rows[5:], strict=True)  # This process loads its kernels at first.
    return Costs(*map(mean, spent), median(round_trips), 1e3 * median(starts))


def _step(node, message):
    """A frame's tracks, and the milliseconds of the node's CPU and of the wait for them."""
    before, began = _cpu_time(node), perf_counter()
    array = node.step(message)
    round_trip = perf_counter() - began
    node.ros.spin(0.003)  # The node has chores after it has published.
    return array, _cpu_time(node) - before, 1e3 * round_trip


def _cpu_time(node):
    """Milliseconds, of all the node's threads."""
    files = Path(f"/proc/{node.process.pid}/task").glob("*/schedstat")
    return sum(int(file.read_text().split()[0]) for file in files) / 1e6


TABLES = {table.__name__: table for table in (trackers, encodings)}
