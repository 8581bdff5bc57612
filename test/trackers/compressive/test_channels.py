"""The planes, against OpenCV and NumPy."""

import cv2
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros import Box
from tensor_tracker_ros.trackers.compressive import channels
from tensor_tracker_ros.trackers.compressive.channels import planes_of

from .literal import texture

IMAGE = texture(120, 90)
SHAPE = channels.PLANES["gradient_colour"], 24, 32


def luma_and_chromas(bgr):
    blue, green, red = np.moveaxis(bgr.astype(float), -1, 0)
    luma = 0.114 * blue + 0.587 * green + 0.299 * red
    return np.stack((luma, 128 + (red - green) / 2, 128 + (2 * blue - red - green) / 4))


@given(st.floats(-40, 130), st.floats(-40, 100), st.floats(4, 64), st.floats(4, 48))
def test_small_cells_are_interpolated_and_the_border_repeats(x, y, width, height):
    across = x + (np.arange(32) + 0.5) * width / 32 - 0.5
    down = y + (np.arange(24) + 0.5) * height / 24 - 0.5
    grid = (axis.astype(np.float32) for axis in np.meshgrid(across, down))
    cut = cv2.remap(IMAGE, *grid, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    fast = planes_of(IMAGE, Box(x, y, width, height), SHAPE)
    np.testing.assert_allclose(fast[:3], luma_and_chromas(cut), atol=3)


def test_large_cells_average_the_middles_of_their_quarters():
    large = texture(192, 144, grain=3)
    middles = large[1::3, 1::3].reshape(24, 2, 32, 2, 3).mean(axis=(1, 3))
    fast = planes_of(large, Box(0, 0, 192, 144), SHAPE)
    np.testing.assert_allclose(fast[:3], luma_and_chromas(middles), atol=1.5)


def test_an_aligned_grey_cut_is_the_images_own_pixels():
    grey = np.ascontiguousarray(IMAGE[:, :, 1])
    cut = planes_of(grey, Box(7, 9, 32, 24), (1, 24, 32))
    np.testing.assert_array_equal(cut, grey[None, 9:33, 7:39])


def test_edges_are_tuned_to_orientation_and_normalised_by_the_contrast_nearby():
    planes = planes_of(IMAGE, Box(10, 10, 64, 48), SHAPE)
    across, down = (cv2.Sobel(planes[0], cv2.CV_64F, *order) for order in ((1, 0), (0, 1)))
    strength = np.hypot(across, down)
    relative = strength / (cv2.blur(strength, channels.NEIGHBOURHOOD) + channels.FAINT_EDGE)
    for k, plane in enumerate(planes[3:]):
        cosine = np.abs(np.cos(np.arctan2(down, across) - k * np.pi / channels.ORIENTATIONS))
        share = (cosine - channels.TUNING) / (1 - channels.TUNING)
        slow = np.clip(channels.EDGE_GAIN * share * relative, 0, 255)
        np.testing.assert_allclose(plane, slow, atol=1.01)


def test_padded_read_only_and_grey_frames_share_one_compiled_kernel():
    region = Box(90.5, 60.5, 50, 40)
    padded = np.pad(IMAGE, ((0, 0), (0, 5), (0, 0)))[:, :120]
    padded.flags.writeable = False
    np.testing.assert_array_equal(planes_of(padded, region, SHAPE), planes_of(IMAGE, region, SHAPE))
    grey = np.ascontiguousarray(IMAGE[:, :, 1])
    tripled = planes_of(np.dstack([grey] * 3), region, SHAPE)
    np.testing.assert_array_equal(planes_of(grey, region, SHAPE), tripled)
    assert len(channels._resample.signatures) == 1
