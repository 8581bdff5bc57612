"""Which colours belong to the target rather than its surroundings (Bertinetto et al., 2016)."""

import cv2
import numpy as np

from ..image import Array
from ..kernel import kernel, part

RATE = 0.02
CORE = 0.8
"""The share of the box's width and height that is taken to be target."""


class ColourModel:
    """Histograms of target and surroundings, over a window's 2x2 blocks: two to a cell."""

    def __init__(self, columns: float, rows: float) -> None:
        self._columns, self._rows = columns, rows
        self._histograms = np.zeros((2, 16**3), np.float32)

    def probabilities(self, colours: Array) -> Array:
        """For each block, the probability that its colour is the target's."""
        return _probabilities(colours, self._histograms)

    def respond(self, colours: Array) -> Array:
        """For each shift of the box, the mean probability that its colours are the target's."""
        core = 2 * round(CORE * self._columns), 2 * round(CORE * self._rows)
        return cv2.blur(self.probabilities(colours), core)[::2, ::2]

    def learn(self, colours: Array, dx: float, dy: float, rate: float) -> None:
        """Learn from a window whose target is this many cells off centre."""
        x, y = colours.shape[1] / 2 + 2 * dx, colours.shape[0] / 2 + 2 * dy
        _accumulate(self._histograms, colours, x, y, self._columns, self._rows, rate)


@part
def _bin(colour: int) -> int:
    """Five bits a channel, cut to four."""
    return (colour >> 3 & 0xF00) | (colour >> 2 & 0xF0) | (colour >> 1 & 0xF)


@kernel
def _probabilities(colours: Array, histograms: Array) -> Array:
    odds = np.empty(histograms.shape[1], np.float32)
    for i in range(len(odds)):
        target, around = histograms[0, i], histograms[1, i]
        odds[i] = (target + np.float32(1e-4)) / (target + around + np.float32(3e-4))
    result = np.empty(colours.shape, np.float32)
    for y in range(colours.shape[0]):
        for x in range(colours.shape[1]):
            result[y, x] = odds[_bin(colours[y, x])]
    return result


@kernel
def _accumulate(
    histograms: Array, colours: Array, x: float, y: float, across: float, down: float, rate: float
) -> None:
    """Blend in the colours of the box's core, and of a ring round the box as wide as the box."""
    ring = 2 * np.sqrt(across * down)
    counts = np.zeros(histograms.shape, np.float32)
    for i in range(max(int(y - down - ring), 0), min(int(y + down + ring), colours.shape[0])):
        for j in range(
            max(int(x - across - ring), 0), min(int(x + across + ring), colours.shape[1])
        ):
            reach = max(abs(j + 0.5 - x) / across, abs(i + 0.5 - y) / down)
            if reach < CORE or reach > 1:
                counts[int(reach > 1), _bin(colours[i, j])] += 1
    for kind in range(2):
        gain, keep = np.float32(rate / max(counts[kind].sum(), 1)), np.float32(1 - rate)
        for i in range(histograms.shape[1]):
            histograms[kind, i] = keep * histograms[kind, i] + gain * counts[kind, i]
