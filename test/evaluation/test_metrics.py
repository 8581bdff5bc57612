import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros import Box, Status
from tensor_tracker_ros.evaluation import metrics
from tensor_tracker_ros.evaluation.metrics import Run, overlaps, reliability, score

TARGET, ABSENT = (0, 0, 10, 10), (np.nan,) * 4
SEEN, LOST = Status.TRACKING, Status.LOST
any_box = st.tuples(*[st.floats(-50, 50)] * 2, *[st.floats(1, 80)] * 2)


def make_run(rows):
    """From rows of truth, box, status and confidence."""
    truth, boxes, status, confidence = (np.array(each, float) for each in zip(*rows, strict=True))
    seconds = np.r_[np.nan, np.arange(1, len(rows)) / 1000]
    return Run("t", "s", 0, truth, boxes, confidence, status, seconds)


def test_every_metric_on_a_case_worked_by_hand():
    run = make_run(
        [
            (TARGET, TARGET, SEEN, 1.0),
            (TARGET, (0, 0, 10, 7.2), SEEN, 0.95),  # overlap 0.72
            (TARGET, (30, 40, 10, 10), SEEN, 0.91),  # wrong, 50 px away
            (TARGET, TARGET, Status.COASTING, 0.2),
            (ABSENT, TARGET, SEEN, 0.65),  # a ghost
            (ABSENT, TARGET, LOST, 0.0),
        ]
    )
    assert score([run])._asdict() == pytest.approx(
        {
            "auc": (20 + 15 + 0 + 20) / 21 / 4,
            "success": 3 / 4,
            "precision": 3 / 4,
            "centre_error": (1.4 + 50) / 4,
            "f": 1.72 / 4,
            "wrong": 2 / 4,
            "ghost": 1 / 2,
            "regained": np.nan,
            "mean_ms": 3,
            "p99_ms": 4.96,
            "ece": (2 * (0.93 - 0.5) + 0.8 + 0.65 + 0) / 5,
        },
        nan_ok=True,
    )


def test_sequences_weigh_the_same_and_undefined_metrics_are_left_out():
    short = make_run([(TARGET, TARGET, SEEN, 1), (ABSENT, TARGET, SEEN, 1)])
    long = make_run([(TARGET, TARGET, SEEN, 1)] + [(TARGET, (50, 0, 9, 9), LOST, 0)] * 9)
    assert score([short, long]).success == pytest.approx((1 + 0.1) / 2)
    assert score([short, long]).ghost == 1
    assert np.isnan(score([long]).ghost)


def test_an_honest_confidence_has_no_calibration_error():
    rng = np.random.default_rng(0)
    rows = [(TARGET if rng.random() < p else ABSENT, TARGET, SEEN, p) for p in rng.random(20_000)]
    bins = reliability([make_run(rows)])
    assert len(bins.frames) == 10
    assert bins.error < 0.015


@given(any_box, any_box)
def test_overlap_is_that_of_the_boxes(a, b):
    assert overlaps(np.array([a]), np.array([b]))[0] == pytest.approx(Box(*a).iou(Box(*b)))


def test_curves_agree_with_the_got10k_toolkit():
    toolkit = pytest.importorskip("got10k.experiments.otb")
    rng = np.random.default_rng(0)
    truth = rng.uniform(20, 100, (2000, 4)).round()
    boxes = np.maximum(truth + rng.normal(0, 12, truth.shape).round(), 1)
    run = make_run([(*pair, SEEN, 1) for pair in zip(truth, boxes, strict=True)])
    theirs = object.__new__(toolkit.ExperimentOTB)  # Its constructor downloads the dataset.
    theirs.nbins_iou, theirs.nbins_ce = 21, 51
    success, precision = theirs._calc_curves(*theirs._calc_metrics(boxes, truth))
    np.testing.assert_allclose(metrics.success_curve(run), success, atol=1e-12)
    np.testing.assert_allclose(metrics.precision_curve(run), precision, atol=1e-12)
    assert score([run])[:3] == pytest.approx((success.mean(), success[10], precision[20]))


def test_a_return_counts_if_it_is_tracked_within_15_frames():
    hidden, missed = (ABSENT, TARGET, LOST, 0.0), (TARGET, TARGET, LOST, 0.0)
    found = TARGET, TARGET, SEEN, 1.0
    run = make_run([found, hidden, *[missed] * 14, found, hidden, *[missed] * 15, found])
    assert score([run]).regained == 1 / 2
