"""One named target with its own tracker."""

from collections import deque
from collections.abc import Iterable
from time import perf_counter

from ..geometry import Location
from ..trackers.catalogue import create_tracker
from ..trackers.result import Result, Status
from ..trackers.tracker import FRAME_PERIOD
from .frame import SECOND, Frame, Track
from .settings import Settings

TRAIL = 300
"""Frames for which a target remembers its box, to be compared with a late detection."""


class Target:
    """Starts on a frame, or raises ValueError. After that, an error ends its track and no other."""

    def __init__(
        self, id: str, tracker: str, settings: Settings, frame: Frame, box: Iterable[float]
    ) -> None:
        self.id, self.tracker = id, tracker
        self._tracker = create_tracker(tracker, **settings.tracker_options(tracker))
        self._arrival, self._clock = frame.arrival, 0.0
        try:
            self.result = self._tracker.init(frame.image, box, self._seconds(frame))
        except ValueError:
            raise
        except Exception as error:
            raise ValueError(f"{tracker} could not start: {error!r}") from error
        self.location = Location()
        self.cost = 0.0
        """Seconds that the tracker took over the latest frame."""
        self._trail = deque([(frame.time, self.result)], TRAIL)
        self._last_seen = frame.time
        self._failure = self._duplicate_of = ""
        self.may_duplicate: set[str] = set()
        """The ids of older targets that were unseen at this one's start, and may be its object."""

    @property
    def seen(self) -> bool:
        return self.result.status is Status.TRACKING

    @property
    def judged(self) -> bool:
        """Whether TRACKING is the long-term layer's judgement, and so is safe to drive at."""
        return self._tracker.config.long_term

    def update(self, frame: Frame, search: float) -> None:
        if self.result.ended:
            return
        seconds, began = self._seconds(frame), perf_counter()
        try:
            self.result = self._tracker.update(frame.image, seconds, search=search)
        except Exception as error:
            self._failure = f"{type(error).__name__}: {error}"
            self.give_up(ended=True)
        self.cost = perf_counter() - began
        self._trail.append((frame.time, self.result))
        if self.seen:
            self._last_seen = frame.time

    def give_up(self, *, ended: bool) -> None:
        """Be LOST: for good, or until the next update."""
        self.result = Result(self.result.box, 0.0, Status.LOST, ended or self.result.ended)
        self.location = Location()

    def end_as_duplicate(self, id: str) -> None:
        self._duplicate_of = id
        self.give_up(ended=True)

    def result_at(self, time: int) -> Result:
        """The result in the frame nearest to a time, or the latest for zero."""
        if not time:
            return self.result
        return min(reversed(self._trail), key=lambda step: abs(step[0] - time))[1]

    def track(self, primary_id: str) -> Track:
        result = self.result
        return Track(
            self.id,
            self.tracker,
            self.id == primary_id,
            result.box,
            result.confidence,
            result.status,
            result.ended,
            self._last_seen,
            self.location,
            self._failure,
            self._duplicate_of,
        )

    def _seconds(self, frame: Frame) -> float | None:
        """The tracker's stamp. Unstamped frames that arrive in a burst were not taken in one."""
        if frame.stamp or not frame.arrival:
            return frame.stamp / SECOND or None
        self._clock += max((frame.arrival - self._arrival) / SECOND, FRAME_PERIOD)
        self._arrival = frame.arrival
        return self._clock
