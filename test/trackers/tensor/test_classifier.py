import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.trackers.tensor.classifier import Classifier
from tensor_tracker_ros.trackers.tensor.embedding import Embedding

from . import literal

IDENTITY = Embedding((np.eye(5, dtype="f"), np.eye(4, dtype="f")))


@given(st.integers(0, 2**16), st.integers(1, 20), st.integers(1, 20), st.floats(0, 1))
def test_margins_and_votes_compare_the_nearest_of_each_side(seed, k, ranking, anchor):
    x, y = literal.labelled(seed)
    unlabelled, _ = literal.labelled(seed + 1, (0, 5, 0, 0))
    verdict = Classifier(IDENTITY, x, y, (k, ranking), anchor).judge(unlabelled)

    def nearest(sample, side, count):
        distances = sorted(literal.distance(sample, other) for other in x[side])[:count]
        return np.sqrt(np.mean(np.square(distances)))

    for sample, margin, vote in zip(unlabelled, *verdict, strict=True):
        positive, negative = nearest(sample, y > 0, k), nearest(sample, y < 0, ranking)
        first = literal.distance(sample, x[y > 0][0])
        anchored = np.sqrt((1 - anchor) * positive**2 + anchor * first**2)
        assert margin == pytest.approx((negative - anchored) / (negative + anchored), abs=1e-5)
        assert vote == (positive < nearest(sample, y < 0, k))


def test_a_positive_resembles_fully_however_faint_and_its_opposite_does_not():
    x, y = literal.labelled(0)
    classifier = Classifier(IDENTITY, x, y, (3, 3))
    background, target = x[y < 0].mean(axis=0), x[y > 0][4]
    assert classifier.resemblance(target) == pytest.approx(1, abs=1e-5)
    assert classifier.resemblance((target + background) / 2) == pytest.approx(1, abs=1e-5)
    assert classifier.resemblance(2 * background - target) < 0.5
