"""Pictures of textured patches on a textured ground."""

from functools import cache

import cv2
import numpy as np

from tensor_tracker_ros import Box

SIZE = (320, 240)
HERE, THERE = Box(60, 80, 48, 48), Box(220, 150, 48, 48)


@cache
def texture(seed, width, height, grain):
    cells = (max(height // grain, 2), max(width // grain, 2), 3)
    blobs = np.random.default_rng(seed).integers(0, 256, cells, np.uint8)
    return cv2.resize(blobs, (width, height), interpolation=cv2.INTER_CUBIC)


def picture(*boxes, size=SIZE):
    """A different patch in each box, which may be partly outside. None leaves that patch out."""
    image = texture(0, *size, 24) // 3 + 85
    for seed, box in enumerate(boxes, 1):
        if box is not None:
            x, y, width, height = map(round, box)
            patch = texture(seed, width, height, 7)[max(-y, 0) :, max(-x, 0) :]
            place = image[max(y, 0) :, max(x, 0) :][: len(patch), : patch.shape[1]]
            place[:] = patch[: len(place), : place.shape[1]]
    return image


def moved(box, across, down=0):
    return box._replace(x=box.x + across, y=box.y + down)


def walk(count, start=HERE, step=(2, 1)):
    """The boxes of a patch that moves steadily, beginning with `start`."""
    return [moved(start, step[0] * index, step[1] * index) for index in range(count)]


def walker(image, x, shirt, frame):
    """A figure with a head, a shirt and swinging legs."""
    swing = round(7 * np.sin(frame / 3))
    for foot in (-swing, swing):
        cv2.line(image, (x, 135), (x + foot, 168), (70, 45, 35), 7)
    cv2.ellipse(image, (x, 118), (13, 22), 0, 0, 360, shirt, -1)
    cv2.circle(image, (x, 90), 8, (120, 150, 200), -1)
    return Box(x - 15, 81, 30, 92)
