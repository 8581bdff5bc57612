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
    return Features(_cells(_histograms(planes), colours, _COLOUR_TABLE), colours)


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


@kernel
def _histograms(planes: Array) -> Array:
    """Each gradient's magnitude, shared among two directions and four cells; has a spare border."""
    height, width = planes.shape[1:]
    inner = width - 2
    histograms = np.zeros((height // CELL + 2, width // CELL + 2, DIRECTIONS), np.float32)
    # A band of pixel rows votes for the cell rows above and below it, first column by column.
    strips = np.zeros((2, width * DIRECTIONS), np.float32)
    work = np.zeros((5, inner), np.float32)
    across, down, energy, first, second = work[0], work[1], work[2], work[3], work[4]
    slots = np.zeros((2, inner), np.uint32)
    first_slot, second_slot = slots[0], slots[1]
    for band in range(height // CELL + 1):
        upper, lower = strips[band % 2], strips[1 - band % 2]
        top = band * CELL - CELL // 2
        for y in range(max(top, 1), min(top + CELL, height - 1)):
            energy[:] = -1
            for plane in range(3):  # Each pixel keeps the strongest of its three gradients.
                above, row, below = planes[plane, y - 1], planes[plane, y], planes[plane, y + 1]
                for x in range(inner):
                    dx = np.float32(np.int32(row[x + 2]) - np.int32(row[x]))
                    dy = np.float32(np.int32(below[x + 1]) - np.int32(above[x + 1]))
                    best, old_dx, old_dy, new = energy[x], across[x], down[x], dx * dx + dy * dy
                    across[x] = dx if new > best else old_dx
                    down[x] = dy if new > best else old_dy
                    energy[x] = max(new, best)
            for x in range(inner):
                position = _turns(across[x], down[x]) * np.float32(DIRECTIONS)
                direction, magnitude = np.int32(position), np.sqrt(energy[x])
                second[x] = magnitude * (position - np.float32(direction))
                first[x] = magnitude - second[x]
                first_slot[x] = (x + 1) * DIRECTIONS + (direction & DIRECTIONS - 1)
                second_slot[x] = (x + 1) * DIRECTIONS + (direction + 1 & DIRECTIONS - 1)
            low = np.float32((y - top + 0.5) / CELL)
            high = np.float32(1) - low
            for x in range(inner):
                upper[first_slot[x]] += high * first[x]
                upper[second_slot[x]] += high * second[x]
                lower[first_slot[x]] += low * first[x]
                lower[second_slot[x]] += low * second[x]
        for x in range(width):
            cell = (x + CELL // 2) // CELL
            right = np.float32(((x + CELL // 2) % CELL + 0.5) / CELL)
            for d in range(DIRECTIONS):
                histograms[band, cell, d] += (np.float32(1) - right) * upper[x * DIRECTIONS + d]
            for d in range(DIRECTIONS):
                histograms[band, cell + 1, d] += right * upper[x * DIRECTIONS + d]
        upper[:] = 0
    return histograms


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
