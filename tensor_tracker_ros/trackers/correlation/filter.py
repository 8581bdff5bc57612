"""A multi-channel correlation filter that is zero outside the target.

It minimises |label - response|^2 + ridge |filter|^2 online. Each step is the gradient, divided at
each frequency by the sample's power there, and then cut back to the target's extent. Everything
else in the window, look-alikes included, is thereby a negative example, in proportion to how much
it excites the filter.
"""

import math
from typing import NamedTuple

import numpy as np
import scipy.fft

from ..features import CHANNELS
from ..image import Array
from ..kernel import kernel

GRID = 32
"""Cells along each side of the search window."""
OFFSETS = np.arange(GRID, dtype=np.float32) - GRID // 2
"""The shift of the target, in cells, that each row or column of a response stands for."""
LABEL_WIDTH = 0.075
RIDGE = 0.005
DAMPING = 2.5
"""Keeps weak frequencies from being amplified, as a share of the mean power."""

_EDGE = np.minimum((GRID / 2 + 0.5 - np.abs(OFFSETS + 0.5)) / (0.35 * GRID), 1)
_TAPER = np.outer(*2 * [np.sin(_EDGE * np.pi / 2) ** 2]).astype(np.float32)

_WAVES = np.exp(-2j * np.pi / GRID * np.outer(np.arange(GRID), np.arange(GRID))).astype(
    np.complex64
)
_HALF_WAVES = np.ascontiguousarray(_WAVES[:, : GRID // 2 + 1])
_INVERSE = _WAVES.conj() / GRID
_MIRRORED = np.r_[1, np.full(GRID // 2 - 1, 2), 1].astype(np.float32)
_HALF_INVERSE = np.ascontiguousarray(_INVERSE[: GRID // 2 + 1] * _MIRRORED[:, None])


class Example(NamedTuple):
    """A window's spectrum, and the response that is wanted from it."""

    spectrum: Array
    label: Array

    def __deepcopy__(self, memo: object) -> "Example":
        """An example never changes, so copies of a model share it."""
        return self


def spectrum_of(cells: Array) -> Array:
    """The spectrum of a window's cells, which are centred and faded out in place."""
    _taper(cells, _TAPER)
    return scipy.fft.rfft2(cells, axes=(0, 1))


class Filter:
    """The filter for a target of `columns` x `rows` cells."""

    def __init__(self, columns: float, rows: float) -> None:
        down, across = (
            np.clip(side / 2 + 0.5 - np.abs(OFFSETS + 0.5), 0, 1) for side in (rows, columns)
        )
        self._mask = np.outer(down[down > 0], across[across > 0])[..., None].astype(np.float32)
        self._width = LABEL_WIDTH * math.sqrt(columns * rows)
        # For one channel or a few cells, small DFT matrices beat an FFT.
        rows_used, columns_used = (OFFSETS[each > 0].astype(int) for each in (down, across))
        self._down = np.ascontiguousarray(_WAVES[:, rows_used])
        self._across = np.ascontiguousarray(_HALF_WAVES[columns_used].T)
        self._down_back = np.ascontiguousarray(_INVERSE[rows_used])
        self._across_back = np.ascontiguousarray(_HALF_INVERSE[:, columns_used].T)
        self.weights = np.zeros((*self._mask.shape[:2], CHANNELS), np.float32)
        self._spectrum = np.zeros((GRID, GRID // 2 + 1, CHANNELS), np.complex64)

    def label(self, dx: float, dy: float) -> Array:
        """The response wanted from a window whose target is this many cells off centre."""
        return _gaussian(float(dx), float(dy), self._width)

    def respond(self, spectrum: Array) -> Array:
        """The filter's correlation with a window, at every shift."""
        return (_INVERSE @ _correlate(self._spectrum, spectrum) @ _HALF_INVERSE).real

    def learn(self, example: Example, rate: float, response: Array | None = None) -> None:
        """Take one step towards an example, whose response may be known already."""
        response = self.respond(example.spectrum) if response is None else response
        error = _WAVES @ ((example.label - response) @ _HALF_WAVES)
        step = _whitened_gradient(example.spectrum, error, DAMPING).reshape(GRID, -1)
        rows = len(self.weights)
        step = self._across_back @ (self._down_back @ step).reshape(rows, -1, CHANNELS)
        self.weights *= 1 - RIDGE * rate
        self.weights += step.real * (rate * self._mask)
        halfway = (self._across @ self.weights).reshape(rows, -1)
        np.matmul(self._down, halfway, out=self._spectrum.reshape(GRID, -1))


@kernel
def _gaussian(dx: float, dy: float, width: float) -> Array:
    across, down = np.empty(GRID, np.float32), np.empty(GRID, np.float32)
    for i in range(GRID):
        across[i] = math.exp(-min(0.5 * ((i - GRID // 2 - dx) / width) ** 2, 20))
        down[i] = math.exp(-min(0.5 * ((i - GRID // 2 - dy) / width) ** 2, 20))
    label = np.empty((GRID, GRID), np.float32)
    for y in range(GRID):
        for x in range(GRID):
            label[y, x] = down[y] * across[x]
    return label


@kernel
def _taper(cells: Array, taper: Array) -> None:
    mean = np.zeros(CHANNELS, np.float32)
    for y in range(GRID):
        for x in range(GRID):
            for c in range(CHANNELS):
                mean[c] += cells[y, x, c] * np.float32(1 / GRID**2)
    for y in range(GRID):
        for x in range(GRID):
            weight = taper[y, x]
            for c in range(CHANNELS):
                cells[y, x, c] = (cells[y, x, c] - mean[c]) * weight


@kernel
def _correlate(weights: Array, spectrum: Array) -> Array:
    """At each frequency, the sum over channels of conj(weights) * spectrum."""
    result = np.empty(spectrum.shape[:2], np.complex64)
    for y in range(spectrum.shape[0]):
        for x in range(spectrum.shape[1]):
            real, imaginary = np.float32(0), np.float32(0)
            for c in range(spectrum.shape[2]):
                w, s = weights[y, x, c], spectrum[y, x, c]
                real += w.real * s.real + w.imag * s.imag
                imaginary += w.real * s.imag - w.imag * s.real
            result[y, x] = complex(real, imaginary)
    return result


@kernel
def _whitened_gradient(spectrum: Array, error: Array, damping: float) -> Array:
    """At each frequency, spectrum * conj(error) / (power + damping * mean power)."""
    parts = spectrum.view(np.float32)
    power = np.empty(error.shape, np.float32)
    for y in range(spectrum.shape[0]):
        for x in range(spectrum.shape[1]):
            total = np.float32(0)
            for c in range(parts.shape[2]):
                total += parts[y, x, c] * parts[y, x, c]
            power[y, x] = total
    floor = np.float32(damping * power.mean() + 1e-3)
    gradient = np.empty_like(spectrum)
    for y in range(spectrum.shape[0]):
        for x in range(spectrum.shape[1]):
            gain = np.float32(1) / (power[y, x] + floor)
            factor = np.complex64(complex(error[y, x].real * gain, -error[y, x].imag * gain))
            for c in range(spectrum.shape[2]):
                gradient[y, x, c] = spectrum[y, x, c] * factor
    return gradient
