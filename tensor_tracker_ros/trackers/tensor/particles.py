"""The particle filter's proposals and its estimate."""

import numpy as np

from ..image import Array
from .config import TensorConfig
from .scene import Scene


def scatter(state: Array, scene: Scene, config: TensorConfig, rng: np.random.Generator) -> Array:
    """Gaussian particles round a state, half of them near and half far. The first is the state."""
    steps = _mirrored(config.particles, rng)
    steps[:, :2] *= config.motion * scene.unit
    steps[: len(steps) // 3, :2] *= 0.3
    steps[:, :2] = steps[:, :2].clip(-scene.reach, scene.reach)
    return state + _resized(steps, config, 1.0)


def refine(
    states: Array, scores: Array, scene: Scene, config: TensorConfig, rng: np.random.Generator
) -> Array:
    """A second, tighter round of particles, resampled from the first by their scores."""
    steps = _mirrored(config.refining_particles, rng)
    steps[:, :2] *= 0.04 * scene.unit
    steps = _resized(steps, config, 1.0)
    marks = (np.arange(len(steps)) // 2 * 2 + 1) / (len(steps) + 1)
    order = np.argsort(-scores, kind="stable")
    parents = order[np.searchsorted(np.cumsum(weights(scores, 0.03)[order]), marks)]
    result = states[parents] + steps
    if 1:
        result[:, 2:] = states[0, 2:] + steps[:, 2:]
    result[1] = states[0]
    return result


def weights(scores: Array, temperature: float) -> Array:
    """Normalised particle weights. They sharpen as the best score nears a perfect 1."""
    best = float(scores.max())
    raw = np.exp((scores.astype(float) - best) / (temperature * (1 - best) + 1e-9))
    return raw / raw.sum()


def estimate(states: Array, scores: Array, scene: Scene, config: TensorConfig) -> Array:
    """The weighted mean of the particles round the best one."""
    offsets = states - states[scores.argmax()]
    near = (np.abs(offsets[:, :2]) < 0.2 * scene.unit).all(axis=1)
    return weights(scores[near], config.temperature) @ states[near]


def _mirrored(count: int, rng: np.random.Generator) -> Array:
    """Standard normal rows in opposite pairs, which add no drift. The first pair is zero."""
    half = rng.standard_normal(((count + 1) // 2, 4))
    half[0] = 0
    return np.stack((half, -half), axis=1).reshape(-1, 4)[:count]


def _resized(steps: Array, config: TensorConfig, gain) -> Array:
    scale, aspect = (
        steps[:, 2] * config.scale_noise * gain,
        steps[:, 3] * config.aspect_noise * gain,
    )
    steps[:, 2], steps[:, 3] = scale + aspect, scale - aspect
    return steps
