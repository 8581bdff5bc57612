"""Fit the WEIGHTS of correlation/margins.py, and say what they gain on clips left out of the fit.

python -m test.trackers.correlation.fit_margins DATASET
"""

import sys
from itertools import islice
from pathlib import Path

import numpy as np

from tensor_tracker_ros import Box
from tensor_tracker_ros.evaluation.datasets import load_dataset
from tensor_tracker_ros.pipeline.threads import limit_threads
from tensor_tracker_ros.trackers.correlation import margins
from tensor_tracker_ros.trackers.correlation.config import CorrelationConfig
from tensor_tracker_ros.trackers.correlation.model import CorrelationModel

STRETCH, MOST = 300, 2
"""The frames in a run, and the most runs each way from one sequence, so that none dominates."""
RIDGE, FOLDS = 150, 4


def samples(frames, truth):
    """The predictors, the filter's box and the true box, for as long as the filter holds on."""
    model, box = CorrelationModel(CorrelationConfig(), np.random.default_rng(0)), Box(*truth[0])
    model.start(frames[0], box)
    measured = model._margins
    for image, true in zip(frames[1:], truth[1:], strict=True):
        box = model.locate(image, box).box
        if not box.iou(Box(*true)) > 0.2:
            return
        model.learn(image, box)
        yield measured.predictors(image, box), box, Box(*true)


def sampled(sequence):
    """The samples of runs forwards and backwards."""
    frames, rows = sequence.frames(), []
    for start in range(0, len(sequence.truth), STRETCH)[:MOST]:
        images, truth = list(islice(frames, STRETCH)), sequence.truth[start : start + STRETCH]
        for way in (1, -1):
            if not np.isnan(truth[::way][0]).any():
                rows += samples(images[::way], truth[::way])
    return rows


def errors(box, true):
    left, top = (box.x - true.x) / box.width, (box.y - true.y) / box.height
    return left, true.width / box.width - 1 - left, top, true.height / box.height - 1 - top


def fitted(rows):
    design = np.vstack([predictors for predictors, _, _ in rows])
    wanted = np.ravel([errors(box, true) for _, box, true in rows]).clip(-0.3, 0.3)
    return np.linalg.solve(design.T @ design + RIDGE * np.eye(design.shape[1]), design.T @ wanted)


def gain(rows, weights):
    return np.mean(
        [
            margins.widened(box, predictors @ weights).iou(true) - box.iou(true)
            for predictors, box, true in rows
        ]
    )


def main(folder):
    limit_threads(1)
    margins.WEIGHTS[:] = 0
    clips = [rows for each in load_dataset(Path(folder)).sequences if (rows := sampled(each))]
    gains = []
    for fold in range(FOLDS):
        weights = fitted([row for i, rows in enumerate(clips) if i % FOLDS != fold for row in rows])
        gains += [gain(rows, weights) for rows in clips[fold::FOLDS]]
    print(f"held-out IoU {np.mean(gains):+.4f} ± {np.std(gains) / len(gains) ** 0.5:.4f}")
    print(fitted([row for rows in clips for row in rows]).round(3).tolist())


if __name__ == "__main__":
    main(*sys.argv[1:])
