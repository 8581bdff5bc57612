"""Fit the regain weights of long_term/calibration.py to the boxes that the search inspects.

    python -m test.trackers.long_term.fit_regain DATASET SPEC

The weights decide which boxes are inspected, so fit again after a large change.
"""

import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np

from tensor_tracker_ros import Box
from tensor_tracker_ros.evaluation.datasets import load_dataset
from tensor_tracker_ros.evaluation.entrant import parse_entrants
from tensor_tracker_ros.evaluation.stress import RETURNS, stressed
from tensor_tracker_ros.pipeline.threads import limit_threads
from tensor_tracker_ros.trackers.long_term.memory import Memory

from ..calibrate import logistic

ON, OFF = 0.4, 0.1
"""Overlaps above which a box is the target, and below which it is something else."""
MOST_ON, MOST_OFF = 8, 60
"""The most that one sequence weighs, in boxes of each kind."""
RIDGE = 5e-5


def inspected(sequence, entrant):
    """Rows of (weight, on target, *evidence), up to the first frame reported on the wrong thing."""
    sightings, rows, inspect = [], [], Memory.inspect

    def recorded(memory, view, place):
        sightings.append(inspect(memory, view, place))
        return sightings[-1]

    tracker, frames = entrant.create(seed=0), sequence.frames()
    tracker.init(next(frames), sequence.truth[0], sequence.stamps[0])
    later = zip(sequence.truth[1 : RETURNS + 30], sequence.stamps[1:], frames, strict=False)
    with patch.object(Memory, "inspect", recorded):
        for truth, stamp, image in later:
            result, true = tracker.update(image, stamp), Box(*np.nan_to_num(truth))
            possible = (each for each in sightings if each.evidence.possible)
            rows += [(each.box.iou(true), *each.evidence) for each in possible]
            sightings.clear()
            if result.confidence > 0.5 and true.area and result.box.iou(true) < OFF:
                break
    on, off = [row for row in rows if row[0] > ON], [row for row in rows if row[0] < OFF]
    return [
        (min(most / len(kind), 1), row[0] > ON, *row[1:])
        for kind, most in ((on, MOST_ON), (off, MOST_OFF))
        for row in kind
    ]


def main(folder, spec):
    limit_threads(1)
    (entrant,) = parse_entrants(spec)
    sequences = stressed(load_dataset(Path(folder))).sequences
    rows = np.array([row for each in sequences for row in inspected(each, entrant)])
    weights = logistic(rows[:, 2:], rows[:, 1], rows[:, 0], RIDGE, lowest=0)
    print("regain", weights, f"from {len(rows)} boxes")


if __name__ == "__main__":
    main(*sys.argv[1:])
