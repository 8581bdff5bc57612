"""Scores of one pass from the first box. Boxes are rows of (x, y, width, height)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..trackers.image import Array
from ..trackers.result import Status

OVERLAP_THRESHOLDS = np.linspace(0, 1, 21)
PIXEL_THRESHOLDS = np.arange(51)
HIT = 0.5
"""A box is on its target above this overlap."""
MISS = 0.1
"""A box is on something else below this overlap."""
NEAR = 20
"""Pixels between centres within which a box counts towards precision."""
BINS = 10
PROMPT = 15
"""Frames within which a target that comes back should be tracked again."""


@dataclass(frozen=True, eq=False)
class Run:
    """What one tracker said in each frame of one sequence. Frame 0 holds the given box."""

    tracker: str
    sequence: str
    seed: int
    truth: Array
    boxes: Array
    confidence: Array
    status: Array
    seconds: Array
    """CPU time of each `update`; NaN where there was none."""
    failure: str = ""
    """Why the tracker gave up, if it did. The frames from there on count as lost."""

    @property
    def present(self) -> Array:
        return ~np.isnan(self.truth[:, 0])

    @property
    def tracking(self) -> Array:
        return self.status == Status.TRACKING

    @property
    def overlap(self) -> Array:
        """IoU in each frame; 0 where the target is absent."""
        return overlaps(self.boxes, self.truth)

    def head(self, count: int) -> "Run":
        """The run as if the sequence had only its first frames."""
        columns = ("truth", "boxes", "confidence", "status", "seconds")
        return replace(self, **{name: getattr(self, name)[:count] for name in columns})


class Scores(NamedTuple):
    """The metrics of some runs; NaN where no frame bears on one."""

    auc: float
    success: float
    precision: float
    centre_error: float
    f: float
    wrong: float
    ghost: float
    regained: float
    mean_ms: float
    p99_ms: float
    ece: float


class Reliability(NamedTuple):
    """Frames binned by confidence: how many, their mean confidence, and the share on target."""

    frames: Array
    confidence: Array
    hit_rate: Array

    @property
    def error(self) -> float:
        """The expected calibration error."""
        gaps = np.abs(self.confidence - self.hit_rate)
        return float(np.average(gaps, weights=self.frames)) if len(gaps) else np.nan


def overlaps(boxes: Array, truth: Array) -> Array:
    """Intersection over union of each pair of rows; 0 where either is NaN."""
    near = np.maximum(boxes[:, :2], truth[:, :2])
    far = np.minimum(boxes[:, :2] + boxes[:, 2:], truth[:, :2] + truth[:, 2:])
    shared = np.clip(far - near, 0, None).prod(axis=1)
    union = boxes[:, 2:].prod(axis=1) + truth[:, 2:].prod(axis=1) - shared
    return np.minimum(np.nan_to_num(shared / union), 1.0)


def centre_errors(boxes: Array, truth: Array) -> Array:
    """Pixels between the centres of each pair of rows."""
    difference = boxes - truth
    return np.linalg.norm(difference[:, :2] + difference[:, 2:] / 2, axis=1)


def success_curve(run: Run) -> Array:
    """The share of present frames whose overlap is above each of OVERLAP_THRESHOLDS."""
    return (run.overlap[run.present, None] > OVERLAP_THRESHOLDS).mean(axis=0)


def precision_curve(run: Run) -> Array:
    """The share of present frames whose centre error is within each of PIXEL_THRESHOLDS."""
    errors = centre_errors(run.boxes, run.truth)
    return (errors[run.present, None] <= PIXEL_THRESHOLDS).mean(axis=0)


def regained(run: Run) -> list[bool]:
    """For each return of the target: was it tracked, and on target, within PROMPT frames?"""
    back = run.tracking & (run.overlap > HIT)
    returns = np.flatnonzero(run.present[1:] & ~run.present[:-1]) + 1
    return [bool(back[frame : frame + PROMPT].any()) for frame in returns]


def reliability(runs: Iterable[Run]) -> Reliability:
    """The occupied ones of ten equal bins, over all frames but each run's first."""
    pairs = [(run.confidence[1:], run.overlap[1:] > HIT) for run in runs]
    confidence, hit = (np.concatenate(column) for column in zip(*pairs, strict=True))
    bins = np.clip((confidence * BINS).astype(int), 0, BINS - 1)
    count = np.bincount(bins)
    used = count > 0
    means = (np.bincount(bins, values)[used] / count[used] for values in (confidence, hit))
    return Reliability(count[used], *means)


def score(runs: list[Run]) -> Scores:
    """Each run weighs the same, except in `regained`, `p99_ms` and `ece`, which pool the runs."""
    each = [_own_metrics(run) for run in runs]
    seconds = np.concatenate([run.seconds for run in runs])
    timed = seconds[~np.isnan(seconds)]
    return Scores(
        **{name: _mean(np.array([metrics[name] for metrics in each])) for name in each[0]},
        regained=_mean(np.array([each for run in runs for each in regained(run)], float)),
        p99_ms=1000 * float(np.percentile(timed, 99)) if len(timed) else np.nan,
        ece=reliability(runs).error,
    )


def _own_metrics(run: Run) -> dict[str, float]:
    overlap, present, tracking = run.overlap, run.present, run.tracking
    reported, recalled = _mean(overlap[tracking]), _mean((overlap * tracking)[present])
    return {
        "auc": _mean(success_curve(run)),
        "success": _mean(overlap[present] > HIT),
        "precision": float(precision_curve(run)[NEAR]),
        "centre_error": _mean(centre_errors(run.boxes, run.truth)),
        "f": 2 * reported * recalled / (reported + recalled) if recalled else 0.0,
        "wrong": _mean(overlap[tracking] < MISS),
        "ghost": _mean(tracking[~present]),
        "mean_ms": 1000 * _mean(run.seconds),
    }


def _mean(values: Array) -> float:
    """The mean of the values that are not NaN, or NaN if there are none."""
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else np.nan
