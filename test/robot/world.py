"""A person in a round hall, as a level camera on a robot sees them, in colour and in depth."""

import math

import cv2
import numpy as np

from tensor_tracker_ros import Box

WIDTH, HEIGHT, FOCAL = 320, 240, 150.0
CAMERA_HEIGHT, PERSON_HEIGHT, PERSON_WIDTH = 0.9, 1.7, 0.6
HALL_RADIUS = 14.0
MIN_DEPTH = 0.5
"""Nearer things are holes, as they are to a stereo camera."""

_RIGHT, _DOWN = np.meshgrid(
    (np.arange(WIDTH, dtype=np.float32) + 0.5 - WIDTH / 2) / FOCAL,
    (np.arange(HEIGHT, dtype=np.float32) + 0.5 - HEIGHT / 2) / FOCAL,
)


def _mottled(seed, colour, cells, size):
    rng = np.random.default_rng(seed)
    blobs = np.add(colour, rng.normal(0, 16, (*cells, 1)) + rng.normal(0, 7, (*cells, 3)))
    return cv2.resize(blobs.clip(0, 255).astype(np.uint8), size, interpolation=cv2.INTER_CUBIC)


def _person():
    """BGRA, with the hall showing beside the head and between the legs."""
    figure = np.zeros((170, 60, 4), np.uint8)
    figure[28:95, 8:52], figure[32:90, 1:59] = (40, 50, 200, 255), (40, 50, 200, 255)
    figure[44:52, 1:59], figure[64:72, 1:59] = (60, 220, 240, 255), (240, 240, 240, 255)
    figure[95:, 10:27] = figure[95:, 33:50] = figure[95:108, 10:50] = (110, 60, 30, 255)
    figure[162:, 8:27] = figure[162:, 33:52] = (20, 20, 20, 255)
    cv2.circle(figure, (30, 14), 14, (130, 160, 215, 255), cv2.FILLED)
    cv2.ellipse(figure, (30, 10), (14, 10), 0, 180, 360, (20, 35, 60, 255), cv2.FILLED)
    return figure


FLOOR = _mottled(0, (120, 130, 135), (56, 56), (448, 448))
WALL = _mottled(1, (170, 165, 150), (12, 90), (900, 120))
PERSON = _person()


def relative(robot, point):
    """How far ahead of a robot at (x, y, yaw) a point is, and how far to its left."""
    dx, dy, yaw = point[0] - robot[0], point[1] - robot[1], robot[2]
    return dx * math.cos(yaw) + dy * math.sin(yaw), dy * math.cos(yaw) - dx * math.sin(yaw)


def person_box(robot, person):
    ahead, left = relative(robot, person)
    scale = FOCAL / ahead
    centre = WIDTH / 2 - left * scale, HEIGHT / 2 + (CAMERA_HEIGHT - PERSON_HEIGHT / 2) * scale
    return Box.around(*centre, PERSON_WIDTH * scale, PERSON_HEIGHT * scale)


def render(robot, person):
    """The BGR image and the depth in metres, NaN where invalid. `person` may be None."""
    x, y, yaw = map(float, robot)
    east, north = math.cos(yaw) + _RIGHT * math.sin(yaw), math.sin(yaw) - _RIGHT * math.cos(yaw)
    a, b = 1 + _RIGHT**2, x * east + y * north
    to_wall = (np.sqrt(b * b + a * (HALL_RADIUS**2 - x * x - y * y)) - b) / a
    depth = np.minimum(to_wall, CAMERA_HEIGHT / np.maximum(_DOWN, 1e-3))
    hit_x, hit_y = x + depth * east, y + depth * north
    floor = cv2.remap(FLOOR, 16 * hit_x + 224, 16 * hit_y + 224, cv2.INTER_LINEAR)
    around = (np.arctan2(hit_y, hit_x) / (2 * math.pi) + 0.5) * 899
    image = cv2.remap(WALL, around, 105 + 9 * depth * _DOWN, cv2.INTER_LINEAR)
    image = np.where((depth < to_wall)[:, :, None], floor, image)
    if person is not None and (ahead := relative(robot, person)[0]) > 0.1:
        box = person_box(robot, person)
        scale = box.height / len(PERSON)
        placing = np.array(
            ((scale, 0, box.x + (scale - 1) / 2), (0, scale, box.y + (scale - 1) / 2))
        )
        figure = cv2.warpAffine(PERSON, placing, (WIDTH, HEIGHT))
        cover = figure[:, :, 3:] / np.float32(255)
        image = cv2.convertScaleAbs(image * (1 - cover) + figure[:, :, :3])
        depth[cover[:, :, 0] > 0.5] = ahead
    return image, np.where(depth < MIN_DEPTH, np.nan, depth).astype(np.float32)
