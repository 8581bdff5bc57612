"""The feature vector at each point of a window, which makes a patch a third-order tensor."""

import cv2
import numpy as np

from ..image import Array, as_colour
from ..kernel import kernel

ORIENTATIONS = 12
CHANNELS = ORIENTATIONS + 4
"""Gradient orientations, brightness, two opponent colours, and how like the target the colour is."""

STRIDE = 2
"""Window pixels between the points of the map."""


def channel_map(pixels: Array, grey: Array, likeness: Array) -> Array:
    """The channels of a window, smoothed over about a cell, at every second pixel."""
    size = grey.shape[1] // STRIDE, grey.shape[0] // STRIDE
    strength, angle = cv2.cartToPolar(
        cv2.Sobel(grey, -1, 1, 0, ksize=1), cv2.Sobel(grey, -1, 0, 1, ksize=1)
    )
    colour, strength_half, like = (
        cv2.resize(layer, size, interpolation=cv2.INTER_AREA)
        for layer in (as_colour(pixels), strength, likeness)
    )
    around = (7,) * 2
    contrast = np.sqrt(cv2.blur(strength_half * strength_half, around)) + 4
    brightness = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    brightness -= cv2.blur(brightness, (15, 15))
    brightness /= np.sqrt(cv2.blur(brightness * brightness, (15, 15)).clip(0)) + 8
    channels = _orientation_votes(strength, angle, contrast)
    channels[..., ORIENTATIONS] = brightness * 0.15
    blue, green, red = cv2.split(colour.astype(np.float32))
    gain = 1.5 / (blue + green + red + 60)
    channels[..., ORIENTATIONS + 1] = (red - green) * gain
    channels[..., ORIENTATIONS + 2] = ((red + green) / 2 - blue) * gain
    channels[..., ORIENTATIONS + 3] = like * 0.5
    return cv2.GaussianBlur(channels, (3,) * 2, 1.0)


@kernel
def _orientation_votes(strength: Array, angle: Array, contrast: Array) -> Array:
    """Share each pixel's gradient, over the local contrast, between its two nearest directions."""
    height, width = contrast.shape
    votes = np.zeros((height, width, CHANNELS), np.float32)
    for y in range(height * STRIDE):
        for x in range(width * STRIDE):
            row, column = y // STRIDE, x // STRIDE
            vote = min(strength[y, x] / contrast[row, column], np.float32(2)) / np.float32(4)
            position = angle[y, x] * np.float32(ORIENTATIONS / (2 * np.pi))
            lower = np.uint32(position)
            share = (position - np.float32(lower)) * vote
            votes[row, column, lower % np.uint32(ORIENTATIONS)] += vote - share
            votes[row, column, np.uint32(lower + 1) % np.uint32(ORIENTATIONS)] += share
    return votes
