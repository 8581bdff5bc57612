"""A model of Nav2's following server and of a base, set by the parameter file that we ship.

It is harsher than the real pair: no collision monitor guards it, and its goal is sent again as soon
as it aborts.
"""

import math
from pathlib import Path

import numpy as np
import yaml

from .world import relative

CONFIG = Path(__file__).parents[2] / "config"
NAV2 = yaml.safe_load((CONFIG / "nav2" / "follow.yaml").read_text())
SERVER = NAV2["/**/following_server"]["ros__parameters"]
CYCLE = 1 / SERVER["controller_frequency"]
ACCELERATION = 2.5
"""The base's limit, in m/s^2."""


class Follower:
    def __init__(self):
        self.pose = np.zeros(3)
        """x, y and yaw."""
        self.speed = 0.0
        self.command = (0.0, 0.0)
        self._target, self._stamp, self._retries = None, -math.inf, 0

    def detect(self, point, stamp):
        self._target, self._stamp = point, stamp

    def cycle(self, now):
        """Run one cycle of the controller, and move the base."""
        if now - self._stamp <= SERVER["detection_timeout"]:
            self.command, self._retries = _steer(*relative(self.pose, self._target)), 0
        else:  # While it retries, the server sends nothing, and the base keeps its last command.
            self._retries += 1
            if self._retries > SERVER["max_retries"]:
                self.command = (0.0, 0.0)
        limit = ACCELERATION * CYCLE
        self.speed = min(max(self.command[0], self.speed - limit), self.speed + limit)
        yaw = self.pose[2]
        rates = self.speed * math.cos(yaw), self.speed * math.sin(yaw), self.command[1]
        self.pose = self.pose + CYCLE * np.array(rates)


def _steer(ahead, left):
    """Forward and turning speed, by Park and Kuipers' control law with Nav2's default gains."""
    distance, bearing = math.hypot(ahead, left), math.atan2(left, ahead)
    near_enough = abs(distance - SERVER["desired_distance"]) < SERVER["linear_tolerance"]
    if near_enough and abs(bearing) < SERVER["angular_tolerance"]:
        return 0.0, 0.0
    # The server aims 0.25 m past its goal, and drives forwards even if that point is behind it.
    r = distance - (SERVER["desired_distance"] - 0.25)
    phi = 0.0 if r > 0 else math.pi
    delta = math.remainder(phi - bearing, 2 * math.pi)
    turning = 2 * (delta + math.atan(3 * phi)) + (1 + 3 / (1 + 9 * phi**2)) * math.sin(delta)
    curvature = -turning / abs(r)
    fastest, sharpest = (SERVER["controller"][f"v_{axis}_max"] for axis in ("linear", "angular"))
    speed = max(fastest * min(1 / (1 + 0.4 * curvature**2), abs(r) / 0.25), 0.1)
    speed = min(speed, sharpest / max(abs(curvature), 1e-9))
    return speed, speed * curvature
