import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros import Box
from tensor_tracker_ros.trackers.correlation import margins
from tensor_tracker_ros.trackers.correlation.colour import ColourModel
from tensor_tracker_ros.trackers.features import extract
from tensor_tracker_ros.trackers.image import window

FIRST = Box(130, 90, 60, 60)


def blob(box):
    image = np.full((240, 320, 3), (150, 130, 60), np.uint8)
    cv2.ellipse(image, (box.centre, box[2:], 0), (30, 30, 200), -1)
    return image


def settled(true):
    """The reported box, if the filter's stays where it began and the target is now `true`."""
    colour = ColourModel(8, 8)
    around = window(blob(FIRST), Box.around(*FIRST.centre, 240, 240), 128, 128)
    colour.learn(extract(around).colours, 0, 0, 1.0)
    measured = margins.Margins(colour, blob(FIRST), FIRST)
    for _ in range(15):
        measured.learn(blob(true), FIRST, measure=True)
    return measured.applied(FIRST)


def test_an_unchanged_target_keeps_the_box_it_was_given():
    assert settled(FIRST) == pytest.approx(FIRST, abs=0.01)


@pytest.mark.parametrize(
    "true",
    [Box(130, 90, 90, 60), Box(130, 60, 60, 90), Box(145, 105, 30, 30), Box(115, 75, 90, 90)],
)
def test_the_sides_move_towards_the_target(true):
    assert settled(true).iou(true) > FIRST.iou(true) + 0.01


@given(st.integers(0, 2**32 - 1))
def test_the_profiles_are_the_plain_statement(seed):
    side = margins.BOX + 2 * margins.BEYOND
    chances = np.random.default_rng(seed).random((side, side), np.float32)
    turned = np.array([chances, chances[:, ::-1], chances.T, chances.T[:, ::-1]])
    along = turned[:, margins.BEYOND + 1 : -margins.BEYOND - 1, : 2 * margins.BANDS]
    bands = along.reshape(4, -1, margins.BANDS, 2).mean(axis=3)
    plain = np.hstack((bands.mean(axis=1), bands.max(axis=1)))
    np.testing.assert_allclose(margins._profiles(chances), plain, rtol=1e-5)
