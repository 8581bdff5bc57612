"""The image topic, from messages to decoded frames."""

import copy
import sys
from collections import Counter, deque
from collections.abc import Callable
from functools import cache, partial
from time import monotonic
from typing import Any, NamedTuple

from rclpy.node import Node
from sensor_msgs.msg import CompressedImage, Image

from ..media.encodings import FrameDecoder, jpeg_size
from ..pipeline.config import InputConfig
from ..pipeline.frame import Frame, Undecoded
from ..pipeline.history import Entry, History
from ..trackers.image import Array
from .messages import nanoseconds
from .subscription import MatchedSubscription

LIVE_DEPTH = 10
"""Frames that may arrive during one update and still be counted and buffered."""
COUNTS = ("received", "processed", "skipped", "overflowed", "malformed", "repeated")


class _Received(NamedTuple):
    message: Any
    stamp: int
    arrival: int

    def frame(self, decoder: FrameDecoder, *, idle: bool = False) -> Frame:
        pixels: Array | Undecoded
        if idle and (size := jpeg_size(self.message)):
            pixels = Undecoded(size[::-1], cache(partial(decoder.decode, self.message)))
        else:
            pixels = decoder.decode(self.message)
        return Frame(pixels, self.stamp, self.message.header.frame_id, self.arrival)


class Camera:
    """Queues messages, and hands out the newest or the oldest. Every frame ends in `counts`."""

    def __init__(
        self, node: Node, config: InputConfig, history: History, on_frames: Callable[[], None]
    ) -> None:
        self._node, self._history, self._on_frames = node, history, on_frames
        self.config = config
        self.counts = Counter(dict.fromkeys(COUNTS, 0))
        self.fault = ""
        """What was wrong with the latest malformed frame."""
        self.last_used = monotonic()
        """When the latest usable frame was handed out, or else when the subscription began."""
        self.queue: deque[_Received] = deque()
        self._decoder = FrameDecoder()
        self._clock = node.get_clock()
        self._stamp = 0
        self._every = config.frame_mode == "every"
        # Deeper than the queue, so that the middleware never drops a frame unless the queue does.
        depth = 2 * config.queue_size if self._every else LIVE_DEPTH
        self.message_type, topic = Image, "image"
        if config.image_transport == "compressed":
            self.message_type = CompressedImage
            topic = f"{node.resolve_topic_name('image')}/compressed"
        self.subscription = MatchedSubscription(
            node, [self.message_type], topic, self._on_message, depth
        )

    def next_frame(self, *, idle: bool) -> Frame | None:
        """The frame to work on, if a usable one waits. It and any skipped ones join the history.

        While the node is `idle`, a JPEG is decoded only if a target then starts on it.
        """
        for message in self.subscription.waiting():
            self._receive(message)
        while self.queue:
            received = self.queue.popleft() if self._every else self.queue.pop()
            if frame := self._usable(received, idle):
                while self.queue and not self._every:
                    self.counts["skipped"] += 1
                    self._remember(self.queue.popleft())
                self._remember(received)
                self.counts["processed"] += 1
                self.last_used = monotonic()
                return frame
        return None

    def _on_message(self, message: Any) -> None:
        self._receive(message)
        self._on_frames()

    def _receive(self, message: Any) -> None:
        self.counts["received"] += 1
        stamp = nanoseconds(message.header.stamp)
        self.queue.append(_Received(message, stamp, 0 if stamp else self._clock.now().nanoseconds))
        if self._every and len(self.queue) > self.config.queue_size:
            self.queue.popleft()
            self.counts["overflowed"] += 1

    def _usable(self, received: _Received, idle: bool) -> Frame | None:
        if received.stamp and received.stamp == self._stamp:
            self.counts["repeated"] += 1
            return None
        try:
            return received.frame(self._decoder, idle=idle)
        except ValueError as error:
            self.counts["malformed"] += 1
            self.fault = str(error)
            self._node.get_logger().warning(f"dropped a frame: {error}", throttle_duration_sec=5.0)
            return None

    def _remember(self, received: _Received) -> None:
        self._stamp = received.stamp
        time, nbytes = received.stamp or received.arrival, sys.getsizeof(received.message.data)
        self._history.add(Entry(time, nbytes, partial(self._reload, received)))

    def _reload(self, received: _Received) -> Frame:
        """A past frame, decoded without disturbing the contrast of the live ones."""
        return received.frame(copy.deepcopy(self._decoder))
