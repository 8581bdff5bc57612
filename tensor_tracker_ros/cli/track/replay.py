"""A source's frames through the node's pipeline."""

from collections.abc import Callable

from ...pipeline.frame import SECOND, Frame
from ...pipeline.settings import Settings
from ...pipeline.targets import Targets
from .outputs import Step
from .rois import Moment, Roi
from .source import Shot, Source


class Replay:
    """Starts each target at its moment. With no `rois`, `ask` gives them at `start`."""

    def __init__(
        self,
        source: Source,
        settings: Settings,
        rois: list[Roi],
        start: Moment,
        ask: Callable[[Frame], list[Roi]],
    ) -> None:
        self._source, self._targets = source, Targets(settings)
        self._waiting, self._start, self._ask = rois, start, ask
        self._first: int | None = None
        self._number, self._seconds = -1, 0.0
        self._dropped = self._unplaced = 0
        self._why_dropped = self._why_unplaced = ""
        self._endings: list[str] = []
        self.tracked = 0
        """The number of frames that have given a step."""

    def take(self, shot: Shot) -> Step | None:
        """The tracks in the next frame. None before the first start, and for a malformed frame."""
        self._first = shot.time if self._first is None else self._first
        self._number, self._seconds = self._number + 1, (shot.time - self._first) / SECOND
        if not (self.tracked or any(map(self._has_come, self._moments()))):
            return None
        try:
            frame = shot.decode()
        except ValueError as error:
            self._dropped += 1
            self._why_dropped = self._why_dropped or f"frame {self._number}: {error}"
            return None
        self._targets.update(frame)
        self._start_targets(frame)
        report = self._targets.report(frame, self._source.supply(self._targets.locator, frame))
        self.tracked += 1
        if self._targets.locator.problem:
            self._unplaced += 1
            self._why_unplaced = f"frame {self._number}: {self._targets.locator.problem}"
        for track in report.tracks:
            if track.ended:
                why = f"its tracker raised {track.failure}" if track.failure else "lost_timeout"
                self._endings.append(f"{track.id!r} ended at frame {self._number}: {why}")
        return Step(self._number, self._seconds, shot.recorded, report)

    def remarks(self) -> list[str]:
        """What a user should know about the frames so far."""
        counted = (
            (self._dropped, f"frames dropped: {self._dropped}, such as {self._why_dropped}"),
            (
                self._unplaced,
                f"frames that lack a bearing or range: {self._unplaced}, "
                f"such as {self._why_unplaced}",
            ),
        )
        return [*self._source.problems, *self._endings, *(text for n, text in counted if n)]

    def stop_early(self) -> None:
        """Remark on the targets whose moment has not come."""
        self._endings += [
            f"{roi.id!r} was not started: {roi.start} lies past --frames" for roi in self._waiting
        ]

    def check_all_started(self) -> None:
        """Raise ValueError if the frames have run out before a target's start."""
        if self._number < 0 or (self._dropped and not self.tracked):
            raise ValueError("there is no usable frame")
        if moments := self._moments():
            raise ValueError(
                f"cannot start at {moments[0]}: "
                f"the last frame is {self._number}, at {self._seconds:.3f} s"
            )

    def _moments(self) -> list[Moment]:
        if self._waiting or self.tracked:
            return [roi.start for roi in self._waiting]
        return [self._start]

    def _has_come(self, moment: Moment) -> bool:
        return moment.has_come(self._number, self._seconds)

    def _start_targets(self, frame: Frame) -> None:
        if not (self._waiting or self.tracked):
            self._waiting = self._ask(frame)
        for roi in [roi for roi in self._waiting if self._has_come(roi.start)]:
            self._waiting.remove(roi)
            try:
                self._targets.start(frame, roi.box, roi.id)
            except ValueError as error:
                raise ValueError(f"cannot start {roi.id!r}: {error}") from None
