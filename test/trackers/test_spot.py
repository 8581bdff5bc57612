"""The check on tiny targets."""

import cv2
import numpy as np
import pytest

from tensor_tracker_ros import Box
from tensor_tracker_ros.evaluation.datasets import load_dataset
from tensor_tracker_ros.evaluation.entrant import parse_entrants
from tensor_tracker_ros.evaluation.metrics import score
from tensor_tracker_ros.evaluation.runner import run_dataset
from tensor_tracker_ros.trackers.model import Estimate, Model
from tensor_tracker_ros.trackers.spot import SpotChecked

BOX = Box(55, 55, 10, 10)


class Stubborn(Model):
    def start(self, image, box):
        pass

    def locate(self, image, prior):
        return Estimate(prior, 0.8)

    learn = start


def road(colour=None, radius=3):
    """Stripes that outshine the spot which lies on them."""
    image = np.full((120, 120, 3), (104, 110, 100), np.uint8)
    image[::6] += 60
    return cv2.circle(image, (60, 60), radius, colour, cv2.FILLED) if colour else image


TRUCK = road((90, 120, 160))


def last_score(first, images, box=BOX):
    model = SpotChecked(Stubborn())
    model.start(first, box)
    for image in images:
        found = model.locate(image, box)
        model.learn(image, box)
    return found.score


def test_a_box_that_the_spot_has_left_scores_nothing_however_long_it_is_learned():
    assert last_score(TRUCK, [TRUCK] * 5 + [road()] * 200) == 0
    assert last_score(TRUCK, [road()] * 200 + [TRUCK]) == 0.8


@pytest.mark.parametrize(
    "image",
    [TRUCK // 4, cv2.cvtColor(TRUCK, cv2.COLOR_BGR2GRAY), np.dstack([TRUCK[:, :, 1]] * 3)],
    ids=["dark", "grey", "grey in three channels"],
)
def test_a_change_in_the_camera_is_not_taken_for_the_spot_leaving(image):
    assert last_score(TRUCK, [image]) == last_score(TRUCK, [image, image, TRUCK]) == 0.8


def test_a_slow_change_of_colour_is_followed():
    fading = [road((90 + step // 4, 120, 160 - step // 4)) for step in range(320)]
    assert last_score(TRUCK, fading) == 0.8
    assert last_score(TRUCK, fading[-1:]) == 0


def test_faint_spots_and_larger_targets_are_left_to_the_model():
    assert last_score(road((114, 120, 110)), [road()]) == 0.8
    assert last_score(road((90, 120, 160), 6), [road()], Box(50, 50, 20, 20)) == 0.8


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "most"), [("tensor_dcf", 0.02), ("ssi_tdt", 0.3), ("wmil_fct", 0.3)]
)
def test_a_truck_of_ten_pixels_is_not_swapped_for_the_road(name, most, data):
    dataset = load_dataset(data / "sequences", names=["truck4_1"])
    assert score(run_dataset(dataset, parse_entrants(name), seeds=10)).wrong < most
