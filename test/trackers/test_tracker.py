import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros import Box, Status, create_tracker
from tensor_tracker_ros.trackers.image import window

from ..pipeline.scenes import HERE, picture, walk
from .every import main_trackers, run, started

boxes = st.builds(
    Box, st.floats(-50, 300), st.floats(-50, 220), st.floats(1, 400), st.floats(1, 400)
)


def test_the_library_imports_no_ros():
    code = "import sys, tensor_tracker_ros; sys.exit('rclpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("ssi_tdd", {}, "did you mean 'ssi_tdt'"),
        ("tensor_dcf", {"lost_timout": 1}, "did you mean 'lost_timeout'"),
        ("tensor_dcf", {"seed": 1.5}, "whole number"),
        ("tensor_dcf", {"colour_weight": 2}, "from 0.0 to 1.0"),
        ("tensor_dcf", {"colour_weight": float("nan")}, "from 0.0 to 1.0"),
        ("tensor_dcf", {"long_term": "no"}, "true or false"),
        ("nanotrack", {"weights": "nowhere"}, "weights|TrackerNano"),
    ],
)
def test_a_bad_name_or_option_is_named(name, options, reason):
    with pytest.raises(ValueError, match=reason):
        create_tracker(name, **options)


@pytest.mark.parametrize(
    ("image", "reason"),
    [
        (None, "NumPy array"),
        (np.zeros((50, 50), np.float32), "uint8"),
        (np.zeros((50, 50, 4), np.uint8), "H x W x 3"),
        (np.zeros(50, np.uint8), "H x W"),
        (np.zeros((0, 50), np.uint8), "from 4 to 8192"),
        (np.zeros((4, 9000), np.uint8), "from 4 to 8192"),
    ],
)
def test_a_bad_image_is_named(image, reason):
    with pytest.raises(ValueError, match=reason):
        started("tensor_dcf", picture(HERE), HERE).update(image)


def test_update_needs_init_and_a_finite_stamp():
    with pytest.raises(ValueError, match="init"):
        create_tracker().update(picture(HERE))
    with pytest.raises(ValueError, match="stamp"):
        started("tensor_dcf", picture(HERE), HERE).update(picture(HERE), stamp=float("inf"))


@main_trackers
def test_the_layout_of_an_image_in_memory_changes_nothing(name):
    def awkward(image, index):
        if index % 2:
            return np.ascontiguousarray(image[:, :, ::-1])[:, :, ::-1]
        padded = np.pad(image, ((0, 0), (0, 5), (0, 0)))
        padded.flags.writeable = False
        return padded[:, :-5]

    images = [picture(box) for box in walk(6)]
    others = [awkward(image, index) for index, image in enumerate(images)]
    assert run(started(name, others[0], HERE), others) == run(
        started(name, images[0], HERE), images
    )


@main_trackers
@given(box=boxes, stamps=st.lists(st.floats(-1e9, 1e9), min_size=3, max_size=3))
def test_any_box_and_stamps_give_a_refusal_or_sound_results(name, box, stamps):
    if min(box.clipped(320, 240)[2:]) < 4:
        with pytest.raises(ValueError, match="4x4"):
            started(name, picture(HERE), box)
        return
    tracker = started(name, picture(HERE), box)
    for stamp, place in zip(stamps, (HERE, None, HERE), strict=True):
        result = tracker.update(picture(place), stamp)
        assert 0 <= result.confidence <= 1
        assert result.box.area > 0
        assert all(type(value) is float for value in (*result.box, result.confidence))


@main_trackers
def test_without_the_layer_every_box_is_believed(name):
    tracker = started(name, picture(HERE), HERE, long_term=False)
    result = run(tracker, map(picture, walk(10)))[-1]
    assert result.status is Status.TRACKING
    assert result.box.iou(walk(10)[-1]) > 0.7


@given(boxes, boxes)
def test_overlap_is_symmetric_and_bounded(one, other):
    assert one.iou(other) == other.iou(one)
    assert 0 <= one.iou(other) <= 1 + 1e-9
    assert one.iou(one) == pytest.approx(1)


def test_a_window_follows_the_pixel_convention():
    image = picture(HERE)
    assert np.array_equal(window(image, HERE, 48, 48), image[80:128, 60:108])
    assert np.array_equal(window(image, HERE, 48, 48, np.pi / 2), np.rot90(image[80:128, 60:108]))


def test_the_example_of_an_own_tracker_follows_and_loses_a_target():
    page = (Path(__file__).parents[2] / "docs" / "own-tracker.md").read_text()
    names = {}
    exec(page.split("```python")[1].split("```")[0], names)
    tracker = names["tracker"]
    tracker.init(picture(HERE), HERE)
    assert run(tracker, map(picture, walk(10)))[-1].box.iou(walk(10)[-1]) > 0.8
    assert run(tracker, [picture()] * 20)[-1].status is Status.LOST
