import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar

from tensor_tracker_ros.trackers.tensor.boosting import (
    Opinion,
    assemble,
    classifier_weight,
    improve,
    semi_boost,
)
from tensor_tracker_ros.trackers.tensor.classifier import Verdict

from . import literal

SEEDS = st.integers(0, 2**16)
LABELS = np.repeat((1, -1), 8)
TRUTH = np.repeat((1, -1), 10)


def clusters(seed):
    """Descriptors of the labelled and then the unlabelled samples, in two groups."""
    sides = np.concatenate((LABELS, TRUTH))[:, None]
    return (np.random.default_rng(seed).standard_normal((len(sides), 3)) + 2 * sides).astype("f")


def verdict(*mistakes):
    """Of a classifier that is right about all but these samples."""
    margins = (TRUTH * np.linspace(0.2, 0.8, len(TRUTH))).astype("f")
    margins[list(mistakes)] *= -1
    return Verdict(margins, margins > 0)


@given(SEEDS)
def test_p_and_q_are_equations_8_and_9(seed):
    votes = np.random.default_rng(seed).uniform(-2, 2, len(TRUTH)).astype("f")
    found = semi_boost(LABELS, clusters(seed))(votes, verdict())
    p, q = literal.p_and_q(literal.similarities(clusters(seed)), LABELS, votes)
    np.testing.assert_allclose(found, (p, q, abs(p - q)), rtol=1e-3, atol=1e-3)


@given(SEEDS)
def test_alpha_is_equation_10_and_minimises_f(seed):
    rng = np.random.default_rng(seed)
    (p, q), h = rng.exponential(size=(2, 30)), rng.choice((-1, 1), 30)
    found = classifier_weight(Opinion(p, q, abs(p - q)), h > 0)
    assert found == pytest.approx(literal.alpha(p, q, h))
    best = minimize_scalar(lambda weight: literal.bound(p, q, h, weight))
    assert found == pytest.approx(best.x, abs=1e-5)


def test_alpha_is_finite_with_no_mistakes_and_with_no_evidence():
    some, none, yes = np.ones(5), np.zeros(5), np.ones(5, bool)
    assert 2 < classifier_weight(Opinion(some, none, some), yes) < 3
    assert -3 < classifier_weight(Opinion(some, none, some), ~yes) < -2
    assert classifier_weight(Opinion(none, none, none), yes) == 0


def test_the_rounds_are_algorithm_2():
    verdicts, asked = [verdict(2, 15), verdict(4, 11), verdict(7)], []

    def retrain(chosen, labels):
        asked.append(dict(zip(chosen, labels, strict=True)))
        return verdicts[len(asked)]

    found = improve(verdicts[0], semi_boost(LABELS, clusters(0)), retrain, rounds=2, share=0.1)

    s, big_h, alphas = literal.similarities(clusters(0)), np.zeros(len(TRUTH)), []
    for t, (margins, _) in enumerate(verdicts):
        p, q = literal.p_and_q(s, LABELS, big_h)
        if t:
            top = np.argsort(-abs(p - q))[:2]
            assert asked[t - 1] == {i: 2 * np.sign(p[i] - q[i]) for i in top}
        alphas.append(literal.alpha(p, q, np.sign(margins)))
        big_h += alphas[-1] * np.sign(margins)
    assert asked[0] == {2: 2, 15: -2}, "the first round corrects the mistakes of h0"
    expected = np.average([v.margins for v in verdicts], axis=0, weights=alphas)
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_a_classifier_worse_than_chance_is_left_out():
    first, contrary = verdict(2), verdict(*range(len(TRUTH)))
    found = improve(first, semi_boost(LABELS, clusters(0)), lambda *_: contrary, 2, 0.1)
    np.testing.assert_array_equal(found, first.margins)


def test_assemble_labels_its_surest_samples_as_it_predicts_them_right_or_wrong():
    asked = []

    def retrain(chosen, labels):
        asked.append(dict(zip(chosen, labels, strict=True)))
        return verdict()

    improve(verdict(19), assemble(LABELS, np.empty((36, 0))), retrain, rounds=1, share=0.1)
    assert asked == [{19: 2, 18: -2}]
