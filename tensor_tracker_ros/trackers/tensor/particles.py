"""The particle filter: where to look, and what to make of the margins found there."""

import numpy as np

from ..image import Array
from .config import TensorConfig
from .scene import Scene

NEAR_SPREAD = 0.3
"""A third of the particles spread this share as far as the rest, for a target that is slow."""

REFINING_SPREAD = 0.04
"""Of the second round about its parents, in target sizes."""

RESAMPLING_TEMPERATURE = 0.03
VELOCITY_RATE = 0.5

PEAK_RADIUS = 0.2
"""Particles further than this from the best, in target sizes, belong to another peak."""


class ParticleFilter:
    """Proposes states round the expected one. Each frame starts again from a single estimate."""

    def __init__(self, config: TensorConfig, scene: Scene, rng: np.random.Generator) -> None:
        self._config, self._scene, self._rng = config, scene, rng
        self._prior, self._expected, self._velocity = np.zeros((3, 4))

    def predict(self, prior: Array) -> Array:
        """Begin a frame, and return the state that is expected in it."""
        self._prior = prior
        self._expected = prior + self._config.inertia * self._velocity
        return self._expected

    def scatter(self) -> Array:
        """The first round. Its first particle is the expected state itself."""
        steps = self._steps(self._config.particles, self._config.motion)
        steps[: len(steps) // 3, :2] *= NEAR_SPREAD
        steps[:, :2] = steps[:, :2].clip(-self._scene.reach, self._scene.reach)
        return self._expected + steps

    def refine(self, states: Array, margins: Array) -> Array:
        """A tighter round, by systematic resampling. It holds the best and the expected state."""
        count = self._config.refining_particles
        scores = self._scores(states, margins)
        order = np.argsort(-scores, kind="stable")
        cumulative = np.cumsum(weights(scores[order], RESAMPLING_TEMPERATURE))
        marks = (np.arange(count) // 2 * 2) / count
        refined = states[order[np.searchsorted(cumulative, marks)]]
        refined += self._steps(count, REFINING_SPREAD)
        refined[1:2] = self._expected
        return refined

    def estimate(self, states: Array, margins: Array) -> Array:
        """The weighted mean of the particles round the best one."""
        scores = self._scores(states, margins)
        offsets = states[:, :2] - states[scores.argmax(), :2]
        near = (np.abs(offsets) < PEAK_RADIUS * self._scene.unit).all(axis=1)
        return weights(scores[near], self._config.temperature) @ states[near]

    def moved_to(self, state: Array) -> None:
        """End a frame in which the target was seen."""
        self._velocity[:2] += VELOCITY_RATE * (state - self._prior - self._velocity)[:2]

    def halt(self) -> None:
        self._velocity[:] = 0

    def _scores(self, states: Array, margins: Array) -> Array:
        offsets = (states[:, :2] - self._expected[:2]) / self._scene.unit
        return margins - self._config.motion_penalty * np.hypot(*offsets.T)

    def _steps(self, count: int, spread: float) -> Array:
        """Gaussian steps in opposite pairs, which add no drift. The first pair is zero."""
        half = self._rng.standard_normal(((count + 1) // 2, 4))
        half[0] = 0
        half[:, :2] *= spread * self._scene.unit
        half[:, 2:] = self._config.scale_noise * half[:, 2:3]
        return np.concatenate((half, -half), axis=1).reshape(-1, 4)[:count]


def weights(scores: Array, temperature: float) -> Array:
    """Normalised weights. They sharpen as the best score nears 1, so a still target stays put."""
    best = scores.max()
    raw = np.exp((scores - best) / (temperature * (1 - best) + 1e-9))
    return raw / raw.sum()
