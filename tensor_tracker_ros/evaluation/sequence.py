"""What a tracker is scored on."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from ..media.contrast import SteadyContrast
from ..media.folder import read_image
from ..media.video import VideoReader, count_frames
from ..trackers.image import Array


class Sequence(Protocol):
    """Frames with their stamps and ground truth. It must pickle, to run on several cores."""

    @property
    def name(self) -> str:
        """Unique within a benchmark."""

    @property
    def truth(self) -> Array:
        """N x 4 zero-based boxes (x, y, width, height), NaN where the target is absent."""

    @property
    def stamps(self) -> Array:
        """The time of each of the N frames, in seconds."""

    def frames(self) -> Iterator[Array]:
        """The N images, each in an array of its own."""


@dataclass(frozen=True, eq=False)
class Clip:
    """A sequence on disk. It begins with the first frame that has a box."""

    name: str
    truth: Array
    stamps: Array
    source: Path | list[Path]
    """A video, or images."""
    skipped: int
    labels: Path

    @classmethod
    def of(
        cls, name: str, source: Path | list[Path], labels: Path, truth: Array, fps: float
    ) -> "Clip":
        """Raises ValueError unless `truth` has a row for each frame, and a box to start from."""
        count = len(source) if isinstance(source, list) else count_frames(source, len(truth))
        if count != len(truth):
            raise ValueError(
                f"{labels} has {len(truth)} rows, but {name} has {count} frames: give one row "
                "for each frame, with nan where the target is absent"
            )
        present = np.flatnonzero(~np.isnan(truth[:, 0]))
        if not len(present):
            raise ValueError(f"{labels} has no box to start from: the target is always absent")
        if not 0 < fps < math.inf:
            raise ValueError(f"the frame rate of {name} must be above 0, not {fps:g}")
        first = int(present[0])
        return cls(name, truth[first:], np.arange(first, count) / fps, source, first, labels)

    def frames(self) -> Iterator[Array]:
        if isinstance(self.source, list):
            contrast = SteadyContrast()
            yield from (read_image(path, contrast) for path in self.source[self.skipped :])
            return
        with VideoReader(self.source) as video:
            yield from (image for image, _ in islice(video, self.skipped, None))


class Dataset(NamedTuple):
    """Sequences, and the suites that they form."""

    sequences: list[Sequence]
    suites: dict[str, dict[str, int]]
    """For each suite, how many of the first frames of each of its sequences count."""

    @classmethod
    def of(cls, suite: str, sequences: list[Sequence]) -> "Dataset":
        """One suite of whole sequences."""
        return cls(sequences, {suite: {each.name: len(each.truth) for each in sequences}})

    def lengths(self) -> dict[str, int]:
        """How many frames of each sequence must be run to serve all the suites."""
        return {
            each.name: max(members.get(each.name, 0) for members in self.suites.values())
            for each in self.sequences
        }
