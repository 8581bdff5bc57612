"""One named target with its own tracker."""

from collections.abc import Iterable

from ..trackers.catalogue import create_tracker
from ..trackers.result import Result, Status
from .frame import Frame, Track
from .settings import Settings


class Target:
    """Starts on a frame, or raises ValueError. After that, an error ends its track and no other."""

    def __init__(
        self, id: str, tracker: str, settings: Settings, frame: Frame, box: Iterable[float]
    ) -> None:
        self.id, self.tracker = id, tracker
        self._tracker = create_tracker(tracker, **settings.tracker_options(tracker))
        self.result = self._tracker.init(frame.image, box, frame.seconds)
        self._last_seen = frame.time
        self._failure = ""

    @property
    def seen(self) -> bool:
        return self.result.status is Status.TRACKING

    @property
    def calibrated(self) -> bool:
        """Whether TRACKING has been judged by the long-term layer, and so is safe to drive at."""
        return self._tracker.config.long_term

    def update(self, frame: Frame, search: float) -> None:
        try:
            self.result = self._tracker.update(frame.image, frame.seconds, search=search)
        except Exception as error:
            self._failure = f"{type(error).__name__}: {error}"
            self.give_up(ended=True)
        if self.seen:
            self._last_seen = frame.time

    def give_up(self, *, ended: bool) -> None:
        """Be LOST until the next update."""
        self.result = Result(self.result.box, 0.0, Status.LOST, ended)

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
            self._failure,
        )
