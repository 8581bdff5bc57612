"""Publishes a clip to the real node, starts a target, prints its tracks and saves a video."""

import argparse
import itertools
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from rclpy.node import Node
from rclpy.utilities import remove_ros_args
from sensor_msgs.msg import Image
from std_msgs.msg import Header

from tensor_tracker_interfaces.msg import TrackArray
from tensor_tracker_interfaces.srv import StartTracking

from ..media import scene
from ..media.encodings import FrameDecoder
from ..media.video import VideoReader, VideoWriter
from ..pipeline.config import parse_box
from ..trackers.box import Box, checked_box
from ..trackers.catalogue import DEFAULT_TRACKER, create_tracker
from ..trackers.image import Array
from ..trackers.result import Status
from .client import loopback_node, run, spin_until
from .messages import image_of, nanoseconds, roi_of, stamp_of

PATIENCE = 30.0
"""Seconds to wait for a running node's answer."""
PRINT_PERIOD = 0.5
"""Seconds of the clip between printed tracks. A change of status is always printed."""


class Feed:
    """A camera and an operator in one: sends a frame, and waits for what the node makes of it."""

    def __init__(self, node: Node, fps: float) -> None:
        self._node, self._period = node, round(1e9 / fps)
        self._stamp = node.get_clock().now().nanoseconds
        self._answers: dict[type, Any] = {}
        self._decoder = FrameDecoder()
        self._images = node.create_publisher(Image, "image", 1)
        self._start = node.create_client(StartTracking, "tensor_tracker/start_tracking")
        node.create_subscription(TrackArray, "tensor_tracker/tracks", self._on_answer, 10)
        node.create_subscription(Image, "tensor_tracker/annotated_image", self._on_answer, 1)

    def connect(self, image: Array) -> bool:
        """Try once to get a frame through. Discovery ends at a different time for each topic."""
        return self._exchange(image, 1.0) and self._start.service_is_ready()

    def start(self, box: Box, image: Array, tracker: str) -> str:
        """Start on the latest frame, and give the node's reply."""
        roi = roi_of(box, image.shape[1], image.shape[0])
        reply = self._start.call_async(StartTracking.Request(roi=roi, tracker=tracker))
        if not spin_until(self._node, reply.done, PATIENCE):
            raise TimeoutError("the node did not answer start_tracking")
        if not reply.result().success:
            raise ValueError(reply.result().message)
        return str(reply.result().message)

    def track(self, image: Array) -> tuple[list[Any], Array]:
        """The node's tracks for a frame, and its drawing of them."""
        if not self._exchange(image, PATIENCE):
            raise TimeoutError("the node has stopped answering")
        return self._answers[TrackArray].tracks, self._decoder.decode(self._answers[Image])

    def _exchange(self, image: Array, seconds: float) -> bool:
        self._stamp += self._period
        self._answers.clear()
        self._images.publish(image_of(image, Header(stamp=stamp_of(self._stamp))))
        return spin_until(self._node, lambda: len(self._answers) == 2, seconds)

    def _on_answer(self, message: Any) -> None:
        if nanoseconds(message.header.stamp) == self._stamp:
            self._answers[type(message)] = message


@contextmanager
def _tracker_node(namespace: str) -> Iterator["subprocess.Popen[bytes]"]:
    """The node in a process of its own. It waits for each frame, however slow the machine."""
    command = [sys.executable, "-m", "tensor_tracker_ros.ros.main", "--ros-args"]
    command += ["-r", f"__ns:={namespace}", "-p", f"frame_timeout:={PATIENCE}"]
    with subprocess.Popen(command) as process:
        try:
            yield process
        finally:
            process.terminate()


def _open_clip(options: argparse.Namespace, stack: ExitStack) -> tuple[Iterator[Array], float, Box]:
    """The frames, their rate, and the target's box in the first."""
    if options.video is None:
        box = parse_box(options.roi) if options.roi else scene.Scene.box(0)
        return iter(scene.Scene()), scene.FPS, box
    if not options.roi:
        raise ValueError("a video needs --roi X,Y,W,H: the target's box in its first frame")
    video = stack.enter_context(VideoReader(options.video))
    if options.output.exists() and options.output.samefile(options.video):
        raise ValueError(f"{options.output} is the input: name another file with --output")
    return (image for image, _ in video), video.fps, parse_box(options.roi)


def _play(feed: Feed, frames: Iterator[Array], fps: float, video: VideoWriter) -> Counter[str]:
    """Play at the clip's own pace, and count the frames in each status."""
    print(f"{'frame':>6}  {'status':9} {'confidence':>10}  box", flush=True)
    counts: Counter[str] = Counter()
    began, status = time.monotonic(), ""
    for index, image in enumerate(frames):
        time.sleep(max(began + index / fps - time.monotonic(), 0))
        tracks, picture = feed.track(image)
        video.write(picture)
        before, status = status, Status(tracks[0].status).name if tracks else "ENDED"
        counts[status] += 1
        if tracks and (status != before or index % max(round(PRINT_PERIOD * fps), 1) == 0):
            t = tracks[0]
            box = f"{t.x:.0f},{t.y:.0f},{t.width:.0f},{t.height:.0f}"
            print(f"{index:6}  {status:9} {t.confidence:10.2f}  {box}", flush=True)
    return counts


def _demonstrate(options: argparse.Namespace) -> None:
    with ExitStack() as stack:
        # Whatever can be refused is refused before the node spends time compiling.
        create_tracker(options.tracker)
        frames, fps, box = _open_clip(options, stack)
        if (first := next(frames, None)) is None:
            raise ValueError(f"{options.video} holds no frames")
        box = checked_box(box, first.shape[1], first.shape[0])
        if not options.output.parent.is_dir():
            raise ValueError(f"the folder {options.output.parent} does not exist")
        video = stack.enter_context(VideoWriter(options.output, fps))

        node = stack.enter_context(loopback_node("demo", f"/demo_{os.getpid()}"))
        process = (
            None if options.no_node else stack.enter_context(_tracker_node(node.get_namespace()))
        )
        feed = Feed(node, fps)
        while not feed.connect(first):
            if process is not None and process.poll() is not None:
                raise ChildProcessError("the node did not start")
        print(f"start_tracking: {feed.start(box, first, options.tracker)}", flush=True)
        counts = _play(feed, itertools.chain([first], frames), fps, video)
    summary = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    print(f"{counts.total()} frames: {summary}\nSaved {options.output.absolute()}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="demo", description=__doc__)
    parser.add_argument("video", type=Path, nargs="?", help="by default, a generated scene")
    parser.add_argument("--roi", metavar="X,Y,W,H", help="the target's box in the first frame")
    parser.add_argument("--tracker", default=DEFAULT_TRACKER, help="default: %(default)s")
    parser.add_argument("--output", type=Path, default="demo.mp4", help="default: %(default)s")
    parser.add_argument("--no-node", action="store_true", help="the node is started elsewhere")
    options = parser.parse_args(remove_ros_args()[1:])
    return run(parser.prog, lambda: _demonstrate(options))


if __name__ == "__main__":
    sys.exit(main())
