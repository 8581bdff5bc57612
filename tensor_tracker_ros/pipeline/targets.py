"""Every target by id."""

from collections.abc import Collection, Iterable, Iterator

from ..geometry import CameraPose, GeometryConfig, Locator
from .config import DEFAULT_ID, StartConfig, TargetsConfig
from .frame import SECOND, Frame, Report
from .settings import Settings
from .target import Target


class Targets:
    """Takes frames and gives tracks: `update`, then any `start`, then `report`."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.locator = Locator(settings[GeometryConfig])
        self._targets: dict[str, Target] = {}
        self._turn = 0
        self._moved = False

    def __iter__(self) -> Iterator[Target]:
        return iter(self._targets.values())

    @property
    def ids(self) -> Collection[str]:
        return self._targets.keys()

    @property
    def primary(self) -> Target | None:
        return self._targets.get(self.settings[TargetsConfig].primary_id)

    def configure(self, settings: Settings) -> None:
        """Take new settings. A running target keeps the tracker that it was started with."""
        self.settings = settings
        if settings[GeometryConfig] != self.locator.config:
            self.locator = Locator(settings[GeometryConfig])

    def start(self, frame: Frame, box: Iterable[float], id: str = "", tracker: str = "") -> Target:
        """Start or restart a target on the latest frame. A ValueError says why not."""
        id, tracker = id or DEFAULT_ID, tracker or self.settings[TargetsConfig].tracker
        self.check_room(id)
        target = Target(id, tracker, self.settings, frame, box)
        self.add(target)
        self._moved = True
        return target

    def check_room(self, id: str, promised: Iterable[str] = ()) -> None:
        """Raise ValueError if this id, with those promised a place, would pass max_targets."""
        limit = self.settings[TargetsConfig].max_targets
        taken = {*self._targets, *promised}
        if id not in taken and len(taken) >= limit:
            raise ValueError(f"max_targets is {limit}, and that many are running: stop one first")

    def add(self, target: Target) -> None:
        """Take on a target that has seen the latest frame."""
        self.discard(target.id)
        self._targets[target.id] = target

    def discard(self, id: str) -> None:
        """Drop a target without a last report, because another takes its id."""
        self._targets.pop(id, None)
        self.locator.forget(id)

    def update(self, frame: Frame) -> None:
        """Follow every target into the next frame."""
        self._moved = True
        shares = self._search_shares()
        for target in self:
            target.update(frame, shares.get(target.id, 0.0))
        for target in self:
            if target.may_duplicate and target.seen and target is not self.primary:
                self._end_if_duplicate(target)

    def give_up(self, ids: Iterable[str], *, ended: bool) -> None:
        """Make these targets LOST: for good, or until the next frame."""
        for id in ids:
            self._targets[id].give_up(ended=ended)

    def report(self, frame: Frame, camera_pose: CameraPose | None = None) -> Report:
        """The tracks as they stand. An ended one is reported once, and its place is then free."""
        if self._moved:
            self._locate(frame, camera_pose)
        primary_id = self.settings[TargetsConfig].primary_id
        tracks = [target.track(primary_id) for target in self]
        for track in tracks:
            if track.ended:
                self.discard(track.id)
        return Report(frame, tracks, self.locator.position_frame(frame.frame_id))

    def _end_if_duplicate(self, target: Target) -> None:
        """The first frame in which both are seen decides, so a later crossing ends neither."""
        overlap = self.settings[StartConfig].detector_overlap
        for older in self:
            if older.id in target.may_duplicate and older.seen:
                target.may_duplicate.remove(older.id)
                if older.result.box.iou(target.result.box) > overlap:
                    target.end_as_duplicate(older.id)
                    return

    def _locate(self, frame: Frame, camera_pose: CameraPose | None) -> None:
        results = {target.id: target.result for target in self}
        located = self.locator.locate(
            results, frame.time / SECOND, frame.frame_id, frame.size, camera_pose
        )
        for target in self:
            target.location = located[target.id]
        self._moved = False

    def _search_shares(self) -> dict[str, float]:
        """Split one budget: at least half to an unseen primary, the rest to the others in turn."""
        searching = [target for target in self if not target.seen] or list(self)
        primary = self.primary
        chosen = [target for target in searching if target is primary]
        others = [target for target in searching if target is not primary]
        if others:
            self._turn += 1
            chosen.append(others[self._turn % len(others)])
        return {target.id: 1 / len(chosen) for target in chosen}
