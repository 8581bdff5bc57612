"""The planes over which rectangles are summed."""

import math

import cv2
import numpy as np

from ..image import Array, as_colour, as_grey
from ..kernel import kernel

ORIENTATIONS = 6
_ANGLES = np.arange(ORIENTATIONS) * math.pi / ORIENTATIONS
_DIRECTIONS = np.stack((np.cos(_ANGLES), np.sin(_ANGLES)), axis=1).astype(np.float32)


def grey(patch: Array) -> Array:
    """The paper's one plane."""
    return as_grey(patch)[None]


def gradient_colour(patch: Array) -> Array:
    """Luma, two chromas, and the strength of edges in each orientation."""
    height, width = patch.shape[:2]
    planes = np.empty((3 + ORIENTATIONS, height, width), np.uint8)
    cv2.split(cv2.cvtColor(as_colour(patch), cv2.COLOR_BGR2YCrCb), list(planes[:3]))
    across, down = cv2.spatialGradient(planes[0])
    strength = _magnitudes(across.ravel(), down.ravel()).reshape(height, width)
    nearby = cv2.blur(strength, (7, 7))
    _orient(
        across.ravel(),
        down.ravel(),
        strength.ravel(),
        nearby.ravel(),
        _DIRECTIONS,
        planes[3:].reshape(ORIENTATIONS, -1),
    )
    return planes


@kernel
def _magnitudes(across: Array, down: Array) -> Array:
    result = np.empty(across.size, np.float32)
    for i in range(across.size):
        x, y = np.float32(across[i]), np.float32(down[i])
        result[i] = np.sqrt(x * x + y * y)
    return result


@kernel
def _orient(
    across: Array, down: Array, strength: Array, nearby: Array, directions: Array, planes: Array
) -> None:
    for i in range(nearby.size):
        nearby[i] = np.float32(1000.0) / (nearby[i] + np.float32(20.0))
    for k in range(len(directions)):
        cos, sin = directions[k, 0], directions[k, 1]
        for i in range(across.size):
            along = abs(cos * np.float32(across[i]) + sin * np.float32(down[i]))
            share = (along - np.float32(0.85) * strength[i]) * nearby[i]
            planes[k, i] = np.int32(min(max(share, np.float32(0.0)), np.float32(255.0)))


CHANNELS = {"grey": grey, "gradient_colour": gradient_colour}
