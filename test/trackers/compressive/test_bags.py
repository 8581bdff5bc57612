"""The instance weights and the bag likelihood, against finite differences."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.trackers.compressive.bags import (
    bag_gradient,
    boosted,
    instance_weights,
    ranked,
)
from tensor_tracker_ros.trackers.compressive.search import disc

from .literal import rate_of_gain

WEIGHTS = instance_weights(disc(2))
INSTANCES = len(WEIGHTS) + 11
seeds = st.integers(0, 2**32 - 1)


def random_votes(seed, features):
    return np.random.default_rng(seed).normal(0, 2, (features, INSTANCES)).astype(np.float32)


def test_weights_fall_exponentially_with_distance():
    weights = instance_weights(np.array([(0, 0), (0, -1), (3, 4)]))
    assert weights.sum() == pytest.approx(1)
    np.testing.assert_allclose(weights / weights[0], np.exp([0, -1, -5]), rtol=1e-6)


@given(seeds)
def test_the_bag_gradient_agrees_with_finite_differences(seed):
    (response,) = random_votes(seed, 1)
    slow = [rate_of_gain(response, axis, WEIGHTS) for axis in np.eye(INSTANCES)]
    np.testing.assert_allclose(bag_gradient(response, WEIGHTS), slow, rtol=1e-4, atol=1e-8)


@pytest.mark.parametrize("certainty", [-1e14, 1e14])
def test_the_gradient_keeps_its_signs_when_the_sigmoid_saturates(certainty):
    gradient = bag_gradient(np.full(INSTANCES, certainty, np.float32), WEIGHTS)
    assert np.isfinite(gradient).all()
    assert gradient[: len(WEIGHTS)].min() > 0 > gradient[len(WEIGHTS) :].max()


@given(seeds)
def test_ranking_keeps_the_features_that_raise_the_likelihood_fastest(seed):
    votes, chosen = random_votes(seed, 20), np.array([3, 8, 9])
    rates = [rate_of_gain(votes[chosen].mean(axis=0), vote, WEIGHTS) for vote in votes]
    assert set(ranked(votes, WEIGHTS, chosen, 6)) == set(np.argsort(rates)[-6:])


@given(seeds)
def test_boosting_adds_the_steepest_unused_feature_each_round(seed):
    votes, picked = random_votes(seed, 20), []
    for _ in range(5):
        response = votes[picked].sum(axis=0)
        rates = {i: rate_of_gain(response, votes[i], WEIGHTS) for i in set(range(20)) - set(picked)}
        picked.append(max(rates, key=rates.get))
    assert set(boosted(votes, WEIGHTS, np.arange(20), 5)) == set(picked)
