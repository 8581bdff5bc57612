"""Where frames come from."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...geometry import CameraPose, Locator
from ...media.contrast import SteadyContrast
from ...media.folder import image_files, read_image
from ...media.video import DEFAULT_FPS, VideoReader
from ...pipeline.frame import SECOND, Frame
from ...trackers.image import checked_image


class Shot(NamedTuple):
    """A frame that need not be decoded unless it is wanted. Times are in nanoseconds."""

    time: int
    """The frame's stamp, or else when it was recorded."""
    recorded: int
    decode: Callable[[], Frame]
    """Raises ValueError if the frame is malformed."""


class Source(ABC):
    count: int | None = None
    """The number of frames, if it is known."""
    live = False

    def __init__(self, files: list[Path]) -> None:
        self.files = files
        self.problems: list[str] = []

    @abstractmethod
    def shots(self) -> Iterator[Shot]: ...

    @abstractmethod
    def frame_rate(self) -> float: ...

    def supply(self, locator: Locator, frame: Frame) -> CameraPose | None:
        """Give the locator what was recorded with the latest frame. Returns the camera's pose."""
        return None

    def close(self) -> None:  # noqa: B027
        pass


class VideoSource(Source):
    """A video file, whose frames are stamped from zero, or a camera, stamped by the clock."""

    def __init__(self, source: Path | int, fps: float | None) -> None:
        super().__init__([source] if isinstance(source, Path) else [])
        self._video, self._fps = VideoReader(source), fps
        self.live = isinstance(source, int) or source.is_char_device()
        self.count = None if self.live else self._video.count

    def shots(self) -> Iterator[Shot]:
        count = 0
        for image, seconds in self._video:
            stamp = _stamp(count / self._fps if self._fps else seconds)
            stamp = time.time_ns() if self.live else stamp
            yield Shot(stamp, stamp, partial(Frame, image, stamp))
            count += 1
        if self.live:
            self.problems.append("the camera has stopped sending frames")
        elif count < 0.98 * (self.count or 0) - 1:  # Some containers only estimate their length.
            self.problems.append(
                f"{self.files[0]} may be cut short: {count} of its {self.count} frames can be read"
            )

    def frame_rate(self) -> float:
        return self._fps or self._video.fps

    def close(self) -> None:
        self._video.close()


class FolderSource(Source):
    def __init__(self, folder: Path, fps: float | None) -> None:
        super().__init__(image_files(folder))
        if not self.files:
            raise ValueError(f"{folder} holds neither images nor a bag")
        self.count, self._fps = len(self.files), fps or DEFAULT_FPS
        self._contrast = SteadyContrast()

    def shots(self) -> Iterator[Shot]:
        for index, path in enumerate(self.files):
            stamp = _stamp(index / self._fps)
            yield Shot(stamp, stamp, partial(self._decode, path, stamp))

    def frame_rate(self) -> float:
        return self._fps

    def _decode(self, path: Path, stamp: int) -> Frame:
        return Frame(checked_image(read_image(path, self._contrast)), stamp)


def _stamp(seconds: float) -> int:
    """At least a nanosecond, since zero would mean that the frame has no stamp."""
    return max(round(seconds * SECOND), 1)
