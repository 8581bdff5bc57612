"""Starts that cannot happen at once: their frame is yet to come, or has passed."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from ..trackers.box import Box, checked_box
from ..trackers.catalogue import create_tracker
from ..trackers.image import MAX_SIDE
from ..trackers.result import Status
from .config import DEFAULT_ID, TargetsConfig
from .frame import SECOND, Frame
from .history import History
from .target import Target
from .targets import Targets

PATIENCE = 5.0
"""Seconds for which a start waits for its frame."""
SLICE = 0.005
"""Seconds of catching up between looks at the camera and the services."""
MAX_ID_LENGTH = 200


class Request(NamedTuple):
    """A wish to follow the target in a box."""

    box: Box
    id: str = ""
    tracker: str = ""
    stamp: int = 0
    """The frame on which the box was drawn, in nanoseconds. Zero for the latest."""
    may_duplicate: frozenset[str] = frozenset()
    """The ids of targets to which this one gives way, should they be found on its object."""

    def is_due(self, frame: Frame) -> bool:
        return not self.stamp or self.stamp <= frame.time


@dataclass
class _Chase:
    """A target on its way from a past frame to the newest."""

    target: Target
    number: int
    allowed_lag: float
    """Shrinks at every step, so a tracker slower than the camera skips frames and still arrives."""


class Starts:
    """Turns requests into targets. A target joins the tracks when it has seen the newest frame."""

    def __init__(
        self,
        targets: Targets,
        history: History,
        warn: Callable[[str], None],
        wake: Callable[[], None],
    ) -> None:
        """`warn` hears of starts that fail after their reply. `wake` asks for `catch_up`."""
        self._targets, self._history, self._warn, self._wake = targets, history, warn, wake
        self._latest: Frame | None = None
        self._waiting: dict[str, tuple[Request, float]] = {}
        self._chases: dict[str, _Chase] = {}

    @property
    def ids(self) -> set[str]:
        """The targets that are accepted, but are not among the tracks yet."""
        return {*self._waiting, *self._chases}

    @property
    def behind(self) -> bool:
        return bool(self._chases)

    def request(self, request: Request, patience: float = PATIENCE) -> str:
        """Say what becomes of a request. A refusal raises ValueError and changes nothing."""
        settings = self._targets.settings
        request = request._replace(
            id=request.id or DEFAULT_ID, tracker=request.tracker or settings[TargetsConfig].tracker
        )
        if len(request.id) > MAX_ID_LENGTH:
            raise ValueError(f"an id may have at most {MAX_ID_LENGTH} characters")
        self._targets.check_room(request.id, self.ids)
        latest = self._latest
        if latest is not None and request.is_due(latest):
            return self._begin(request, latest, self._history.last)

        checked_box(request.box, *(latest.size if latest else (MAX_SIDE, MAX_SIDE)))
        create_tracker(request.tracker, **settings.tracker_options(request.tracker))
        if latest is not None and request.stamp - latest.time > PATIENCE * SECOND:
            raise ValueError(
                f"the stamp is {(request.stamp - latest.time) / SECOND:.3f} s after the newest "
                "frame: send the stamp of an image, or zero for the latest"
            )
        self._waiting[request.id] = request, monotonic() + patience
        frame = "the frame with that stamp" if latest else "the first frame"
        limit = f" up to {patience:g} s" if patience < math.inf else ""
        return f"{request.id!r} waits{limit} for {frame}, which has not arrived yet"

    def cancel(self, id: str) -> None:
        """Drop a waiting request. A late target joins the others as it is, to be ended there."""
        self._waiting.pop(id, None)
        if chase := self._chases.pop(id, None):
            self._targets.add(chase.target)

    def on_frame(self, frame: Frame) -> None:
        """Start what waited for this frame, which the targets and the history have had already."""
        self._latest = frame
        if not self._waiting:
            return
        self.expire()
        for id, (request, _) in list(self._waiting.items()):
            if request.is_due(frame):
                del self._waiting[id]
                try:
                    self._begin(request, frame, self._history.first)
                except ValueError as error:
                    self._warn(f"{id!r} did not start: {error}")

    def expire(self) -> None:
        """Drop the requests whose frame has not come in time."""
        for id, (_, deadline) in list(self._waiting.items()):
            if monotonic() > deadline:
                del self._waiting[id]
                self._warn(f"{id!r} did not start: its frame did not come within {PATIENCE:g} s")

    def catch_up(self) -> None:
        """Spend one slice of time on late targets, the primary first."""
        primary_id = self._targets.settings[TargetsConfig].primary_id
        deadline = monotonic() + SLICE
        while self._chases:
            self._advance(self._chases.get(primary_id) or next(iter(self._chases.values())))
            if monotonic() >= deadline:
                return

    def boxes_at(self, time: int) -> Iterator[Box]:
        """Where every accepted target was at a time, as well as is known."""
        yield from (request.box for request, _ in self._waiting.values())
        for target in (*self._targets, *(chase.target for chase in self._chases.values())):
            result = target.result_at(time)
            if result.status is not Status.LOST:
                yield result.box

    def _begin(self, request: Request, latest: Frame, unstamped: int) -> str:
        """Start on the request's frame, or on frame number `unstamped` if it names none."""
        history, frame = self._history, latest
        number = history.find(request.stamp) if request.stamp else unstamped
        while number < history.last:
            try:
                frame = history[number].load()
                break
            except ValueError:  # A frame that was skipped when live may be malformed.
                number += 1
        lag = history.last - number
        target = Target(request.id, request.tracker, self._targets.settings, frame, request.box)
        target.may_duplicate.update(request.may_duplicate)
        self.cancel(target.id)
        reply = f"tracking {target.id!r} with {target.tracker}"
        if target.result.box != request.box:
            reply += ", its box clipped to the image: ({:g}, {:g}, {:g}, {:g})".format(
                *target.result.box
            )
        if not lag:
            self._targets.add(target)
            return reply
        self._targets.discard(target.id)
        self._chases[target.id] = _Chase(target, number, 2.0 * lag + 10)
        self._wake()
        return f"{reply}, catching up on {lag} frames"

    def _advance(self, chase: _Chase) -> None:
        history, target = self._history, chase.target
        chase.allowed_lag = max(chase.allowed_lag - 0.25, 0.0)
        number = max(chase.number + 1, history.first, history.last - int(chase.allowed_lag))
        chase.number = min(number, history.last)  # A loop may have shortened the history.
        with suppress(ValueError):
            target.update(history[chase.number].load(), 1.0)
        if chase.number == history.last or target.result.ended:
            del self._chases[target.id]
            self._targets.add(target)
