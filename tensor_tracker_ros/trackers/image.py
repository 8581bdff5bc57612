"""Frames as trackers see them, and windows cut from them at a cost that ignores their size."""

import math
from typing import Any, TypeAlias

import cv2
import numpy as np

from .box import MIN_SIDE, Box

Array: TypeAlias = np.ndarray

MAX_SIDE = 8192
"""The largest width and height of a frame, in pixels."""
MOST_SAMPLES = 640**2
"""Bounds the cost of a window on a huge target."""


def checked_image(image: Any) -> Array:
    """The frame as H x W grey or H x W x 3 BGR. Raises ValueError if it is neither."""
    if not isinstance(image, np.ndarray):
        raise ValueError(f"an image must be a NumPy array, not {type(image).__name__}")
    if image.dtype != np.uint8:
        raise ValueError(f"an image must be uint8, not {image.dtype}")
    if image.ndim == 3 and image.shape[2] == 1:
        image = image[:, :, 0]
    if image.ndim != 2 and image.shape[2:] != (3,):
        raise ValueError(f"an image must be H x W grey or H x W x 3 BGR, not shape {image.shape}")
    height, width = image.shape[:2]
    if min(width, height) < MIN_SIDE or max(width, height) > MAX_SIDE:
        raise ValueError(
            f"an image's sides must be from {MIN_SIDE} to {MAX_SIDE} pixels, not {width}x{height}"
        )
    # OpenCV reads padded rows in place, but would copy any other layout at every call.
    if image.strides[0] > 0 and image[0].flags.c_contiguous:
        return image
    return np.ascontiguousarray(image)


def window(image: Array, region: Box, width: int, height: int, angle: float = 0.0) -> Array:
    """Resample a region to width x height, repeating the image's border where it sticks out.

    `angle` turns the region clockwise about its centre, in radians.
    """
    fine = _oversampling(region, width, height)
    columns, rows = width * fine, height * fine
    across, down = region.width / columns, region.height / rows
    cos, sin = math.cos(angle), math.sin(angle)
    x, y = region.centre
    u, v = (columns - 1) / 2 * across, (rows - 1) / 2 * down
    to_image = np.array(
        (
            (cos * across, -sin * down, x - 0.5 - cos * u + sin * v),
            (sin * across, cos * down, y - 0.5 - sin * u - cos * v),
        )
    )
    flags = (cv2.INTER_LINEAR if fine == 1 else cv2.INTER_NEAREST) | cv2.WARP_INVERSE_MAP
    cut = cv2.warpAffine(image, to_image, (columns, rows), None, flags, cv2.BORDER_REPLICATE)
    return cut if fine == 1 else cv2.resize(cut, (width, height), interpolation=cv2.INTER_AREA)


def _oversampling(region: Box, width: int, height: int) -> int:
    """How many samples, each way, a pixel of a window averages: they tame aliasing."""
    shrink = math.sqrt(region.area / (width * height))
    if shrink < 16:
        return 2 if shrink**2 > 5 else 1
    return min(round(shrink / 3), max(int(math.sqrt(MOST_SAMPLES / (width * height))), 2))


def has_colour(image: Array) -> bool:
    """False for a grey picture in any encoding, such as a surveillance camera's at night."""
    if image.ndim == 2:
        return False
    blue, _, red = cv2.split(cv2.resize(image, (96, 16), interpolation=cv2.INTER_NEAREST))
    return cv2.norm(blue, red, cv2.NORM_L1) > 1.5 * blue.size


def as_grey(image: Array) -> Array:
    return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def as_colour(image: Array) -> Array:
    return image if image.ndim == 3 else cv2.cvtColor(image, cv2.COLOR_GRAY2BGR)
