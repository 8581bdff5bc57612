"""The feature tensor: for each cell of 4x4 pixels, its gradient orientations and its colours.

The gradient channels are the histograms of Felzenszwalb et al. (2010) with 16 directions. The
colour channels say how much of a cell is of each of five hues, and how much is dark, mid or light.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from .box import Box
from .image import Array, as_colour
from .kernel import kernel, part

CELL = 4
DIRECTIONS = 16
ORIENTATIONS = DIRECTIONS // 2
GRADIENTS = DIRECTIONS + ORIENTATIONS
HUES = 5
COLOURS = HUES + 3
CHANNELS = GRADIENTS + COLOURS
COLOUR_WEIGHT = 0.5
NOISE = 4000.0
"""Gradient energy that normalisation does not amplify, so that flat regions stay flat."""


class Features(NamedTuple):
    """What an image of H x W pixels holds."""

    cells: Array
    """H/4 x W/4 x CHANNELS, float32."""
    colours: Array
    """H/2 x W/2: the mean colour of each 2x2 block, as five bits each of blue, green and red."""


def extract(image: Array) -> Features:
    """The features of a grey or BGR image whose sides are multiples of CELL."""
    planes = _planes(as_colour(image))
    colours = _block_colours(planes)
    return Features(_cells(_histograms(_gradients(planes)), colours, _COLOUR_TABLE), colours)


def layout_of(cells: Array) -> tuple[Array, Array]:
    """Two unit vectors: the cells less their mean, and the mean cell's gradients less theirs."""
    return _centred(np.ascontiguousarray(cells))


def grid_shape(box: Box, side: float) -> tuple[float, float]:
    """The columns and rows of about side x side cells that fit a box, up to four to one."""
    stretch = math.sqrt(min(max(box.width / box.height, 1 / 4), 4))
    return side * stretch, side / stretch


def _colour_table() -> Array:
    """The colour channels that a block of each colour adds to its cell."""
    levels = (np.arange(32, dtype=np.float32) + 0.5) / 32
    bgr = np.stack(np.meshgrid(levels, levels, levels, indexing="ij"), axis=-1).reshape(-1, 1, 3)
    lightness, a, b = cv2.cvtColor(bgr, cv2.COLOR_BGR2Lab).T[:, 0, :, None]
    vivid = (a * a + b * b) / (a * a + b * b + 20**2)
    sector = (np.arctan2(b, a) - 0.6) * HUES / (2 * np.pi) - np.arange(HUES, dtype=np.float32)
    apart = np.abs(sector - HUES * np.round(sector / HUES))
    hues = vivid * np.cos(np.minimum(apart, 1) * np.pi / 2) ** 2
    shades = np.maximum(1 - np.abs(np.clip(lightness, 10, 90) - (10, 50, 90)) / 40, 0)
    table = np.hstack((hues, shades * (1 - 0.7 * vivid)))
    return np.ascontiguousarray(table * COLOUR_WEIGHT / 4, np.float32)


_COLOUR_TABLE = _colour_table()


@kernel
def _planes(image: Array) -> Array:
    height, width = image.shape[:2]
    pixels = image.reshape(-1)
    planes = np.empty((3, height, width), np.uint8)
    flat = planes.reshape(3, -1)
    for i in range(height * width):
        flat[0, i], flat[1, i], flat[2, i] = pixels[3 * i], pixels[3 * i + 1], pixels[3 * i + 2]
    return planes


@kernel
def _block_colours(planes: Array) -> Array:
    colours = np.zeros((planes.shape[1] // 2, planes.shape[2] // 2), np.uint16)
    for y in range(colours.shape[0]):
        row = colours[y]
        for plane in range(3):
            upper, lower = planes[plane, 2 * y], planes[plane, 2 * y + 1]
            for x in range(len(row)):
                total = np.uint16(upper[2 * x]) + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1]
                row[x] = row[x] << 5 | total >> 5
    return colours


@part
def _turns(dx: np.float32, dy: np.float32) -> np.float32:
    """The direction of a vector, from 0 to 1 turn, within a quarter of a degree."""
    slope = min(abs(dx), abs(dy)) / (max(abs(dx), abs(dy)) + np.float32(1e-6))
    turns = slope * (np.float32(0.1684) - np.float32(0.0434) * slope)
    turns = np.float32(0.25) - turns if abs(dy) > abs(dx) else turns
    turns = np.float32(0.5) - turns if dx < 0 else turns
    return np.float32(1) - turns if dy < 0 else turns


@part
def _slope(after: np.uint8, before: np.uint8) -> np.float32:
    return np.float32(np.int32(after) - np.int32(before))


@kernel
def _gradients(planes: Array) -> Array:
    """Two images: the direction of each pixel's strongest gradient, in bins, and its magnitude."""
    _, height, width = planes.shape
    gradients = np.zeros((2, height * width), np.float32)
    # One loop over all the rows but the outer two, since only a long loop is well vectorised.
    flat, directions, magnitudes = planes.reshape(-1), gradients[0, width:], gradients[1, width:]
    area, row, one = np.uint64(height * width), np.uint64(width), np.uint64(1)
    for i in range(np.uint64((height - 2) * width)):
        dx, dy, energy = np.float32(0), np.float32(0), np.float32(-1)
        for plane in range(3):
            at = np.uint64(plane) * area + row + i
            x, y = _slope(flat[at + one], flat[at - one]), _slope(flat[at + row], flat[at - row])
            new = x * x + y * y
            dx, dy, energy = x if new > energy else dx, y if new > energy else dy, max(new, energy)
        directions[i], magnitudes[i] = _turns(dx, dy) * np.float32(DIRECTIONS), np.sqrt(energy)
    for start in range(0, len(magnitudes), width):
        magnitudes[start] = magnitudes[start + width - 1] = 0
    return gradients.reshape(2, height, width)


@kernel
def _histograms(gradients: Array) -> Array:
    """Each gradient's magnitude, shared among two directions and four cells; has a spare border."""
    _, height, width = gradients.shape
    length = (width // CELL + 3) * DIRECTIONS
    histograms = np.empty((height // CELL + 2, length - DIRECTIONS), np.float32)
    # A band of pixel rows votes for the cell rows above and below it, first column by column.
    # Columns are grouped by their place in a cell, so that one long loop then sums them.
    strips = np.zeros((2, CELL * length), np.float32)
    columns, slots = np.empty(width, np.uint32), np.empty((2, width), np.uint32)
    for x in range(width):
        cell, place = divmod(x + CELL // 2, CELL)
        columns[x] = place * length + (cell + 1) * DIRECTIONS
    votes = np.empty((2, width), np.float32)
    for band in range(len(histograms)):
        upper, lower = strips[band % 2], strips[1 - band % 2]
        top = band * CELL - CELL // 2
        for y in range(max(top, 1), min(top + CELL, height - 1)):
            for x in range(width):
                position, magnitude = gradients[0, y, x], gradients[1, y, x]
                direction = np.int32(position)
                second = magnitude * (position - np.float32(direction))
                votes[0, x], votes[1, x] = magnitude - second, second
                slots[0, x] = columns[x] + (direction & DIRECTIONS - 1)
                slots[1, x] = columns[x] + (direction + 1 & DIRECTIONS - 1)
            low = np.float32((y - top + 0.5) / CELL)
            high = np.float32(1) - low
            for x in range(width):
                first, second, one, other = votes[0, x], votes[1, x], slots[0, x], slots[1, x]
                upper[one] += high * first
                upper[other] += high * second
                lower[one] += low * first
                lower[other] += low * second
        for i in range(histograms.shape[1]):
            total = np.float32(0)
            for place in range(CELL):
                at, share = place * length + i, np.float32((place + 0.5) / CELL)
                total += share * upper[np.uint64(at)]
                total += (np.float32(1) - share) * upper[np.uint64(at + DIRECTIONS)]
            histograms[band, i] = total
        for i in range(len(upper)):
            upper[i] = 0
    return histograms.reshape(len(histograms), -1, DIRECTIONS)


@part
def _block_gains(histograms: Array) -> Array:
    """One over the gradient norm of each block of 2x2 cells."""
    rows, columns = histograms.shape[0] - 2, histograms.shape[1] - 2
    energy = np.empty((rows + 2, columns + 2), np.float32)
    for y in range(rows + 2):
        for x in range(columns + 2):
            i, j = min(max(y, 1), rows), min(max(x, 1), columns)
            total = np.float32(0)
            for d in range(ORIENTATIONS):
                both = histograms[i, j, d] + histograms[i, j, d + ORIENTATIONS]
                total += both * both
            energy[y, x] = total
    gains = np.empty((rows + 1, columns + 1), np.float32)
    for y in range(rows + 1):
        for x in range(columns + 1):
            block = energy[y, x] + energy[y, x + 1] + energy[y + 1, x] + energy[y + 1, x + 1]
            gains[y, x] = np.float32(1) / np.sqrt(block + np.float32(NOISE))
    return gains


@kernel
def _cells(histograms: Array, colours: Array, table: Array) -> Array:
    gains = _block_gains(histograms)
    cells = np.empty((gains.shape[0] - 1, gains.shape[1] - 1, CHANNELS), np.float32)
    votes = np.empty(GRADIENTS, np.float32)
    cap, half = np.float32(0.2), np.float32(0.5)
    for y in range(cells.shape[0]):
        for x in range(cells.shape[1]):
            for d in range(DIRECTIONS):
                votes[d] = histograms[y + 1, x + 1, d]
            for d in range(ORIENTATIONS):
                votes[DIRECTIONS + d] = votes[d] + votes[d + ORIENTATIONS]
            a, b, c, e = gains[y, x], gains[y, x + 1], gains[y + 1, x], gains[y + 1, x + 1]
            for d in range(GRADIENTS):
                v = votes[d]
                capped = min(v * a, cap) + min(v * b, cap) + min(v * c, cap) + min(v * e, cap)
                cells[y, x, d] = half * capped
            p, q = colours[2 * y, 2 * x], colours[2 * y, 2 * x + 1]
            r, s = colours[2 * y + 1, 2 * x], colours[2 * y + 1, 2 * x + 1]
            for k in range(COLOURS):
                cells[y, x, GRADIENTS + k] = table[p, k] + table[q, k] + table[r, k] + table[s, k]
    return cells


@kernel
def _centred(cells: Array) -> tuple[Array, Array]:
    flat = cells.reshape(-1, CHANNELS)
    mean = np.zeros(CHANNELS, np.float32)
    for i in range(len(flat)):
        for c in range(CHANNELS):
            mean[c] += flat[i, c] / np.float32(len(flat))
    layout = np.empty(flat.size, np.float32)
    energy = np.float32(1e-2)
    for i in range(len(flat)):
        for c in range(CHANNELS):
            layout[i * CHANNELS + c] = flat[i, c] - mean[c]
            energy += (flat[i, c] - mean[c]) ** 2
    gain = np.float32(1) / np.sqrt(energy)
    for i in range(len(layout)):
        layout[i] *= gain
    texture = mean[:GRADIENTS] - mean[:GRADIENTS].mean()
    return layout, texture / np.float32(np.sqrt((texture * texture).sum()) + 1e-6)
