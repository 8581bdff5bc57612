"""What a tracker is scored on."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from ..media.video import VideoReader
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
    """A sequence stored as a video file."""

    name: str
    truth: Array
    stamps: Array
    video: Path

    def frames(self) -> Iterator[Array]:
        with VideoReader(self.video) as video:
            yield from (image for image, _ in video)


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
