"""Scale, aspect and rotation, each found by a one-dimensional filter (Danelljan et al., 2014)."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from ..box import Box
from ..features import CELL, extract, grid_shape
from ..image import Array, window
from ..kernel import kernel

SAMPLES = 11
SIDE = 7
RATE = 0.035
ANCHOR = 0.25
"""The weight of the first frame's filter, which cannot drift, beside the running one."""
LABEL_WIDTH = 0.8

_STEPS = np.arange(SAMPLES) - SAMPLES // 2
_FREQUENCIES = np.arange(1, SAMPLES // 2 + 1) / SAMPLES
_FINE = np.linspace(_STEPS[0], _STEPS[-1], 32 * (SAMPLES - 1) + 1)
_WAVES = np.exp(-2j * np.pi * np.outer(_FREQUENCIES, _STEPS)) * np.hanning(SAMPLES + 2)[1:-1]
_WAVES -= _WAVES.mean(axis=1, keepdims=True)
# One matrix removes the mean sample, fades the outer ones, and gives the DFT's two parts.
_FORWARD = np.vstack((_WAVES.real, _WAVES.imag)).astype(np.float32)
_BACK = np.exp(2j * np.pi * np.outer(_FINE, _FREQUENCIES))
_LABEL = np.exp(-2 * (np.pi * LABEL_WIDTH * _FREQUENCIES) ** 2)
_LABEL /= _LABEL.sum()


class Pose(NamedTuple):
    """A box that is turned clockwise about its centre by `angle` radians."""

    box: Box
    angle: float

    @property
    def upright(self) -> Box:
        """The upright box round the ellipse that the turned one encloses."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        width, height = self.box.width, self.box.height
        across, down = math.hypot(width * cos, height * sin), math.hypot(width * sin, height * cos)
        return self.box.resized(across, down)


class Change(NamedTuple):
    """One step of a kind of change, and how far an estimate of it is believed."""

    widen: float
    heighten: float
    turn: float
    gain: float
    """The share of an estimate that is applied."""
    limit: float
    """The most steps in one estimate."""
    sure: float
    """Below this response, of about one for a perfect match, the gain falls in proportion."""

    def applied(self, pose: Pose, steps: float) -> Pose:
        width, height = pose.box.width * self.widen**steps, pose.box.height * self.heighten**steps
        return Pose(pose.box.resized(width, height), pose.angle + self.turn * steps)


SCALE = Change(1.045, 1.045, 0.0, gain=1.0, limit=3.0, sure=0.15)
ASPECT = Change(1.055, 1 / 1.055, 0.0, gain=0.6, limit=1.5, sure=0.7)
ROTATION = Change(1.0, 1.0, math.radians(7), gain=1.0, limit=4.0, sure=0.3)


class ShapeFilter:
    """Compares the target with versions of itself that have undergone more or less of a change."""

    def __init__(self, change: Change, image: Array, pose: Pose) -> None:
        self._change = change
        columns, self._rows = (round(side) for side in grid_shape(pose.box, SIDE))
        self._maps, self._reach, self._size = _sampling(change, columns * CELL, self._rows * CELL)
        self._spectrum = self._sample(image, pose)
        self._numerator = np.zeros_like(self._spectrum)
        self._power = np.zeros(len(_FREQUENCIES))
        self.steps = 0.0
        self.learn(1.0)
        self._first, self._first_power = self._numerator.copy(), self._power.copy()

    def adjust(self, image: Array, pose: Pose) -> Pose:
        """The pose with as much of the change as the image shows."""
        self._spectrum = self._sample(image, pose)
        running = _correlate(self._numerator, self._power, self._spectrum)
        first = _correlate(self._first, self._first_power, self._spectrum)
        response = (_BACK @ (running + ANCHOR * first)).real
        change = self._change
        best = np.where(np.abs(_FINE) <= change.limit, response, 0).argmax()
        self.steps = change.gain * float(_FINE[best]) * min(max(response[best], 0) / change.sure, 1)
        return self._change.applied(pose, self.steps)

    def learn(self, rate: float) -> None:
        """Learn from the samples of the latest `adjust`, taking its answer as right."""
        label = _LABEL * np.exp(-2j * np.pi * self.steps * _FREQUENCIES)
        _blend(self._numerator, self._power, self._spectrum, label, rate)

    def _sample(self, image: Array, pose: Pose) -> Array:
        box, (across, down) = pose.box, self._reach
        region = box.grown(across, down)
        around = window(image, region, *self._size, pose.angle)
        cells = extract(cv2.remap(around, *self._maps, cv2.INTER_LINEAR)).cells
        return _FORWARD @ cells.reshape(self._rows, SAMPLES, -1)


@kernel
def _correlate(numerator: Array, power: Array, spectrum: Array) -> Array:
    """At each frequency, numerator . spectrum / power, damped."""
    count = len(power)
    result = np.zeros(count, np.complex128)
    for row in range(len(spectrum)):
        for f in range(count):
            real, imaginary = np.float32(0), np.float32(0)
            for i in range(spectrum.shape[2]):
                a, b = numerator[row, f, i], numerator[row, count + f, i]
                c, d = spectrum[row, f, i], spectrum[row, count + f, i]
                real += a * c - b * d
                imaginary += a * d + b * c
            result[f] += complex(real, imaginary)
    damping = 0.1 * power.mean() + 1e-6
    for f in range(count):
        result[f] /= power[f] + damping
    return result


@kernel
def _blend(numerator: Array, power: Array, spectrum: Array, label: Array, rate: float) -> None:
    """Move the numerator towards label * conj(spectrum), and the power towards |spectrum|^2."""
    count, keep = len(power), np.float32(1 - rate)
    for f in range(count):
        a, b = np.float32(rate * label[f].real), np.float32(rate * label[f].imag)
        energy = np.float32(0)
        for row in range(len(spectrum)):
            real, imaginary = numerator[row, f], numerator[row, count + f]
            for i in range(spectrum.shape[2]):
                c, d = spectrum[row, f, i], spectrum[row, count + f, i]
                real[i] = keep * real[i] + a * c + b * d
                imaginary[i] = keep * imaginary[i] + b * c - a * d
                energy += c * c + d * d
        power[f] += rate * (energy - power[f])


def _sampling(
    change: Change, width: int, height: int
) -> tuple[tuple[Array, Array], tuple[float, float], tuple[int, int]]:
    """Maps that lay the versions side by side; and the window they read, in boxes and in pixels."""
    u, v = np.meshgrid(*(np.arange(side) - (side - 1) / 2 for side in (width, height)))
    points = np.hstack(
        [
            (u * change.widen**step + 1j * v * change.heighten**step)
            * np.exp(1j * change.turn * step)
            for step in _STEPS
        ]
    )
    # The window is a little finer than the samples, so that all are blurred about alike.
    fineness = 1.2
    xs, ys = points.real * fineness, points.imag * fineness
    columns, rows = (2 * math.ceil(np.abs(values).max() + 1) for values in (xs, ys))
    places = np.dstack((xs + (columns - 1) / 2, ys + (rows - 1) / 2)).astype(np.float32)
    maps = cv2.convertMaps(places, np.empty(0), cv2.CV_16SC2)  # Fixed point is twice as fast.
    return maps, (columns / fineness / width, rows / fineness / height), (columns, rows)
