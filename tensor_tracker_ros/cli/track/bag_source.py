"""A bag's frames, with the CameraInfo, depth and tf that were recorded round them."""

import statistics
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, NoReturn

from ...geometry import CameraPose, GeometryConfig, Locator
from ...media.bag import Bag, Message, camera_topics, deserialize, nanoseconds
from ...media.bag.transforms import TransformTree
from ...media.encodings import FrameDecoder, decode_depth
from ...media.video import DEFAULT_FPS
from ...pipeline.frame import SECOND, Frame
from .source import Shot, Source

LOOK_AHEAD = 0.25 * SECOND
"""How far the bag is read past a frame, for the depth and the transforms that trail it."""
MAX_HELD = 32
"""The most messages of one topic that wait."""
SAME_MOMENT = 0.01 * SECOND


class BagSource(Source):
    def __init__(
        self, path: Path, geometry: GeometryConfig, image: str, camera_info: str, depth: str
    ) -> None:
        self._bag = Bag(path)
        super().__init__([path, *self._bag.files])
        self.problems = self._bag.problems
        try:
            self._topics = camera_topics(self._bag, image, camera_info, depth)
            self._wanted = self._needed_topics(geometry)
        except ValueError:
            self.close()
            raise
        self.count = self._bag.topics[self._topics.image].messages
        self._decoder, self._tree = FrameDecoder(), TransformTree()
        self._info: Message | None = None
        self._infos: deque[Message] = deque()
        self._depths: deque[tuple[int, Any]] = deque(maxlen=MAX_HELD)
        self._stamp = 0

    def shots(self) -> Iterator[Shot]:
        held: deque[Message] = deque()
        wait = LOOK_AHEAD if len(self._wanted) > 1 else 0
        for message in self._bag.messages(self._wanted):
            if message.topic == self._topics.image:
                held.append(message)
            else:
                self._take(message)
            while held and (message.time - held[0].time >= wait or len(held) > MAX_HELD):
                yield self._shot(held.popleft())
        yield from map(self._shot, held)

    def frame_rate(self) -> float:
        times = [each.time for each in islice(self._bag.messages([self._topics.image]), 30)]
        period = statistics.median([b - a for a, b in pairwise(times)] or [0]) / SECOND
        return 1 / period if 1e-3 < period < 10 else DEFAULT_FPS

    def supply(self, locator: Locator, frame: Frame) -> CameraPose | None:
        config = locator.config
        try:
            if self._info is not None:
                locator.set_camera(deserialize(self._info))
            horizon = frame.time + config.depth_tolerance * SECOND
            while self._depths and not horizon < self._depths[0][0] < horizon + SECOND:
                time, depth = self._depths.popleft()
                locator.add_depth(decode_depth(depth), time / SECOND, depth.header.frame_id)
        except ValueError as error:
            self._note(error)
        if not (config.fixed_frame and frame.stamp):
            return None
        pose = self._tree.pose(frame.frame_id, config.fixed_frame, frame.stamp)
        return CameraPose._make(pose) if pose else None

    def close(self) -> None:
        self._bag.close()

    def _needed_topics(self, geometry: GeometryConfig) -> set[str]:
        image, camera_info, depth, *tf = self._topics
        if geometry.range_source == "depth" and not depth:
            raise ValueError("range_source is depth: name the aligned depth topic with --depth")
        if depth and geometry.range_source != "depth":
            raise ValueError("--depth has no effect without --set range_source=depth")
        return set(filter(None, (image, camera_info, depth, *(tf if geometry.fixed_frame else ()))))

    def _take(self, message: Message) -> None:
        try:
            if message.topic == self._topics.camera_info:
                self._infos.append(message)
                if self._info is None or len(self._infos) > MAX_HELD:
                    self._info = self._infos.popleft()
            elif message.topic == self._topics.depth:
                depth = deserialize(message)
                self._depths.append((nanoseconds(depth.header.stamp) or message.time, depth))
            else:
                self._tree.add(deserialize(message), message.topic == self._topics.tf_static)
        except ValueError as error:
            self._note(error)

    def _shot(self, message: Message) -> Shot:
        while self._infos and self._infos[0].time <= message.time + SAME_MOMENT:
            self._info = self._infos.popleft()
        try:
            image = deserialize(message)
        except ValueError as error:
            return Shot(self._stamp or message.time, message.time, partial(_raise, error))
        stamp = nanoseconds(image.header.stamp)
        return Shot(stamp or message.time, message.time, partial(self._decode, image, message.time))

    def _decode(self, image: Any, recorded: int) -> Frame:
        stamp = nanoseconds(image.header.stamp)
        if stamp and stamp == self._stamp:
            raise ValueError("it repeats the stamp of the frame before")
        pixels, self._stamp = self._decoder.decode(image), stamp
        return Frame(pixels, stamp, image.header.frame_id, 0 if stamp else recorded)

    def _note(self, error: ValueError) -> None:
        if not any(problem.startswith("left out") for problem in self.problems):
            self.problems.append(f"left out malformed CameraInfo, depth or tf: {error}")


def _raise(error: ValueError) -> NoReturn:
    raise error
