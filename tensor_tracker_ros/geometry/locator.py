"""Gives each tracked box its bearing, and each seen one its position and velocity."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ..trackers.box import Box
from ..trackers.image import Array
from ..trackers.result import Result, Status
from .camera import Camera
from .config import GeometryConfig
from .depth import DepthFrame, DepthHistory
from .location import CameraPose, Location, RangeSource, Unmeasurable
from .ranging import Sighting, by_depth, by_ground, by_height
from .velocity import VelocityFilter


class _View(NamedTuple):
    """The frame in which targets are being located."""

    camera: Camera
    stamp: float
    frame_id: str
    pose: CameraPose | None


class Locator:
    """Locates the targets of one camera."""

    def __init__(self, config: GeometryConfig) -> None:
        self.config = config
        self.problem = ""
        """Why the latest frame left a target without the bearing or range that was asked for."""
        self._camera: Camera | None = None
        self._camera_problem = "" if config.range_source == "none" else "no camera_info has arrived"
        self._depths = DepthHistory()
        self._filters: dict[str, VelocityFilter] = {}

    def set_camera(self, info: Any) -> None:
        """Take a CameraInfo. One that is no use ends bearings and ranges, and `problem` says so."""
        try:
            self._camera = Camera.from_info(info, self.config.rectified)
        except Unmeasurable as reason:
            self._camera = None
            self._camera_problem = "" if self.config.range_source == "none" else str(reason)

    def add_depth(self, values: Array, stamp: float, frame_id: str) -> None:
        """Take a depth image, in uint16 millimetres or float32 metres."""
        self._depths.add(DepthFrame(values, stamp, frame_id))

    def forget(self, target: str) -> None:
        """Drop the motion of a target whose id now names another."""
        self._filters.pop(target, None)

    def position_frame(self, frame_id: str) -> str:
        """The frame of the positions found in an image with this frame."""
        return self.config.fixed_frame or frame_id

    def locate(
        self,
        results: Mapping[str, Result],
        stamp: float,
        frame_id: str,
        size: tuple[int, int],
        camera_pose: CameraPose | None = None,
    ) -> dict[str, Location]:
        """Locate every target of one frame, by id. `size` is the image's width and height."""
        self._filters = {name: self._filters[name] for name in results if name in self._filters}
        camera, self.problem = self._camera, ""
        if camera is None:
            self.problem = self._camera_problem
        elif max(abs(camera.size[0] - size[0]), abs(camera.size[1] - size[1])) > 1:
            self.problem = "camera_info is for {}x{} images, not {}x{}".format(*camera.size, *size)
        else:
            view = _View(camera, stamp, frame_id, camera_pose)
            return {name: self._locate(name, result, view) for name, result in results.items()}
        return dict.fromkeys(results, Location())

    def _locate(self, name: str, result: Result, view: _View) -> Location:
        location = Location()
        try:
            if result.status != Status.LOST:
                x, y, z = view.camera.ray(*result.box.centre).tolist()
                location = Location(True, math.atan2(-x, z), math.atan2(-y, math.hypot(x, z)))
            if result.status == Status.TRACKING and self.config.range_source != "none":
                location = self._with_position(location, name, result.box, view)
        except Unmeasurable as reason:
            self.problem = str(reason)
        return location

    def _with_position(self, bearing: Location, name: str, box: Box, view: _View) -> Location:
        if not self.config.fixed_frame:
            rotation, origin = np.eye(3), np.zeros(3)
            up = -np.array(
                (0, math.cos(self.config.camera_pitch), math.sin(self.config.camera_pitch))
            )
        elif view.pose is not None:
            rotation, origin = _matrix(*view.pose.orientation), np.array(view.pose.position)
            up = rotation[2]
        else:
            raise Unmeasurable(f"no transform to {self.config.fixed_frame} at the image's stamp")
        sighting = self._sight(box, view, up, self.config.camera_height or origin[2])
        if not sighting.distance <= self.config.max_range:
            raise Unmeasurable(f"the target is beyond max_range, {self.config.max_range:g} m")

        offset = rotation @ sighting.ray * sighting.distance
        covariance = rotation @ sighting.covariance(box.size / view.camera.focal[0]) @ rotation.T
        if name not in self._filters:
            self._filters[name] = VelocityFilter()
        velocity, spread = self._filters[name].update(origin + offset, covariance, view.stamp)
        return bearing._replace(
            range_source=RangeSource[self.config.range_source.upper()],
            position=_floats(origin + offset),
            position_covariance=_floats(covariance),
            velocity=_floats(velocity),
            velocity_covariance=_floats(spread),
            orientation=_facing(offset) if self.config.fixed_frame else _facing_in_optical(offset),
        )

    def _sight(self, box: Box, view: _View, up: Array, camera_height: float) -> Sighting:
        if self.config.range_source == "ground":
            return by_ground(view.camera, box, up, camera_height)
        if self.config.range_source == "height":
            return by_height(view.camera, box, up, self.config.target_height)
        depth = self._depths.aligned_with(
            view.stamp, view.frame_id, view.camera.size, self.config.depth_tolerance
        )
        return by_depth(view.camera, box, depth)


def _floats(values: Array) -> tuple[float, ...]:
    return tuple(values.ravel().tolist())


def _matrix(x: float, y: float, z: float, w: float) -> Array:
    """The rotation of a unit quaternion."""
    cross = np.array(((0, -z, y), (z, 0, -x), (-y, x, 0)))
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross


def _facing(offset: Array) -> tuple[float, ...]:
    """The yaw towards an offset, in a frame with z up."""
    half = math.atan2(offset[1], offset[0]) / 2
    return 0.0, 0.0, math.sin(half), math.cos(half)


def _facing_in_optical(offset: Array) -> tuple[float, ...]:
    """The same in an optical frame, where a robot that faces ahead is (0.5, -0.5, 0.5, 0.5)."""
    half = math.atan2(-offset[0], offset[2]) / 2
    less, more = (math.cos(half) - math.sin(half)) / 2, (math.cos(half) + math.sin(half)) / 2
    return less, -more, more, less
