"""From pixels to rays, by a CameraInfo as REP 104 defines it."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..trackers.image import Array
from .location import Unmeasurable

COEFFICIENTS = {"plumb_bob": 5, "rational_polynomial": 8, "equidistant": 4}


@dataclass(frozen=True)
class Camera:
    """A calibration in the pixels of the published image, binned and cropped as that is."""

    size: tuple[int, int]
    focal: tuple[float, float]
    centre: tuple[float, float]
    """The principal point in box coordinates, which put a pixel's centre at 0.5."""
    fisheye: bool = False
    distortion: tuple[float, ...] = (0.0,) * 8

    @classmethod
    def from_info(cls, info: Any, rectified: bool) -> "Camera":
        """Read a CameraInfo from rclpy or from a bag. Raises Unmeasurable if it is no use."""
        # ROS 1 spells the matrices' names in capitals.
        k, d, p = (getattr(info, name if hasattr(info, "k") else name.upper()) for name in "kdp")
        matrix = (p[0], p[5], p[2], p[6]) if rectified else (k[0], k[4], k[2], k[5])
        fx, fy, cx, cy = map(float, matrix)
        distortion = () if rectified else tuple(map(float, d))
        if not (fx > 0 and fy > 0 and math.isfinite(fx + fy + cx + cy + sum(distortion))):
            raise Unmeasurable("camera_info holds no calibration")
        if any(distortion) and info.distortion_model not in COEFFICIENTS:
            raise Unmeasurable(
                f"camera_info's distortion model {info.distortion_model!r} is not one of "
                + ", ".join(COEFFICIENTS)
            )
        fisheye = not rectified and info.distortion_model == "equidistant"
        if any(distortion[4 if fisheye else 8 :]):
            raise Unmeasurable(f"camera_info has too many coefficients for {info.distortion_model}")
        across, down, roi = info.binning_x or 1, info.binning_y or 1, info.roi
        return cls(
            ((roi.width or info.width) // across, (roi.height or info.height) // down),
            (fx / across, fy / down),
            ((cx + 0.5 - roi.x_offset) / across, (cy + 0.5 - roi.y_offset) / down),
            fisheye,
            (*distortion, *(0.0,) * 8)[:8],
        )

    def ray(self, u: float, v: float) -> Array:
        """The unit vector through a point of the image: x right, y down, z forward."""
        x, y = (u - self.centre[0]) / self.focal[0], (v - self.centre[1]) / self.focal[1]
        if any(self.distortion):
            x, y = self._undistort(x, y)
        if self.fisheye:
            angle = math.hypot(x, y)
            shrink = math.sin(angle) / angle if angle else 1.0
            return np.array((x * shrink, y * shrink, math.cos(angle)))
        length = math.hypot(x, y, 1.0)
        return np.array((x / length, y / length, 1 / length))

    def _distort(self, x: float, y: float) -> tuple[float, float]:
        """OpenCV's lens models. For a fisheye, the length of (x, y) is the angle off the axis."""
        r2 = x * x + y * y
        if self.fisheye:
            k1, k2, k3, k4 = self.distortion[:4]
            radial = 1 + r2 * (k1 + r2 * (k2 + r2 * (k3 + r2 * k4)))
            return x * radial, y * radial
        k1, k2, p1, p2, k3, k4, k5, k6 = self.distortion
        radial = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)))
        return (
            x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
            y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y),
        )

    def _undistort(self, seen_x: float, seen_y: float) -> tuple[float, float]:
        """Newton's method. cv2.undistortPoints stops early, and does not say when it has failed."""
        x, y, step = seen_x, seen_y, 1e-6
        for _ in range(20):
            at_x, at_y = self._distort(x, y)
            right, below = self._distort(x + step, y), self._distort(x, y + step)
            a, b, c, d = right[0] - at_x, below[0] - at_x, right[1] - at_y, below[1] - at_y
            determinant = a * d - b * c
            if not (determinant > 0 and a > 0):  # The polynomial has folded back on itself.
                break
            miss_x, miss_y = seen_x - at_x, seen_y - at_y
            if abs(miss_x) + abs(miss_y) < 1e-7:
                return x, y
            x += step * (d * miss_x - b * miss_y) / determinant
            y += step * (a * miss_y - c * miss_x) / determinant
        raise Unmeasurable("the target is outside the part of the image that is calibrated")
