"""Equations 2.1 to 2.3."""

from collections import Counter

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from tensor_tracker_ros import Box
from tensor_tracker_ros.trackers.compressive import CompressiveConfig
from tensor_tracker_ros.trackers.compressive.features import Features
from tensor_tracker_ros.trackers.compressive.template import Template

from .literal import PUBLISHED, multiscale

seeds = st.integers(0, 2**32 - 1)


def drawn(seed, count, width=6, height=5, **changes):
    """Features, their template, and random planes with their integral image."""
    rng = np.random.default_rng(seed)
    config = CompressiveConfig(**PUBLISHED | changes)
    template = Template(config, Box(0, 0, width, height), reach=4, growth=0)
    planes = rng.integers(0, 256, template.shape, np.uint8)
    integral = cv2.integral(planes.reshape(-1, planes.shape[2]))
    return Features(config, count, template, rng), template, planes, integral


def owners(features):
    return np.repeat(np.arange(len(features.gains)), np.diff(features.starts))


@given(seeds, st.integers(-4, 4), st.integers(-4, 4), st.sampled_from(["grey", "gradient_colour"]))
def test_features_are_a_dense_matrix_times_the_multiscale_vector(seed, across, down, channels):
    features, template, planes, integral = drawn(seed, 12, 5, 4, channels=channels)
    left, top = template.margin + across, template.margin + down
    x = {
        (plane, *rectangle): value
        for plane, patch in enumerate(planes[:, top : top + 4, left : left + 5])
        for rectangle, value in multiscale(patch).items()
    }
    columns = {key: column for column, key in enumerate(x)}
    r = np.zeros((12, len(x)))
    for row, plane, rectangle, weight in zip(
        owners(features), features.planes, features.rectangles, features.weights, strict=True
    ):
        r[row, columns[(plane, *(rectangle - template.margin))]] += weight
    chosen = np.array([7, 0, 11, 3])
    fast = features.at_shifts(integral, np.array([(across, down)]), chosen)
    np.testing.assert_allclose(fast[:, 0], (r @ list(x.values()))[chosen], atol=1e-3)


def test_the_matrix_is_sparse_with_even_signs_and_equally_likely_columns():
    features, template, *_ = drawn(0, 2000, 4, 4)
    assert set(np.diff(features.starts)) == {2, 3, 4}
    np.testing.assert_allclose(np.bincount(owners(features), features.weights**2), 1, rtol=1e-6)
    assert np.mean(features.weights > 0) == pytest.approx(0.5, abs=0.02)
    hits = Counter(map(tuple, features.rectangles - template.margin))
    assert set(hits) == set(multiscale(np.zeros((4, 4))))
    assert chisquare(list(hits.values())).pvalue > 0.01


@given(seeds, st.floats(-2, 2), st.floats(-2, 2), st.floats(-0.2, 0.2))
def test_a_posed_rectangle_weighs_each_pixel_by_the_area_it_covers(seed, across, down, log_scale):
    features, _, planes, integral = drawn(seed, 10, channels="gradient_colour")
    _, height, width = planes.shape
    scale, centre = np.exp(log_scale), np.array((width, height) * 2) / 2
    posed = centre + (features.rectangles - centre) * scale + (across, down) * 2

    def cover(near, far, count):
        return np.diff(np.clip(np.arange(count + 1), near, far))

    sums = [
        cover(top, bottom, height) @ planes[plane] @ cover(left, right, width)
        for plane, (left, top, right, bottom) in zip(features.planes, posed, strict=True)
    ]
    slow = np.bincount(owners(features), features.weights * sums) / scale**2
    fast = features.at_poses(integral, np.array([(across, down, log_scale)]), 10)
    np.testing.assert_allclose(fast[0], slow, atol=1e-2)


def test_sums_survive_an_integral_image_that_overflows():
    features, _, _, integral = drawn(0, 20)
    wrapped = (integral.astype(np.int64) + 2**31 - integral.max() // 4).astype(np.int32)
    assert wrapped.min() < 0 < wrapped.max()
    shifts, every, poses = np.array([(1, -2)]), np.arange(20), np.array([(0.3, -0.6, 0.05)])
    np.testing.assert_array_equal(
        features.at_shifts(wrapped, shifts, every), features.at_shifts(integral, shifts, every)
    )
    np.testing.assert_array_equal(
        features.at_poses(wrapped, poses, 20), features.at_poses(integral, poses, 20)
    )
