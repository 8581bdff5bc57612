"""Which colours belong to the target rather than to its surroundings."""

import cv2
import numpy as np

from ..box import Box
from ..image import Array, as_colour

LEVELS = 16
BINS = LEVELS**3

CORE = 0.8
"""The share of a box's sides that is taken to be target. Its rim is often background."""


class Colours:
    """Running colour histograms of the target and of the window round it."""

    def __init__(self) -> None:
        self._histograms = np.zeros((2, BINS), np.float32)

    def likeness(self, pixels: Array) -> Array:
        """For each pixel of a window, from 0 to 1: how much its colour is the target's alone."""
        blue, green, red = cv2.split(as_colour(pixels) // (256 // LEVELS))
        self._bins = (blue.astype(np.intp) * LEVELS + green) * LEVELS + red
        target, around = self._histograms
        return (target / (target + around + np.float32(1e-4))).take(self._bins)

    def learn(self, box: Box, rate: float) -> None:
        """Blend in the latest window, where the target is at `box`."""
        core = self._count(box.grown(CORE))
        around = np.bincount(self._bins.ravel(), minlength=BINS) - self._count(box)
        counts = np.array((core, around), np.float32)
        counts /= counts.sum(axis=1, keepdims=True) + 1
        # The floor keeps a colour that is never seen again from decaying into slow denormals.
        self._histograms += rate * (counts + np.float32(1e-12) - self._histograms)

    def _count(self, box: Box) -> Array:
        x, y, width, height = map(round, box.clipped(*self._bins.shape[::-1]))
        return np.bincount(self._bins[y : y + height, x : x + width].ravel(), minlength=BINS)
