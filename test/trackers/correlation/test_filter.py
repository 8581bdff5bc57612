import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.trackers.correlation.filter import (
    DAMPING,
    GRID,
    OFFSETS,
    Example,
    Filter,
    spectrum_of,
)
from tensor_tracker_ros.trackers.correlation.peak import find_peak
from tensor_tracker_ros.trackers.features import CHANNELS

SUPPORT = slice(GRID // 2 - 3, GRID // 2 + 3), slice(GRID // 2 - 5, GRID // 2 + 5)


@pytest.fixture
def lesson():
    cells = np.random.default_rng(0).random((GRID, GRID, CHANNELS), np.float32)
    subject = Filter(columns=10, rows=6)
    return subject, cells, Example(spectrum_of(cells), subject.label(0, 0))


def test_a_step_is_the_whitened_gradient_cut_to_the_target(lesson):
    subject, _, example = lesson
    subject.learn(example, 1.0)
    power = (np.abs(example.spectrum) ** 2).sum(axis=2)
    gain = np.fft.rfft2(example.label).conj() / (power + DAMPING * power.mean())
    step = np.fft.fftshift(np.fft.irfft2(example.spectrum * gain[..., None], axes=(0, 1)), (0, 1))
    np.testing.assert_allclose(subject.weights, step[SUPPORT], atol=1e-7)


def test_the_response_is_the_sliding_dot_product(lesson):
    subject, cells, example = lesson
    subject.learn(example, 1.0)
    plain = [
        [
            (np.roll(cells, (-y, -x), (0, 1))[SUPPORT] * subject.weights).sum()
            for x in OFFSETS.astype(int)
        ]
        for y in OFFSETS.astype(int)
    ]
    np.testing.assert_allclose(subject.respond(example.spectrum), plain, atol=1e-5)


def test_learning_approaches_the_label(lesson):
    subject, _, example = lesson
    errors = []
    for _ in range(30):
        subject.learn(example, 2.0)
        errors.append(np.linalg.norm(example.label - subject.respond(example.spectrum)))
    assert errors[-1] < errors[5] < errors[0]
    assert errors[-1] < 0.5 * np.linalg.norm(example.label)


@given(st.floats(-15, 15), st.floats(-15, 15))
def test_a_peak_is_placed_to_a_twentieth_of_a_cell(dx, dy):
    # A response wraps round the window's edge, where a label would be cut off.
    response = np.roll(Filter(12, 12).label(dx % 1, dy % 1), (int(dy // 1), int(dx // 1)), (0, 1))
    found = find_peak(response, np.ones((GRID, GRID), np.float32))
    assert found == pytest.approx((dx, dy, 1), abs=0.05)
