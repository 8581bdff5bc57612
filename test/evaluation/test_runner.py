import csv

import numpy as np
import pytest

from tensor_tracker_ros import create_tracker
from tensor_tracker_ros.evaluation import runner
from tensor_tracker_ros.evaluation.datasets import load_dataset
from tensor_tracker_ros.evaluation.entrant import parse_entrants
from tensor_tracker_ros.evaluation.metrics import score
from tensor_tracker_ros.evaluation.results import Results
from tensor_tracker_ros.evaluation.runner import run_dataset, run_sequence
from tensor_tracker_ros.evaluation.sequence import Dataset

from ..media import clips


class Drift:
    def __init__(self, name="drift", count=12):
        self.name, self.count, self.decoded = name, count, 0
        self.truth, self.stamps = clips.boxes(count), np.arange(count) / 10

    def frames(self):
        self.decoded += 1
        return clips.frames(self.count)


def test_runs_in_blocks_give_the_boxes_of_the_python_api(monkeypatch):
    monkeypatch.setattr(runner, "BLOCK_BYTES", 200_000)
    sequence, progress = Drift(), []
    runs = run_sequence(sequence, parse_entrants("wmil_fct,kcf"), 2, progress=progress.append)
    assert [(run.tracker, run.seed) for run in runs] == [
        ("wmil_fct", 0),
        ("wmil_fct", 1),
        ("kcf", 0),
    ]
    assert (sequence.decoded, list(filter(None, progress))) == (1, [4, 4, 4])

    first, *rest = clips.frames(12)
    tracker = create_tracker("wmil_fct", seed=1)
    tracker.init(first, sequence.truth[0], 0.0)
    expected = [tracker.update(image, n / 10).box for n, image in enumerate(rest, 1)]
    np.testing.assert_array_equal(runs[1].boxes[1:], expected)
    assert np.isnan(runs[1].seconds[0])
    assert (runs[1].seconds[1:] > 0).all()


def test_suites_share_one_run_of_a_sequence():
    sequence, entrants = Drift(), parse_entrants("kcf")
    dataset = Dataset([sequence], {"whole": {"drift": 12}, "start": {"drift": 5}})
    results = Results(dataset, entrants, run_dataset(dataset, entrants))
    assert sequence.decoded == 1
    assert [len(results.runs(suite, "kcf")[0].boxes) for suite in dataset.suites] == [12, 5]


def test_two_cores_give_the_boxes_of_one():
    dataset = Dataset.of("all", [Drift("a", 6), Drift("b", 9)])
    progress = []
    alone = run_dataset(dataset, parse_entrants("kcf"))
    shared = run_dataset(dataset, parse_entrants("kcf"), jobs=2, progress=progress.append)
    assert [run.boxes.tolist() for run in shared] == [run.boxes.tolist() for run in alone]
    assert sum(progress) == 15


def test_a_refused_box_scores_nothing_and_says_why():
    sequence = Drift()
    sequence.truth[0] = (5, 5, 2, 2)
    (run,) = run_sequence(sequence, parse_entrants("kcf"))
    assert "frame 0: the box (5, 5, 2, 2) is below the minimum" in run.failure
    assert (score([run]).auc, score([run]).f) == (0, 0)


def test_a_sequence_that_ends_early_is_an_error():
    sequence = Drift()
    sequence.count = 7
    with pytest.raises(ValueError, match="ends after 7 of its 12 frames"):
        run_sequence(sequence, parse_entrants("kcf"))


def test_csrt_scores_as_it_does_outside_this_package(data):
    with (data / "sequences/peers.csv").open() as file:
        expected = next(row for row in csv.DictReader(file) if row["name"] == "Deer")
    (clip,) = load_dataset(data / "sequences", names=["Deer"]).sequences
    scores = score(run_sequence(clip, parse_entrants("csrt")))
    assert scores.auc == pytest.approx(float(expected["csrt_auc"]), abs=0.02)
    assert scores.centre_error == pytest.approx(float(expected["csrt_centre_error"]), abs=0.5)
