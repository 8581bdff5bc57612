"""Which of a detector's boxes become targets."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

from ..trackers.box import Box
from ..trackers.result import Status
from .config import StartConfig, TargetsConfig
from .starts import Request, Starts
from .targets import Targets


class Detection(NamedTuple):
    """One hypothesis about one box."""

    box: Box
    class_id: str
    score: float


class DetectorStarts:
    """Starts a target on each new detection. None is primary, and a place is kept for that."""

    def __init__(self, targets: Targets, starts: Starts) -> None:
        self._targets, self._starts = targets, starts
        self._numbers = itertools.count(1)

    def offer(self, detections: Iterable[Detection], stamp: int) -> list[str]:
        """Take the detections of one frame, best first. Returns the reasons for any refusals."""
        config = self._targets.settings[StartConfig]
        classes = {name.strip() for name in config.detector_classes.split(",")} - {""}
        wanted = [
            detection
            for detection in detections
            if detection.score >= config.detector_min_score
            and (not classes or detection.class_id in classes)
        ]
        if not wanted:
            return []
        tracked = list(self._starts.boxes_at(stamp))
        unseen = frozenset(
            target.id
            for target in self._targets
            if target.result_at(stamp).status is not Status.TRACKING
        )
        refusals = []
        for box, class_id, _ in sorted(wanted, key=lambda detection: -detection.score):
            if any(box.iou(other) > config.detector_overlap for other in tracked):
                continue
            try:
                self._starts.request(Request(box, self._new_id(class_id), "", stamp, unseen))
                tracked.append(box)
            except ValueError as error:
                refusals.append(str(error))
        return refusals

    def _new_id(self, class_id: str) -> str:
        config = self._targets.settings[TargetsConfig]
        taken = {*self._targets.ids, *self._starts.ids, config.primary_id}
        if len(taken) >= config.max_targets:
            raise ValueError(f"max_targets is {config.max_targets}, with one kept for the primary")
        names = (f"{class_id or 'object'}_{number}" for number in self._numbers)
        return next(name for name in names if name not in taken)
