"""Cutting tensors from a frame, and reading size from them."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import map_coordinates

from tensor_tracker_ros.trackers.tensor import TensorConfig
from tensor_tracker_ros.trackers.tensor.channels import ORIENTATIONS, orientation_votes
from tensor_tracker_ros.trackers.tensor.sampling import cut
from tensor_tracker_ros.trackers.tensor.scene import ChannelScene, Scene, state_of
from tensor_tracker_ros.trackers.tensor.sizing import TRUST, Sizer

from ...pipeline.scenes import HERE, picture
from .literal import PUBLISHED

PLACES, SIZES = st.floats(-10, 40), st.floats(1, 50)


@given(PLACES, PLACES, SIZES, SIZES)
def test_grids_are_bilinear_and_repeat_the_border(x, y, width, height):
    source = np.random.default_rng(0).random((20, 30, 16), "f")
    ys, xs = y + height * (np.arange(5) - 2) / 5, x + width * (np.arange(3) - 1) / 3
    points = np.array(np.meshgrid(ys, xs, indexing="ij")) - 0.5
    layers = source.transpose(2, 0, 1).copy()
    expected = np.dstack([map_coordinates(c, points, order=1, mode="nearest") for c in layers])
    region = np.array([(x, y, width, height)])
    np.testing.assert_allclose(cut(source, region, 5, 3)[0], expected, atol=1e-5)
    np.testing.assert_allclose(cut(layers[0], region, 5, 3)[0], expected[..., 0], atol=1e-5)


def test_a_gradient_votes_for_its_two_nearest_directions():
    rng = np.random.default_rng(0)
    strength, angle = 3 * rng.random((4, 6), "f"), 2 * math.pi * rng.random((4, 6), "f")
    apart = angle[..., None] * ORIENTATIONS / (2 * math.pi) - np.arange(ORIENTATIONS)
    apart = np.minimum(apart % ORIENTATIONS, -apart % ORIENTATIONS)
    votes = strength.clip(max=2)[..., None] * (1 - apart).clip(0)
    found = orientation_votes(strength, angle, np.ones((2, 3), "f"))[..., :ORIENTATIONS]
    np.testing.assert_allclose(found, votes.reshape(2, 2, 3, 2, -1).mean(axis=(1, 3)), atol=1e-5)


def test_a_published_tensor_is_the_grey_image_patch():
    image, box = picture(HERE)[..., 0], HERE._replace(width=32, height=32)
    scene = Scene(TensorConfig(**PUBLISHED), image, box)
    shifted = state_of(box) + np.array((5, -3, 0, 0))
    np.testing.assert_allclose(scene.tensors(shifted[None])[0], image[77:109, 65:97], atol=1e-3)


@pytest.mark.parametrize(("scale", "aspect"), [(0, 0), (0.04, 0), (-0.04, 0), (0, 0.04)])
def test_the_size_error_is_measured_and_a_small_shift_does_not_pass_for_one(scale, aspect):
    scene, state = ChannelScene(TensorConfig(), picture(HERE), HERE), state_of(HERE)
    wrong = state + np.array((1, -0.5, scale + aspect, scale - aspect))
    trusted = aspect * TRUST[1]
    expected = (0, 0, scale + trusted, scale - trusted)
    np.testing.assert_allclose(Sizer(scene, state).error(wrong), expected, atol=0.012)
