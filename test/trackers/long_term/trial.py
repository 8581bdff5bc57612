"""Try the papers' parts in the search: compressive features propose, the tensor embedding verifies.

    python -m test.trackers.long_term.trial DATASET

Every part learns the true boxes of a clip's first frames, and is tested on three later frames.
"""

import sys
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path

import numpy as np

from tensor_tracker_ros import Box
from tensor_tracker_ros.evaluation.datasets import load_dataset
from tensor_tracker_ros.evaluation.metrics import MISS
from tensor_tracker_ros.evaluation.stress import LEAVES
from tensor_tracker_ros.pipeline.threads import limit_threads
from tensor_tracker_ros.trackers import compressive, tensor
from tensor_tracker_ros.trackers.compressive.model import CompressiveModel
from tensor_tracker_ros.trackers.compressive.variants import wmil_fct
from tensor_tracker_ros.trackers.long_term.camera import View
from tensor_tracker_ros.trackers.long_term.follower import VIEW_INTERVAL
from tensor_tracker_ros.trackers.long_term.identity import Identity
from tensor_tracker_ros.trackers.long_term.pieces import Pieces
from tensor_tracker_ros.trackers.long_term.search import PEAKS, best_in
from tensor_tracker_ros.trackers.tensor.scene import state_of

TESTED = 75, 90, 105
REACH = 4
"""Target sizes, each way, that a tile covers."""
FOUND = 0.3
"""The overlap from which a tracker can take a proposal over."""


class Contenders:
    """The layer's parts and the papers', with one target."""

    def __init__(self, image, box):
        rng = np.random.default_rng(0)
        side = compressive.CompressiveConfig().template_size
        config = compressive.CompressiveConfig(coarse_radius=REACH * side + 1.0)
        axis = np.arange(-REACH * side, REACH * side, config.coarse_step)
        self.shifts = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
        self.identity = Identity(View(image), box, rng, setting=False)
        self.compressive = CompressiveModel(config, rng, wmil_fct(config))
        self.tensor = tensor.TensorModel(tensor.VARIANTS["ssi_tdt"], tensor.TensorConfig(), rng)
        for model in (self.compressive, self.tensor):
            model.start(image, box)

    def learn(self, index, view, box):
        for model in (self.compressive, self.tensor):
            model.locate(view.image, box)
            model.learn(view.image, box)
        if index % VIEW_INTERVAL == 0:
            self.identity.adopt(self.identity.look(view, box), Pieces(view.image, box))
            for place in self.ridge_detector(view, box):
                if place.apart(box):
                    self.identity.reject(self.identity.look(view, place), Pieces(view.image, place))
            self.identity.train()

    def ridge_detector(self, view, box):
        tile = box.resized(*(2 * REACH * box.size + side for side in box[2:]))
        return [each.box for each in best_in(self.identity.detector, view, tile, box)]

    def compressive_features(self, view, box):
        model, peaks = self.compressive, []
        model._integral = model._template.integral(view.image, box)
        votes = model._mean_vote(self.shifts)
        for _ in range(PEAKS):
            best = self.shifts[votes.argmax()]
            votes[(abs(self.shifts - best) < np.divide(model._template.target, 2)).all(1)] = -np.inf
            peaks.append(model._template.moved(box, *best, 0))
        return peaks

    def kinship(self, view, box):
        return self.identity.kinship(self.identity.glance(view, box), Pieces(view.image, box))

    def layout(self, view, box):
        return self.identity.compare(self.identity.glance(view, box)).layout

    def tensor_embedding(self, view, box):
        scene = self.tensor._scene
        scene.look(view.image, box)
        return self.tensor._classifier.resemblance(scene.tensors(state_of(box)[None])[0])


def tried(sequence, seconds):
    """For each part, rows of (on target, score). A proposer's score is whether it found it."""

    def timed(part, *arguments):
        start = time.thread_time()
        answer = part(*arguments)
        seconds[part.__name__].append(time.thread_time() - start)
        return answer

    rng, rows = np.random.default_rng(0), defaultdict(list)
    for index, image in enumerate(islice(sequence.frames(), TESTED[-1] + 1)):
        view, true = View(image), Box(*sequence.truth[index])
        if index == 0:
            parts = Contenders(image, true)
        elif index < LEAVES:
            parts.learn(index, view, true)
        elif index in TESTED:
            centre, boxes = true.shifted(complex(*rng.uniform(-2, 2, 2)) * true.size), [true]
            for propose in (parts.ridge_detector, parts.compressive_features):
                places = timed(propose, view, centre)
                rows[propose.__name__].append((True, max(map(true.iou, places)) > FOUND))
                boxes += [each for each in places if each.iou(true) < MISS]
            for verify in (parts.kinship, parts.layout, parts.tensor_embedding):
                rows[verify.__name__] += [(box is true, timed(verify, view, box)) for box in boxes]
    return rows


def merit(clips, name):
    """A proposer's share of frames, or a verifier's AUROC with one threshold for all clips."""
    on, scores = np.array([row for clip in clips for row in clip[name]]).T
    return scores.mean() if on.all() else (scores[on > 0, None] > scores[on == 0]).mean()


def main(folder):
    limit_threads(1)
    seconds, frames = defaultdict(list), TESTED[-1] + 1
    clips = [
        tried(each, seconds)
        for each in load_dataset(Path(folder)).sequences
        if len(each.truth) >= frames and not np.isnan(each.truth[:frames]).any()
    ]
    print(len(clips), "clips")
    for name, times in seconds.items():
        print(f"{name}: {merit(clips, name):.3f} at {1000 * np.median(times):.2f} ms")
    draws = np.random.default_rng(0).choice(clips, (1000, len(clips)))
    for papers, ours in (
        ("compressive_features", "ridge_detector"),
        ("tensor_embedding", "kinship"),
    ):
        gains = [merit(draw, papers) - merit(draw, ours) for draw in draws]
        print(f"{papers} less {ours}, 95% interval:", np.percentile(gains, (2.5, 97.5)).round(3))


if __name__ == "__main__":
    main(*sys.argv[1:])
