import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.trackers.tensor.covariance import describe, similarities
from tensor_tracker_ros.trackers.tensor.logarithm import RIDGE, logarithms

from . import literal


@given(st.integers(0, 2**16), st.integers(1, 150))
def test_logarithms_match_an_eigendecomposition(seed, count):
    rng = np.random.default_rng(seed)
    features = rng.standard_normal((count, 6, 12)) * 10 ** rng.uniform(-2, 2, (count, 6, 1))
    matrices = features @ features.transpose(0, 2, 1) / 12
    values, vectors = np.linalg.eigh(matrices + RIDGE * np.eye(6))
    logs = (vectors * np.log(values)[:, None]) @ vectors.transpose(0, 2, 1)
    rows, columns = np.tril_indices(6)
    expected = logs[:, rows, columns] * np.where(rows == columns, 1, np.sqrt(2))
    found = logarithms(np.ascontiguousarray(matrices.transpose(1, 2, 0), np.float32))
    np.testing.assert_allclose(found.T, expected, atol=2e-3)


@pytest.mark.parametrize("side", [16, 32])
def test_distances_between_descriptors_are_log_euclidean(side):
    noise = np.random.default_rng(0).uniform(0, 255, (6, side, side)).astype(np.float32)
    blurred = [cv2.GaussianBlur(patch, (0, 0), 0.3 + index) for index, patch in enumerate(noise)]
    flat, stripes = np.full((side, side), 9), np.tile(noise[0, 0], (side, 1))  # Both singular.
    patches = np.array([*blurred, flat, stripes], np.float32)
    rows = describe(patches)
    logs = [literal.log_covariances(patch, RIDGE) for patch in patches]
    for i, j in zip(*np.tril_indices(len(patches), -1), strict=True):
        expected = literal.distance(logs[i], logs[j])
        assert literal.distance(rows[i], rows[j]) == pytest.approx(expected, rel=5e-3)


@given(st.integers(0, 2**16))
def test_similarities_use_local_scaling(seed):
    x, _ = literal.labelled(seed, shape=(10,))
    np.testing.assert_allclose(similarities(x), literal.similarities(x), atol=1e-4)
