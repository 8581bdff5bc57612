"""Where a response is highest, to a fraction of a cell."""

import cv2
import numpy as np

from ..image import Array
from .filter import GRID, OFFSETS

_FINE = np.arange(-4, 5) / 4
# Band-limited interpolation: row i gives the response at _FINE[i] cells past cell 0.
_PHASES = 2 * np.pi * np.subtract.outer(_FINE, np.arange(GRID))[..., None] * np.fft.fftfreq(GRID, 1)
_KERNELS = np.cos(_PHASES).mean(axis=-1).astype(np.float32)
_AROUND = np.stack([np.roll(_KERNELS, cell, axis=1) for cell in range(GRID)])


def find_peak(response: Array, prior: Array) -> tuple[float, float, float]:
    """The offset across and down, and the height, of the peak that is best under the prior."""
    column, row = cv2.minMaxLoc(response * prior)[3]
    fine = _AROUND[row] @ response @ _AROUND[column].T
    _, height, _, (x, y) = cv2.minMaxLoc(fine[1:-1, 1:-1])
    dx = OFFSETS[column] + _FINE[x + 1] + _vertex(*fine[y + 1, x : x + 3].tolist()) / 4
    dy = OFFSETS[row] + _FINE[y + 1] + _vertex(*fine[y : y + 3, x + 1].tolist()) / 4
    return float(dx), float(dy), height


def runner_up(response: Array, dx: float, dy: float, columns: float, rows: float) -> float:
    """The highest response that is more than a third of the target away from its peak."""
    x, y = round(dx) + GRID // 2, round(dy) + GRID // 2
    across, down = round(columns / 3), round(rows / 3)
    rest = response.copy()
    rest[max(y - down, 0) : y + down + 1, max(x - across, 0) : x + across + 1] = 0
    return cv2.minMaxLoc(rest)[1]


def _vertex(before: float, at: float, after: float) -> float:
    """Where the parabola through three evenly spaced values is highest."""
    curvature = before - 2 * at + after
    return min(max((before - after) / (2 * curvature), -1), 1) if curvature < 0 else 0.0
