from types import SimpleNamespace

import numpy as np
import pytest

from tensor_tracker_ros import Box, Status
from tensor_tracker_ros.media.drawing import COLOURS, annotate


def track(status, box=(100, 100, 60, 40)):
    return SimpleNamespace(id="target", status=status, confidence=0.9, box=Box(*box))


@pytest.mark.parametrize("shape", [(240, 320), (240, 320, 3)])
@pytest.mark.parametrize("status", [Status.TRACKING, Status.COASTING])
def test_the_box_is_outlined_on_a_copy(shape, status):
    image = np.zeros(shape, np.uint8)
    drawn = annotate(image, [track(status)])
    assert tuple(drawn[120, 100]) == tuple(drawn[139, 130]) == COLOURS[status]
    assert not drawn[120, 130].any()
    assert not image.any()


def test_a_lost_target_is_listed_and_has_no_box():
    drawn = annotate(np.zeros((240, 320), np.uint8), [track(Status.LOST)])
    assert drawn[:15].any()
    assert not drawn[30:].any()


def test_the_label_of_a_box_that_sticks_out_stays_in_the_image():
    drawn = annotate(np.zeros((240, 320), np.uint8), [track(Status.TRACKING, (310, -30, 60, 60))])
    assert tuple(drawn[0, 280]) == COLOURS[Status.TRACKING]
