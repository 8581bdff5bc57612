"""16-bit frames in 8 bits, for cameras that use only a narrow part of their range."""

import cv2
import numpy as np

from ..trackers.image import Array

FULL_SCALE = 65535.0
TAIL = 0.002
"""The share of pixels, at each end, that may saturate. Dead and hot pixels are fewer."""
MIN_SPAN = 64.0
"""The fewest counts spread over black to white, so that a blank wall does not become noise."""
MAX_REACH = 3.0
"""How far black and white may lie from the bulk of the scene, in multiples of its spread."""
RATE = 0.02
"""How far the levels move towards those of a frame: at most this share of their span."""


class SteadyContrast:
    """Stretches the range that a stream uses, and follows changes in it slowly.

    Stretching each frame by itself would darken the whole picture whenever something hot came
    into view, and a tracker would take that for a change in its target.
    """

    def __init__(self) -> None:
        self._levels: Array | None = None

    def to_8_bits(self, pixels: Array) -> Array:
        wanted = _levels_of(pixels)
        if self._levels is None or _far_apart(self._levels, wanted):
            self._levels = wanted
        span = np.ptp(self._levels)
        self._levels = self._levels + RATE * (wanted - self._levels).clip(-span, span)
        black, white = self._levels
        gain = 255 / (white - black)
        return cv2.addWeighted(pixels, gain, pixels, 0, -gain * black, dtype=cv2.CV_8U)


def _levels_of(pixels: Array) -> Array:
    """The counts that one frame, taken alone, would show as black and as white."""
    stride = max(pixels.shape[:2]) // 128 | 1  # An odd stride meets every colour of a mosaic.
    sample = np.atleast_3d(pixels[::stride, ::stride])[:, :, :3]
    counts = np.sort(sample, axis=None, kind="stable")
    ranks = (np.array((TAIL, 0.1, 0.9, 1 - TAIL)) * counts.size).astype(int)
    low, bulk_low, bulk_high, high = counts[ranks].tolist()
    # A flame saturates, where it would otherwise leave the rest of the scene one shade of black.
    reach = MAX_REACH * max(bulk_high - bulk_low, 4 * MIN_SPAN)
    low, high = max(low, bulk_low - reach), min(high, bulk_high + reach)
    if high - low > FULL_SCALE / 2:
        return np.array((0.0, FULL_SCALE))  # An ordinary picture, already well exposed.
    slack = max(MIN_SPAN - (high - low), 0.0) / 2
    return np.array((low - slack, high + slack))


def _far_apart(levels: Array, wanted: Array) -> bool:
    """Whether the picture would be blank for seconds, as after a change of the sensor's mode."""
    shared = min(levels[1], wanted[1]) - max(levels[0], wanted[0])
    return bool(shared < max(np.ptp(levels), np.ptp(wanted)) / 16)
