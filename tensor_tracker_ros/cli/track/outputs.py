"""Where tracks go."""

import csv
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from ...media.drawing import annotate
from ...media.spreadsheet import as_text_cell
from ...media.video import CODECS, VideoWriter
from ...pipeline.frame import Report
from ...pipeline.parameter_file import NODE_NAME
from ...pipeline.wire import PACKAGE, message_definitions, packed_tracks
from .source import Source

COLUMNS = (
    *("frame", "time", "stamp_ns", "id", "x", "y", "width", "height", "confidence", "status"),
    *("ended", "azimuth", "elevation", "position_frame"),
    *(f"{vector}_{axis}" for vector in ("position", "velocity") for axis in "xyz"),
)
BAG_SUFFIXES = ("", ".mcap", ".db3")
STANDARD_OUTPUT = Path("-")
TOPIC = f"/{NODE_NAME}/tracks"


class Step(NamedTuple):
    """One frame's tracks, and its place in the source."""

    frame: int
    seconds: float
    """Since the source's first frame."""
    recorded: int
    """In nanoseconds."""
    report: Report


Output = Callable[[Step], object]


def rows(step: Step, text: Callable[[str], str] = str) -> Iterator[tuple[Any, ...]]:
    """The COLUMNS of each track, with None for what is not known. `text` is applied to names."""
    frame, tracks, position_frame = step.report
    for track in tracks:
        place = track.location
        yield (
            *(step.frame, round(step.seconds, 6), frame.stamp, text(track.id)),
            *map(float, (*track.box, track.confidence)),
            *(track.status.name, bool(track.ended)),
            *((place.azimuth, place.elevation) if place.has_bearing else (None,) * 2),
            *(
                (text(position_frame), *place.position, *place.velocity)
                if place.range_source
                else (None,) * 7
            ),
        )


def _csv(stream: TextIO) -> Output:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(COLUMNS)
    return lambda step: writer.writerows(rows(step, as_text_cell))


def _json_lines(stream: TextIO) -> Output:
    def write(step: Step) -> None:
        for row in rows(step):
            print(json.dumps(dict(zip(COLUMNS, row, strict=True))), file=stream)

    return write


TEXT_FORMATS = {"csv": _csv, "jsonl": _json_lines}


def check_kind(path: Path, overwrite: bool) -> None:
    """Raise ValueError for a name of no known kind, or for that of an existing recording."""
    suffix = path.suffix.lower()
    if suffix[1:] in TEXT_FORMATS:
        return
    if suffix not in (*CODECS, *BAG_SUFFIXES):
        known = ", ".join((".csv", ".jsonl", *CODECS, *BAG_SUFFIXES[1:]))
        raise ValueError(f"{path}: an output ends in {known}, or in nothing for a bag's folder")
    if path.exists() and not suffix:
        raise ValueError(f"{path} exists: a bag's folder needs a new name")
    if path.exists() and path.stat().st_size and not overwrite:
        raise ValueError(f"{path} exists: choose another name, or give --overwrite")


class Outputs(ExitStack):
    """The named files, and standard output for `-`. A run that fails to start touches none."""

    def __init__(self, paths: list[Path], text_format: str, source: Source) -> None:
        super().__init__()
        self._paths, self._text_format, self._source = paths, text_format, source
        self._outputs: list[Output] = []

    def write(self, step: Step) -> None:
        if not self._outputs:
            self._outputs = [self._open(path) for path in self._paths]
        for output in self._outputs:
            output(step)
        if self._source.live:  # Another program may be acting on the rows.
            sys.stdout.flush()

    def _open(self, path: Path) -> Output:
        if path == STANDARD_OUTPUT:
            return TEXT_FORMATS[self._text_format](sys.stdout)
        suffix = path.suffix.lower()
        if suffix in CODECS:
            video = self.enter_context(VideoWriter(path, self._source.frame_rate()))
            return lambda step: video.write(annotate(step.report.frame.image, step.report.tracks))
        if suffix in BAG_SUFFIXES:
            from ...media.bag.writer import BagWriter  # rosbags is slow to import.

            writer = BagWriter(path, TOPIC, f"{PACKAGE}/msg/TrackArray", message_definitions())
            self.enter_context(closing(writer))
            return lambda step: writer.write(step.recorded, packed_tracks(step.report))
        # Line by line, so that the file can be watched, and a kill loses no rows.
        stream = path.open("w", buffering=1, encoding="utf-8", errors="replace", newline="")
        return TEXT_FORMATS[suffix[1:]](self.enter_context(stream))
