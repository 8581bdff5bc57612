"""The three ways to range a box. Each refuses where a near target could read as a far one."""

import math
from typing import NamedTuple

import numpy as np

from ..trackers.box import Box
from ..trackers.image import Array
from .camera import Camera
from .depth import target_depth
from .location import Unmeasurable

BOX_ERROR = 0.05
"""The standard deviation of a box's centre and edges, as a share of its size."""
TILT_ERROR = 0.01
"""The standard deviation of the camera's tilt, in radians."""


class Sighting(NamedTuple):
    """A point along a ray of the optical frame."""

    ray: Array
    distance: float
    deviation: float

    def covariance(self, angular_size: float) -> Array:
        """Uncertain along the ray by the range's deviation, and across it by the box's."""
        across = (BOX_ERROR * angular_size * self.distance) ** 2
        return across * np.eye(3) + (self.deviation**2 - across) * np.outer(self.ray, self.ray)


def by_depth(camera: Camera, box: Box, depth: Array) -> Sighting:
    """The target's surface, behind the centre of the box."""
    width, height = camera.size
    in_depth = box.clipped(width, height).scaled(depth.shape[1] / width, depth.shape[0] / height)
    along_axis, deviation = target_depth(depth, in_depth)
    ray = camera.ray(*box.centre)
    if ray[2] <= 0:
        raise Unmeasurable("the target is beside or behind the camera, where depth has no meaning")
    return Sighting(ray, along_axis / ray[2], deviation / ray[2])


def by_ground(camera: Camera, box: Box, up: Array, camera_height: float) -> Sighting:
    """The point where the middle of the box's lower edge meets the ground."""
    _check_whole(camera, box, up)
    ray = camera.ray(box.centre[0], box.y + box.height)
    descent = -float(ray @ up)
    if camera_height <= 0:
        raise Unmeasurable("the camera is not above z = 0 in fixed_frame: set camera_height")
    if descent <= 0:
        raise Unmeasurable("the box ends above the horizon, so it does not stand on the ground")
    distance = camera_height / descent
    angle_error = math.hypot(TILT_ERROR, BOX_ERROR * box.height / camera.focal[1])
    return Sighting(ray, distance, distance * angle_error / descent)


def by_height(camera: Camera, box: Box, up: Array, target_height: float) -> Sighting:
    """The centre of an upright target that fills the box from top to bottom."""
    _check_whole(camera, box, up)
    x, y = box.centre
    top, ray, bottom = (camera.ray(x, row) for row in (box.y, y, box.y + box.height))
    top_angle, angle, bottom_angle = np.arcsin(np.clip((top @ up, ray @ up, bottom @ up), -1, 1))
    rise = math.tan(top_angle) - math.tan(bottom_angle)
    if rise <= 0 or abs(angle) > math.pi / 3:
        raise Unmeasurable("the camera looks too steeply at the target to see its height")
    distance = target_height / rise / math.cos(angle)
    return Sighting(ray, distance, distance * (2 * BOX_ERROR + 1 / box.height))


def _check_whole(camera: Camera, box: Box, up: Array) -> None:
    """A target that runs out of the image is taller and stands nearer than its box says."""
    width, height = camera.size
    across, down = 1 + BOX_ERROR * box.width, 1 + BOX_ERROR * box.height
    if not (across < box.x < width - box.width - across):
        raise Unmeasurable("the box is cut by the side of the image")
    if not (down < box.y < height - box.height - down):
        raise Unmeasurable("the box is cut by the top or bottom of the image")
    if abs(up[0]) > 0.5 or up[1] > 0.1:
        raise Unmeasurable("the camera is not upright, or the image's frame is not an optical one")
