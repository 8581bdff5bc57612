"""The runs of a benchmark, scored by suite, tracker and sequence."""

import math
import platform
from collections import defaultdict
from typing import Any

import cv2
import numba
import numpy as np

from .entrant import Entrant
from .metrics import Run, Scores, score
from .sequence import Dataset


class Results:
    """Runs, with the dataset and the entrants that they came from."""

    def __init__(self, dataset: Dataset, entrants: list[Entrant], runs: list[Run]) -> None:
        self.suites = dataset.suites
        self.entrants = entrants
        self.trackers = [entrant.label for entrant in entrants]
        self.peers = [entrant.label for entrant in entrants if entrant.is_peer]
        self.failed = [run for run in runs if run.failure]
        self._runs: dict[tuple[str, str], list[Run]] = defaultdict(list)
        for run in runs:
            self._runs[run.tracker, run.sequence].append(run)

    def runs(self, suite: str, tracker: str, sequence: str | None = None) -> list[Run]:
        """A tracker's runs on a suite, or on one of its sequences, cut to the suite's lengths."""
        counts = self.suites[suite]
        names = counts if sequence is None else [sequence]
        return [run.head(counts[name]) for name in names for run in self._runs[tracker, name]]

    def scores(self, suite: str, tracker: str, sequence: str | None = None) -> Scores:
        return score(self.runs(suite, tracker, sequence))

    def auc_by_seed(self, suite: str, tracker: str) -> dict[int, float]:
        runs = self.runs(suite, tracker)
        seeds = sorted({run.seed for run in runs})
        return {seed: score([run for run in runs if run.seed == seed]).auc for seed in seeds}

    def speed_ratios(self, suite: str, tracker: str) -> dict[str, float]:
        """How many times as fast as each peer a tracker is."""
        own = self.scores(suite, tracker).mean_ms or math.nan
        return {peer: self.scores(suite, peer).mean_ms / own for peer in self.peers}

    def as_dict(self) -> dict[str, Any]:
        """Every score as plain values for JSON, with None for one that is undefined."""
        return {
            "versions": versions(),
            "trackers": {e.label: {"tracker": e.tracker, **e.options} for e in self.entrants},
            "suites": {
                suite: {tracker: self._entry(suite, tracker) for tracker in self.trackers}
                for suite in self.suites
            },
            "failures": [
                {key: getattr(run, key) for key in ("tracker", "sequence", "seed", "failure")}
                for run in self.failed
            ],
        }

    def _entry(self, suite: str, tracker: str) -> dict[str, Any]:
        return {
            **_plain(self.scores(suite, tracker)._asdict()),
            "auc_by_seed": self.auc_by_seed(suite, tracker),
            "speed_ratios": _plain(self.speed_ratios(suite, tracker)),
            "sequences": {
                name: _plain(self.scores(suite, tracker, name)._asdict())
                for name in self.suites[suite]
            },
        }


def versions() -> dict[str, str]:
    """What the figures were measured with."""
    return {
        "Python": platform.python_version(),
        "NumPy": np.__version__,
        "OpenCV": cv2.__version__,
        "Numba": numba.__version__,
        "machine": platform.machine(),
    }


def _plain(values: dict[str, float]) -> dict[str, float | None]:
    return {name: None if math.isnan(value) else value for name, value in values.items()}
