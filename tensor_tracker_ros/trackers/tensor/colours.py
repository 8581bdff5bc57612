"""Which colours belong to the target rather than to its surroundings."""

import cv2
import numpy as np

from ..box import Box
from ..image import Array, as_colour

BINS = 16


def colour_bins(pixels: Array) -> Array:
    """The index of each pixel's colour in a 16 x 16 x 16 histogram."""
    blue, green, red = cv2.split(as_colour(pixels) >> 4)
    return (blue.astype(np.intp) * BINS + green) * BINS + red


class Colours:
    """Running colour histograms of the target and of the window round it."""

    def __init__(self) -> None:
        self._histograms = np.zeros((2, BINS**3), np.float32)

    def likeness(self, bins: Array) -> Array:
        """From 0 for a colour seen only round the target, or never, to 1 for one only on it."""
        target, around = self._histograms
        return (target / (target + around + np.float32(1e-4))).take(bins)

    def learn(self, bins: Array, box: Box, rate: float) -> None:
        """Blend in a window's colours. `box` is the target in the window's pixels."""
        core = Box.around(*box.centre, box.width * 0.8, box.height * 0.8)
        inner, whole = (_histogram(bins, region) for region in (core, box))
        outer = np.bincount(bins.ravel(), minlength=BINS**3) - whole
        counts = np.array((inner, outer), np.float32)
        counts /= counts.sum(axis=1, keepdims=True) + 1
        self._histograms += rate * (counts + np.float32(1e-12) - self._histograms)


def _histogram(bins: Array, box: Box) -> Array:
    x, y, width, height = map(round, box.clipped(bins.shape[1], bins.shape[0]))
    return np.bincount(bins[y : y + height, x : x + width].ravel(), minlength=BINS**3)
