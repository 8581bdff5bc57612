"""The demo's clip: a balloon that comes nearer, passes behind a rock and comes out again."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from ..trackers.box import Box
from ..trackers.image import Array

WIDTH, HEIGHT, FPS, FRAMES = 800, 450, 30.0, 300
PAN = 0.8
"""Pixels a frame by which the nearest things move, as the camera travels to the right."""
PANORAMA = WIDTH + round(PAN * FRAMES)

Colour = tuple[float, float, float]
TARGET_GORES: list[Colour] = [(40, 40, 225), (40, 200, 250), (240, 240, 245)]
OTHER_GORES: list[list[Colour]] = [
    [(170, 90, 20), (240, 235, 230)],
    [(80, 150, 40), (90, 220, 230)],
]


class Scene:
    """The same frames on every run. Each picture in it is float BGR plus alpha, premultiplied."""

    def __init__(self) -> None:
        rng = np.random.default_rng(4)
        backdrop = _sky(rng)
        for level, colour in (
            (0.52, (176, 146, 128)),
            (0.64, (128, 116, 88)),
            (0.78, (62, 104, 70)),
        ):
            _paste(backdrop, _ridge(rng, level, colour), Box(0, 0, PANORAMA, HEIGHT))
        self._backdrop = backdrop
        self._rock = _rock(rng)
        self._target = _balloon(TARGET_GORES)
        self._others = [_balloon(gores) for gores in OTHER_GORES]

    def __iter__(self) -> Iterator[Array]:
        return map(self.frame, range(FRAMES))

    @staticmethod
    def box(index: int) -> Box:
        """Where the target is in a frame, hidden or not."""
        progress = index / FRAMES
        height = 72 + 78 * progress
        rise = 95 * progress + 16 * math.sin(9 * progress)
        return Box.around(90 + 600 * progress, 275 - rise, 0.75 * height, height)

    def frame(self, index: int) -> Array:
        centre = (WIDTH - 1) / 2 + 0.3 * PAN * index, (HEIGHT - 1) / 2
        canvas = cv2.getRectSubPix(self._backdrop, (WIDTH, HEIGHT), centre)
        _paste(canvas, self._others[0], Box(330 - 0.9 * index, 150 + 0.12 * index, 54, 72))
        _paste(canvas, self._others[1], Box(700 - 0.25 * index, 120 - 0.3 * index, 36, 48))
        _paste(canvas, self._target, self.box(index))
        _paste(canvas, self._rock, Box(470 - PAN * index, 70, 220, HEIGHT - 68))
        return cv2.convertScaleAbs(canvas)


def _paste(canvas: Array, picture: Array, box: Box) -> None:
    """Draw a picture so that it fills a box, to a fraction of a pixel."""
    left, top = max(math.floor(box.x), 0), max(math.floor(box.y), 0)
    patch = canvas[top : math.ceil(box.y + box.height), left : math.ceil(box.x + box.width)]
    across, down = box.width / picture.shape[1], box.height / picture.shape[0]
    shift = box.x - left + (across - 1) / 2, box.y - top + (down - 1) / 2
    placed = cv2.warpAffine(
        picture, np.array(((across, 0, shift[0]), (0, down, shift[1]))), patch.shape[1::-1]
    )
    patch *= 1 - placed[:, :, 3:]
    patch += placed[:, :, :3]


def _picture(colour: Array, alpha: Array) -> Array:
    alpha = np.clip(alpha, 0, 1)[:, :, None]
    return np.dstack((np.clip(colour, 0, 255) * alpha, alpha)).astype(np.float32)


def _noise(
    rng: np.random.Generator, size: tuple[int, int], cells: tuple[int, int], roughness: float = 0.55
) -> Array:
    """Six octaves of smooth noise, roughly from -1 to 1, the coarsest with so many cells."""
    total = np.zeros(size[::-1], np.float32)
    for octave in range(6):
        grid = rng.uniform(-1, 1, (cells[1] << octave, cells[0] << octave)).astype(np.float32)
        total += roughness**octave * cv2.resize(grid, size, interpolation=cv2.INTER_CUBIC)
    return total


def _sky(rng: np.random.Generator) -> Array:
    lowness = np.linspace(0, 1.7, HEIGHT).clip(0, 1)[:, None, None]
    sky = (1 - lowness) * (205, 135, 70) + lowness * (205, 220, 245)
    cloud = np.clip(_noise(rng, (PANORAMA, HEIGHT), (6, 8)), 0, 0.9)[:, :, None]
    return (sky + cloud * (250 - sky)).astype(np.float32)


def _ridge(rng: np.random.Generator, level: float, colour: Colour) -> Array:
    crest = HEIGHT * (level + 0.07 * _noise(rng, (PANORAMA, 1), (7, 1), 0.5))
    below = np.arange(HEIGHT)[:, None] - crest
    relief = cv2.Sobel(_noise(rng, (PANORAMA, HEIGHT), (14, 9), 0.6), -1, 1, 0)
    light = 1 + 0.5 * level**2 * relief + below / 700
    return _picture(light[:, :, None] * colour, below)


def _rock(rng: np.random.Generator) -> Array:
    size = width, height = 220, 380
    y, x = np.mgrid[0 : 1 : height * 1j, -1 : 1 : width * 1j]
    rough, strata = _noise(rng, size, (4, 8), 0.6), _noise(rng, size, (1, 14), 0.7)
    reach = np.minimum(0.55 + 0.3 * y**3, 3 * np.sqrt(y) - 0.3) + 0.06 * rough + 0.03 * strata
    light = 0.85 - 0.35 * x + 0.1 * strata + 0.3 * cv2.Sobel(rough, -1, 1, 0)
    return _picture(light[:, :, None] * (78, 112, 168), (reach - abs(x)) * width / 2)


def _balloon(gores: list[Colour]) -> Array:
    """Drawn large and then shrunk, for smooth edges."""
    y, x = np.mgrid[0:1:640j, -1:1:480j]
    dome = np.sqrt(np.clip(1 - (y / 0.36 - 1) ** 2, 0, 1))
    taper = 0.2 + 0.8 * np.cos(np.clip((y - 0.36) / 0.48, 0, 1) * math.pi / 2)
    radius = np.where(y < 0.36, dome, taper) + 1e-6
    longitude = np.arcsin(np.clip(x / radius, -1, 1))
    gore = np.floor(longitude * 3 + 0.5).astype(int) + (abs(y - 0.4) < 0.06)
    light = 0.55 + 0.5 * np.cos(longitude + 0.5) * (1.1 - 0.5 * y)
    colour = np.array(gores)[gore % len(gores)] * light[:, :, None]
    ropes = (y < 0.92) & (abs(abs(x) - (0.19 - (y - 0.84) * 0.8)) < 0.015)
    basket = (y > 0.91) & (abs(x) < 0.14)
    colour[y > 0.84] = (35, 70, 110)
    solid = np.where(y > 0.84, ropes | basket, abs(x) < radius)
    return cv2.resize(_picture(colour, solid), (105, 140), interpolation=cv2.INTER_AREA)
