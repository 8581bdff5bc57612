import cv2
import numpy as np
import pytest

from tensor_tracker_ros import Box, Status

from ...pipeline.scenes import picture
from ..every import run, started

FIRST = Box(130, 100, 60, 40)


def warped(across=1.0, down=1.0, degrees=0.0):
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2] @ np.diag((across, down))
    centre = np.subtract(FIRST.centre, 0.5)
    matrix = np.column_stack((turn, centre - turn @ centre))
    return cv2.warpAffine(picture(FIRST), matrix, (320, 240), borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize(("across", "down"), [(1.8, 1.8), (0.6, 0.6), (1.4, 1.0), (1.0, 1.4)])
def test_scale_and_aspect_are_followed(across, down):
    images = [warped(across**share, down**share) for share in np.linspace(0, 1, 60)]
    box = run(started("tensor_dcf", images[0], FIRST), images)[-1].box
    assert box[2:] == pytest.approx((60 * across, 40 * down), rel=0.1)


def test_a_quarter_turn_swaps_width_and_height():
    images = [warped(degrees=degrees) for degrees in range(0, 91, 3)]
    result = run(started("tensor_dcf", images[0], FIRST), images)[-1]
    assert result.status is Status.TRACKING
    assert result.box.iou(Box.around(*FIRST.centre, 40, 60)) > 0.8
