"""Equations 2.4 to 2.7."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.trackers.compressive.bayes import NaiveBayes

from .literal import log_ratios, moments, updated

FEATURES, POSITIVES, NEGATIVES = 7, 9, 13
seeds = st.integers(0, 2**32 - 1)


def samples(rng, count=POSITIVES + NEGATIVES):
    return rng.normal(rng.uniform(-50, 50, (FEATURES, 1)), 20, (FEATURES, count)).astype(np.float32)


def trained(rng, lam, noise=0.0, limit=1e12):
    """A classifier after four frames, and the (mu, sigma) that the paper gives each class."""
    bayes = NaiveBayes(np.full(FEATURES, noise, np.float32), limit)
    weights = rng.dirichlet(np.ones(POSITIVES)).astype(np.float32)
    positive = negative = (0.0, 0.0)
    for retention in (0.0, lam, lam, lam):
        v = samples(rng)
        bayes.update(v, weights, retention)
        positive = updated(positive, moments(v[:, :POSITIVES], weights), retention)
        even = np.full(NEGATIVES, 1 / NEGATIVES)
        negative = updated(negative, moments(v[:, POSITIVES:], even), retention)
    return bayes, positive, negative


@given(seeds, st.floats(0, 1))
def test_the_gaussians_follow_2_5_and_2_6(seed, lam):
    bayes, positive, negative = trained(np.random.default_rng(seed), lam)
    for fast, (mu, sigma) in ((bayes.positive, positive), (bayes.negative, negative)):
        np.testing.assert_allclose(fast, (mu, sigma**2), rtol=1e-4, atol=1e-3)


@given(seeds)
def test_the_response_is_the_log_ratio_2_7_over_the_chosen_features(seed):
    rng = np.random.default_rng(seed)
    bayes, positive, negative = trained(rng, 0.85)
    v, chosen = samples(rng, 37), rng.permutation(FEATURES)[:5]
    slow = log_ratios(v, positive, negative)[chosen]
    votes = v[chosen]
    np.testing.assert_allclose(bayes.classify(votes, chosen), slow.sum(axis=0), 1e-3, 1e-3)
    np.testing.assert_allclose(votes, slow, 1e-3, 1e-3)


def test_noise_widens_both_gaussians_and_the_limit_clips_each_vote():
    rng = np.random.default_rng(0)
    bayes, *classes = trained(rng, 0.85, noise=15.0, limit=0.5)
    v = samples(rng, 37)
    slow = log_ratios(v, *((mu, np.hypot(sigma, 15)) for mu, sigma in classes))
    assert np.abs(slow).max() > 0.5
    response = bayes.classify(v, np.arange(FEATURES))
    np.testing.assert_allclose(response, slow.clip(-0.5, 0.5).sum(axis=0), atol=1e-3)


def test_likeness_is_one_on_the_target_at_any_contrast_and_zero_on_the_background():
    bayes, *_ = trained(np.random.default_rng(0), 0.85)
    target, background = bayes.positive[0], bayes.negative[0]
    assert bayes.likeness(target) == pytest.approx(1, abs=1e-4)
    assert bayes.likeness((target + background) / 2) == pytest.approx(1, abs=1e-4)
    assert bayes.likeness(background) == bayes.likeness(2 * background - target) == 0
