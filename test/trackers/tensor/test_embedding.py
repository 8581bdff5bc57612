import numpy as np
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.trackers.tensor.classifier import Classifier
from tensor_tracker_ros.trackers.tensor.embedding import (
    Embedding,
    fit_tensors,
    fit_vectors,
    mode_scatters,
)
from tensor_tracker_ros.trackers.tensor.graphs import laplacians

from . import literal


def random_factors(shape, ranks):
    rng = np.random.default_rng(1)
    return tuple(rng.standard_normal(size, "f") for size in zip(shape, ranks, strict=True))


def cosines(first, second):
    """Between matching columns, whatever their signs."""
    lengths = np.linalg.norm(first, axis=0) * np.linalg.norm(second, axis=0)
    return abs((first * second).sum(axis=0)) / lengths


def planted(seed, directions):
    """Noise, with a pattern of rank one added to half of it."""
    pattern = directions[0]
    for direction in directions[1:]:
        pattern = np.multiply.outer(pattern, direction)
    y = np.repeat((1, -1), 60)
    noise = np.random.default_rng(seed).standard_normal((len(y), *pattern.shape))
    return (noise + 8 * np.multiply.outer(y > 0, pattern)).astype(np.float32), y


@given(st.tuples(*[st.integers(1, 6)] * 3), st.tuples(*[st.integers(1, 4)] * 3), st.integers(1, 5))
def test_projection_is_the_product_along_every_mode(shape, ranks, count):
    x = np.random.default_rng(0).standard_normal((count, *shape), "f")
    factors = random_factors(shape, ranks)
    expected = np.einsum("nijk,ia,jb,kc->nabc", x, *factors).reshape(count, -1)
    np.testing.assert_allclose(Embedding(factors).project(x), expected, atol=1e-4)


@pytest.mark.parametrize(
    ("mode", "flattening"),
    [
        (0, "nij,ia,jb->nib"),
        (1, "nij,ia,jb->nja"),
        (0, "nijk,ia,jb,kc->nibc"),
        (1, "nijk,ia,jb,kc->njac"),
        (2, "nijk,ia,jb,kc->nkab"),
    ],
)
def test_scatter_matrices_are_the_sums_over_pairs(mode, flattening):
    shape = (5, 4, 3)[: flattening.count(",")]
    x, y = literal.labelled(0, shape=shape)
    factors = random_factors(shape, (2,) * len(shape))
    held = [np.ones((len(f), 1)) if index == mode else f for index, f in enumerate(factors)]
    z = np.einsum(flattening, x.astype(float), *held).reshape(len(x), shape[mode], -1)
    expected = np.array([literal.scatter(z, w) for w in literal.graphs(x, y)])
    stack = np.moveaxis(x - x[0], 0, -1).copy()
    found = mode_scatters(stack, factors, mode, laplacians(x, y))
    np.testing.assert_allclose(found, expected, atol=1e-4 * abs(expected).max())


@pytest.mark.parametrize(("alternations", "shape"), [(1, (5, 4)), (3, (5, 4)), (3, (18, 17))])
def test_the_fit_is_algorithm_1(alternations, shape):
    x, y = literal.labelled(3, (3, 20, 20, 2), shape)
    found = fit_tensors(x, y, ranks=(2, 2), ridge=1e-7, alternations=alternations)
    expected = literal.algorithm_1(x, y, 2, alternations)
    for ours, theirs in zip(found.factors, expected, strict=True):
        assert cosines(ours, theirs).min() > 0.999


def test_a_warm_start_carries_the_alternations_on():
    x, y = literal.labelled(0)
    settings = {"ranks": (2, 2), "ridge": 0.1}
    once = fit_tensors(x, y, alternations=1, **settings)
    resumed = fit_tensors(x, y, once, alternations=1, **settings)
    twice = fit_tensors(x, y, alternations=2, **settings)
    np.testing.assert_allclose(resumed.project(x), twice.project(x), rtol=1e-4)


@pytest.mark.parametrize("shape", [(12, 10), (6, 5, 4)])
def test_a_planted_separation_is_recovered(shape):
    directions = [f[:, 0] / np.linalg.norm(f) for f in random_factors(shape, (1,) * len(shape))]
    x, y = planted(0, directions)
    embedding = fit_tensors(x, y, ranks=(2,) * len(shape), ridge=0.2, alternations=3)
    for factor, direction in zip(embedding.factors, directions, strict=True):
        assert cosines(factor[:, 0], direction) > 0.95
    unseen, truth = planted(1, directions)
    verdict = Classifier(embedding, x, y, (3, 3)).judge(unseen)
    assert (verdict.positive == (truth > 0)).all()


def test_vectors_solved_in_their_span_match_the_problem_at_full_size():
    x, y = literal.labelled(0, (0, 10, 10, 0), shape=(8, 6))
    columns = x.reshape(len(x), -1, 1).astype(float)
    intrinsic, penalty = (literal.scatter(columns, w) for w in literal.graphs(x, y))
    ridge = 0.5 * (intrinsic.trace() + 1e-3 * penalty.trace()) / len(x)
    expected = scipy.linalg.eigh(penalty, intrinsic + ridge * np.eye(48))[1][:, :-5:-1]
    (found,) = fit_vectors(x, y, ranks=(2, 2), ridge=0.5, alternations=1).factors
    assert cosines(found, expected).min() > 0.999


@pytest.mark.parametrize("fit", [fit_tensors, fit_vectors])
def test_samples_that_are_all_alike_give_a_finite_embedding(fit):
    x, y = np.full((20, 6, 6), 7, np.float32), np.repeat((1, -1), 10)
    embedding = fit(x, y, ranks=(2, 2), ridge=0.2, alternations=2)
    assert np.isfinite(embedding.project(x)).all()
