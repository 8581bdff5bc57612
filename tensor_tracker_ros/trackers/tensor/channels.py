"""The feature vector at each point of a window, which makes a patch a third-order tensor."""

import cv2
import numpy as np

from ..image import Array, as_colour
from ..kernel import kernel

ORIENTATIONS = 12
CHANNELS = ORIENTATIONS + 4
"""Gradient directions, brightness, two opponent colours, and likeness to the target's colours."""

STRIDE = 2
"""Window pixels between the points of the map."""

GRADIENT_GAIN, BRIGHTNESS_GAIN, COLOUR_GAIN, LIKENESS_GAIN = 0.6, 0.1, 0.8, 0.4

# Grey levels added to each divisor, so that noise in a flat or dark area is not amplified.
GRADIENT_FLOOR, BRIGHTNESS_FLOOR, COLOUR_FLOOR = 1.5, 8, 60

MAX_VOTE = 2.0
"""Of one pixel, over the local contrast: a glint must not outweigh an outline."""


def channel_map(pixels: Array, grey: Array, likeness: Array) -> Array:
    """The channels of a window, pooled over about a cell, at every second pixel."""
    across, down = cv2.Sobel(grey, -1, 1, 0, ksize=1), cv2.Sobel(grey, -1, 0, 1, ksize=1)
    # In some builds of OpenCV, the last bit of a magnitude depends on where the array lies.
    strength, angle = np.sqrt(across * across + down * down), cv2.phase(across, down)
    contrast = _local_rms(_halved(strength), 7) + GRADIENT_FLOOR
    channels = orientation_votes(strength, angle, contrast)

    brightness = _halved(grey)
    brightness -= cv2.blur(brightness, (15, 15))
    brightness *= BRIGHTNESS_GAIN / (_local_rms(brightness, 15) + BRIGHTNESS_FLOOR)
    blue, green, red = cv2.split(as_colour(_halved(pixels)).astype(np.float32))
    gain = COLOUR_GAIN / (blue + green + red + COLOUR_FLOOR)
    channels[..., ORIENTATIONS] = brightness
    channels[..., ORIENTATIONS + 1] = (red - green) * gain
    channels[..., ORIENTATIONS + 2] = ((red + green) / 2 - blue) * gain
    channels[..., ORIENTATIONS + 3] = _halved(likeness) * LIKENESS_GAIN

    pooled = cv2.GaussianBlur(channels, (3, 3), 0.8)
    _root_votes(pooled)
    return pooled


def _halved(layer: Array) -> Array:
    return cv2.resize(layer, None, fx=1 / STRIDE, fy=1 / STRIDE, interpolation=cv2.INTER_AREA)


def _local_rms(layer: Array, side: int) -> Array:
    # The filter's running sum can round to just below zero.
    return np.sqrt(np.abs(cv2.blur(layer * layer, (side, side))))


@kernel
def orientation_votes(strength: Array, angle: Array, contrast: Array) -> Array:
    """Share each pixel's gradient, over the local contrast, between its two nearest directions."""
    height, width = contrast.shape
    votes = np.zeros((height, width, CHANNELS), np.float32)
    for y in range(height * STRIDE):
        for x in range(width * STRIDE):
            row, column = y // STRIDE, x // STRIDE
            vote = min(strength[y, x] / contrast[row, column], np.float32(MAX_VOTE))
            vote /= np.float32(STRIDE * STRIDE)
            position = angle[y, x] * np.float32(ORIENTATIONS / (2 * np.pi))
            lower = np.uint32(position)
            share = position - np.float32(lower)
            votes[row, column, lower % np.uint32(ORIENTATIONS)] += vote * (np.float32(1) - share)
            votes[row, column, np.uint32(lower + 1) % np.uint32(ORIENTATIONS)] += vote * share
    return votes


@kernel
def _root_votes(channels: Array) -> None:
    """Square roots let weak edges count, and even out the noise of strong ones."""
    values = channels.reshape(-1)
    for i in range(len(values)):
        root = np.float32(GRADIENT_GAIN) * np.sqrt(abs(values[i]))
        values[i] = root if i % CHANNELS < ORIENTATIONS else values[i]
