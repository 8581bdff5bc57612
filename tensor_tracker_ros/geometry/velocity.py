"""A target's velocity, from its measured positions."""

import numpy as np

from ..trackers.image import Array

ACCELERATION_DENSITY = 1.0
"""In m^2/s^3: the velocity is expected to wander by about 1 m/s in a second."""
UNKNOWN_SPEED = 10.0
"""The standard deviation of a velocity that has not been measured, in m/s."""
MAX_GAP = 1.0
"""Seconds without a position after which the velocity is unknown again."""
MAX_SURPRISE = 30.0
"""The squared Mahalanobis distance beyond which a position is a jump, not motion."""

_COUPLING = np.eye(6, k=3)
_NOISE = [
    np.kron(block, np.eye(3)) for block in ([[1, 0], [0, 0]], [[0, 1], [1, 0]], [[0, 0], [0, 1]])
]


class VelocityFilter:
    """A constant-velocity Kalman filter. Its position lags, so only its velocity is used."""

    def __init__(self) -> None:
        self._stamp = -np.inf
        self._state = np.zeros(6)
        self._covariance = np.zeros((6, 6))

    def update(self, position: Array, covariance: Array, stamp: float) -> tuple[Array, Array]:
        """Take in a position, and give the velocity and its covariance."""
        elapsed, self._stamp = stamp - self._stamp, stamp
        # A frame that is reported again, as when another target is stopped, is no new evidence.
        if elapsed and not (0 < elapsed <= MAX_GAP and self._follow(position, covariance, elapsed)):
            self._state = np.concatenate((position, np.zeros(3)))
            self._covariance = UNKNOWN_SPEED**2 * np.eye(6)
            self._covariance[:3, :3] = covariance
        spread = self._covariance[3:, 3:]
        return self._state[3:], (spread + spread.T) / 2

    def _follow(self, position: Array, covariance: Array, elapsed: float) -> bool:
        """Predict and correct. False if no motion explains the position."""
        motion = np.eye(6) + elapsed * _COUPLING
        noise = elapsed**3 / 3 * _NOISE[0] + elapsed**2 / 2 * _NOISE[1] + elapsed * _NOISE[2]
        state = motion @ self._state
        spread = motion @ self._covariance @ motion.T + ACCELERATION_DENSITY * noise
        miss = position - state[:3]
        precision = np.linalg.inv(spread[:3, :3] + covariance)
        gain = spread[:, :3] @ precision
        self._state, self._covariance = state + gain @ miss, spread - gain @ spread[:3]
        return bool(miss @ precision @ miss < MAX_SURPRISE)
