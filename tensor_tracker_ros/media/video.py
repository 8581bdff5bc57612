"""Video files and cameras, through OpenCV."""

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import cv2

from ..trackers.image import Array, as_colour

DEFAULT_FPS = 30.0
VIDEO_SUFFIXES = {".mp4", ".mov", ".mkv", ".avi", ".webm", ".m4v", ".mpg", ".mpeg", ".wmv"}
CODECS = {".mp4": "mp4v", ".mov": "mp4v", ".mkv": "mp4v", ".avi": "MJPG"}
"""For each suffix, a codec that every build of OpenCV with FFmpeg can write."""


class VideoReader:
    """A video file, or a camera by its number. Iterating gives (BGR image, seconds from the start).

    `count` is the number of frames that the file claims to hold, or None.
    """

    def __init__(self, source: Path | int) -> None:
        if isinstance(source, Path) and not source.exists():
            raise ValueError(f"{source} does not exist")
        # An absolute path is never mistaken for one of FFmpeg's protocols.
        self._capture = cv2.VideoCapture(
            source if isinstance(source, int) else str(source.absolute())
        )
        if not self._capture.isOpened():
            raise ValueError(
                f"cannot open camera {source}"
                if isinstance(source, int)
                else f"cannot read {source} as a video"
            )
        fps, count = map(self._capture.get, (cv2.CAP_PROP_FPS, cv2.CAP_PROP_FRAME_COUNT))
        self.fps = fps if 0 < fps < math.inf else DEFAULT_FPS
        self.count = int(count) if count > 0 else None

    def __enter__(self) -> "VideoReader":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[tuple[Array, float]]:
        last = None
        while (image := self._capture.read()[1]) is not None:
            seconds = max(self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, 0.0)
            # Some containers have no times, and some builds report none for the last frames.
            last = seconds if last is None or seconds > last else last + 1 / self.fps
            yield image, last

    def close(self) -> None:
        self._capture.release()


def count_frames(path: Path, expected: int) -> int:
    """A file's own count is only an estimate, so one that is not as expected is checked."""
    with VideoReader(path) as video:
        return expected if video.count == expected else sum(1 for _ in video)


class VideoWriter:
    """Writes grey or BGR frames. The first one sets the size, and later ones are resized to it."""

    def __init__(self, path: Path, fps: float = DEFAULT_FPS) -> None:
        if path.suffix.lower() not in CODECS:
            raise ValueError(f"a video's name must end in {', '.join(CODECS)}, unlike {path}")
        self._path = path
        self._fps = round(fps, 2)  # MPEG-4 refuses a time base that needs more than 16 bits.
        self._writer: cv2.VideoWriter | None = None
        self._size = (0, 0)
        self._count = 0

    def __enter__(self) -> "VideoWriter":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def write(self, image: Array) -> None:
        size = image.shape[1], image.shape[0]
        if self._writer is None:
            self._writer, self._size = self._open(size), size
        if size != self._size:
            image = cv2.resize(image, self._size, interpolation=cv2.INTER_AREA)
        self._writer.write(as_colour(image))
        self._count += 1

    def close(self) -> None:
        """OpenCV reports no failure to write, as on a full disk, so the file is checked."""
        if self._writer is None:
            return
        self._writer.release()
        with suppress(ValueError):
            if count_frames(self._path, self._count) == self._count:
                return
        raise OSError(f"{self._path} did not take all {self._count} frames: is the disk full?")

    def _open(self, size: tuple[int, int]) -> cv2.VideoWriter:
        codec = cv2.VideoWriter.fourcc(*CODECS[self._path.suffix.lower()])
        writer = cv2.VideoWriter(str(self._path.absolute()), codec, self._fps, size)
        if not writer.isOpened():
            raise OSError(f"cannot write a {size[0]}x{size[1]} video to {self._path}")
        return writer
