"""Fit the confidence weights of long_term/calibration.py on half of the sequences.

    python -m test.trackers.calibrate DATASET SPEC

Sequences alternate, in the dataset's order, between fitting and checking.
"""

import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from tensor_tracker_ros.evaluation.datasets import load_dataset
from tensor_tracker_ros.evaluation.entrant import parse_entrants
from tensor_tracker_ros.evaluation.metrics import HIT
from tensor_tracker_ros.evaluation.runner import run_sequence
from tensor_tracker_ros.evaluation.sequence import Dataset
from tensor_tracker_ros.evaluation.stress import stressed
from tensor_tracker_ros.pipeline.threads import limit_threads
from tensor_tracker_ros.trackers.long_term.judge import Judge

RIDGE = 1e-3
MADE = 0.25
"""The weight of a stress variant's frame. They are needed, as real clips have few absences."""


def observed(sequence, entrants):
    """Rows of (seen, on target, *predictors), one for each frame that the judge was asked about."""
    asked = []

    def numbered(judge, evidence, seen, detached):
        # Confidence steers nothing, so it can carry the number of the question to its frame.
        asked.append((seen, *judge.predictors(evidence, seen, detached)))
        return 1.0 + len(asked)

    with patch.object(Judge, "confidence", numbered):
        (run,) = run_sequence(sequence, entrants)
    frames = np.flatnonzero(run.confidence > 1)
    rows = np.array(asked)[run.confidence[frames].astype(int) - 2]
    return np.insert(rows, 1, run.overlap[frames] > HIT, axis=1)


def logistic(predictors, outcomes, shares):
    """The weights of a logistic regression, and then its intercept."""
    mean = predictors.mean(axis=0)
    design = np.column_stack((predictors - mean, np.ones(len(predictors))))
    shares = shares / shares.sum()

    def loss(weights):
        odds = design @ weights
        value = shares @ (np.logaddexp(0, odds) - outcomes * odds) + RIDGE * weights @ weights / 2
        return value, design.T @ (shares * (expit(odds) - outcomes)) + RIDGE * weights

    weights = minimize(loss, np.zeros(len(mean) + 1), jac=True, tol=1e-12).x
    weights[-1] -= mean @ weights[:-1]
    return tuple(weights.round(2).tolist())


def main(folder, spec):
    limit_threads(1)
    entrants = parse_entrants(spec)
    fitting = load_dataset(Path(folder)).sequences[::2]
    real, made = (
        np.vstack([observed(each, entrants) for each in sequences])
        for sequences in (fitting, stressed(Dataset.of("fitting", fitting)).sequences)
    )
    rows, shares = np.vstack((real, made)), np.repeat((1, MADE), (len(real), len(made)))
    print("fitted on", ",".join(each.name for each in fitting))
    for name, chosen in (("seen", rows[:, 0] == 1), ("unseen", rows[:, 0] == 0)):
        weights = logistic(rows[chosen, 2:], rows[chosen, 1], shares[chosen])
        print(name, weights, f"from {chosen.sum()} frames")


if __name__ == "__main__":
    main(*sys.argv[1:])
