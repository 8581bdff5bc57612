"""All that runs while the node is active: frames in, tracks out."""

from time import monotonic, perf_counter

from rclpy.clock import Clock, ClockType
from rclpy.node import Node

from ..geometry import GeometryConfig
from ..pipeline.config import InputConfig, StartConfig
from ..pipeline.frame import SECOND, Frame, Report
from ..pipeline.history import History
from ..pipeline.settings import Settings
from ..pipeline.starts import Request, Starts
from ..pipeline.targets import Targets
from .camera import Camera
from .diagnostics import Diagnostics
from .outputs import Outputs
from .ranging import Ranging
from .triggers import Triggers

TICK = 0.05
"""Seconds between looks at the timeouts and the publishers, on a clock that never pauses."""
MATCH_PERIOD = 0.25
"""Seconds between looks at the publishers while frames are arriving."""


class Stream:
    """Works in short turns on the executor's one thread, so that services are answered between."""

    def __init__(self, node: Node, settings: Settings, outputs: Outputs) -> None:
        self._node, self._outputs, self._logger = node, outputs, node.get_logger()
        self._clock = node.get_clock()
        self._targets, self._history = Targets(settings), History()
        self._ranging = Ranging(node, self._targets)
        self._wake = node.create_guard_condition(self._work)
        self._starts = Starts(self._targets, self._history, self._warn, self._wake.trigger)
        self._triggers = Triggers(node, self._targets, self._starts)
        self._diagnostics = Diagnostics(node)
        self._frame: Frame | None = None
        self._frame_clock = 0
        """The node's clock when the latest frame had been dealt with."""
        self._matched = 0.0
        self._camera = Camera(node, settings[InputConfig], self._history, self._work)
        steady = Clock(clock_type=ClockType.STEADY_TIME)
        self._timer = node.create_timer(TICK, self._tick, clock=steady)

    @property
    def topic(self) -> str:
        return self._camera.subscription.topic

    def configure(self, settings: Settings) -> None:
        """Take new settings, and subscribe afresh only where they call for it."""
        old, inputs = self._targets.settings, settings[InputConfig]
        self._targets.configure(settings)
        reopen = any(
            old.values[name] != settings.values[name]
            for name in ("image_transport", "frame_mode", "queue_size")
        )
        if reopen:
            self._camera.subscription.close()
            self._camera = Camera(self._node, inputs, self._history, self._work)
        self._camera.config = inputs
        if reopen or settings[GeometryConfig] != old[GeometryConfig]:
            self._ranging.configure()
        if settings[StartConfig] != old[StartConfig]:
            self._triggers.configure()

    def start(self, request: Request, patience: float) -> str:
        """Say what becomes of a start, or raise ValueError with the reason for refusing it."""
        reply = self._starts.request(request, patience)
        if self._frame is not None and not request.stamp and self._stalled():
            reply += f", on a frame that is {self._silence() / SECOND:.1f} s old"
        return reply

    def stop(self, id: str) -> str:
        """Stop one target, or all for an empty id. Raises ValueError if there is no such target."""
        known = {*self._targets.ids, *self._starts.ids}
        if id and id not in known:
            raise ValueError(f"no target is named {id!r}: there is {_listed(known)}")
        stopped = {id} if id else known
        for name in stopped:
            self._starts.cancel(name)
        if running := stopped & set(self._targets.ids):
            self._targets.give_up(running, ended=True)
            self._announce()
        return f"stopped {_listed(stopped)}"

    def close(self) -> None:
        self.stop("")
        self._node.destroy_timer(self._timer)
        self._node.destroy_guard_condition(self._wake)
        for part in (self._camera.subscription, self._ranging, self._triggers, self._diagnostics):
            part.close()

    def _work(self) -> None:
        """One frame, then one slice of catching up. Replayed frames wait for late targets."""
        began = perf_counter()
        replaying = self._camera.config.frame_mode == "every"
        if not (replaying and self._starts.behind):
            watched = self._outputs.watched
            idle = not (self._targets.ids or self._starts.ids or watched)
            if frame := self._camera.next_frame(idle=idle):
                self._process(frame, began, watched=watched)
        self._starts.catch_up()
        if self._starts.behind or self._camera.queue:
            self._wake.trigger()

    def _process(self, frame: Frame, began: float, *, watched: bool) -> None:
        targets, outputs = self._targets, self._outputs
        self._frame = frame
        targets.update(frame)
        tracking = sum(target.cost for target in targets)
        self._starts.on_frame(frame)
        report = targets.report(
            frame, self._ranging.prepare(frame, backlog=bool(self._camera.queue))
        )
        outputs.publish_tracks(report)
        overhead = perf_counter() - began - tracking
        published = self._clock.now().nanoseconds
        outputs.publish_sighting(report, judged=bool(targets.primary and targets.primary.judged))
        outputs.publish_state(report)
        if watched:
            outputs.publish_picture(report)

        # Freeing a large frame takes time, so it waits until the tracks are out.
        self._history.trim(self._camera.config.buffer_megabytes * 1e6)
        self._log_endings(report)
        latency = (published - frame.time) / SECOND
        self._diagnostics.time(tracker=tracking, overhead=overhead, latency=latency)
        self._frame_clock = published
        # Chores are done now, when the next frame is furthest away, and not on the timer.
        self._timer.reset()
        if monotonic() - self._matched > MATCH_PERIOD:
            self._match()
        self._diagnose()

    def _tick(self) -> None:
        """Runs only in gaps between frames."""
        if self._stalled():
            self._work()  # A frame may have come while the node itself was busy.
        if self._stalled() and any(t.result.status or t.result.confidence for t in self._targets):
            self._targets.give_up(self._targets.ids, ended=False)
            self._announce(after=self._silence())
        self._starts.expire()
        self._match()
        self._diagnose()

    def _match(self) -> None:
        ranging, triggers = self._ranging.subscriptions, self._triggers.subscriptions
        for subscription in (self._camera.subscription, *ranging, *triggers):
            subscription.match()
        self._matched = monotonic()

    def _diagnose(self) -> None:
        if self._diagnostics.due:
            self._diagnostics.publish(self._camera, self._targets, self._ranging.problem)

    def _silence(self) -> int:
        """Nanoseconds on the node's clock since the latest frame."""
        now = self._clock.now().nanoseconds
        if not 0 < self._frame_clock <= now:  # Simulated time has just begun, or has jumped back.
            self._frame_clock = now
        return now - self._frame_clock

    def _stalled(self) -> bool:
        timeout = self._camera.config.frame_timeout * SECOND
        return self._silence() > timeout and not self._camera.queue

    def _announce(self, after: int = 0) -> None:
        """Publish a change that no frame has brought, stamped so long after the latest frame."""
        if self._frame is None:
            return
        report = self._targets.report(self._frame)
        if self._frame.stamp:
            report = report._replace(frame=self._frame._replace(stamp=self._frame.stamp + after))
        self._outputs.publish_tracks(report)
        self._outputs.publish_state(report)

    def _log_endings(self, report: Report) -> None:
        for track in report.tracks:
            if track.failure:
                self._logger.error(f"{track.id!r} has ended: its tracker raised {track.failure}")
            elif track.duplicate_of:
                self._logger.info(f"{track.id!r} has ended: it duplicates {track.duplicate_of!r}")
            elif track.ended:
                self._logger.info(f"{track.id!r} has ended: it was unseen for lost_timeout")

    def _warn(self, text: str) -> None:
        self._logger.warning(text)


def _listed(ids: set[str]) -> str:
    return ", ".join(map(repr, sorted(ids))) or "no target"
