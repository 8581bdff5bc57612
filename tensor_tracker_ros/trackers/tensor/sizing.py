"""The size of the target, by regression on how its tensor changes with size.

Taking the size that scores best shrinks the box a little every frame, because a target's middle
changes less than its outline. The difference from the mean tensor has no such bias.
"""

import numpy as np

from ..image import Array
from .scene import Scene

STEP = 0.08
"""Of the finite differences, in the logarithm of size. No error is taken to be larger."""

RATE = 0.05

FIRST_SHARE = 0.1
"""The lasting weight of the first frame, whose box is the only one known to be right."""

SIZE_STEPS = STEP * np.array(((0, 0, 1, 1), (0, 0, 1, -1)))
TRUST = np.array((1.0, 0.175))
"""In a change of scale and in one of aspect, which a swinging limb can mimic."""


class Sizer:
    """Keeps running means of the target's tensor and of its slopes in size and position."""

    def __init__(self, scene: Scene, state: Array) -> None:
        self._scene = scene
        self._first = self._slopes_and_tensor(state)
        self._means = self._first.copy()
        # The rim counts less: it holds background, which grows or shrinks at a pace of its own.
        rows, columns = (np.sin(np.pi * (np.arange(n) + 0.5) / n) for n in self._first.shape[1:3])
        taper = np.sqrt(np.outer(rows, columns)).astype(np.float32).ravel()
        self._taper = np.repeat(taper, self._first[0].size // taper.size)

    def learn(self, state: Array) -> None:
        seen = self._slopes_and_tensor(state)
        self._means += RATE * (seen + FIRST_SHARE * (self._first - seen) - self._means)

    def error(self, state: Array) -> Array:
        """By how much a state is too large, as a step in state: a Gauss-Newton estimate.

        Shifts and the tensor's own strength are fitted too, so that neither passes for size.
        """
        basis = self._means.reshape(len(self._means), -1) * self._taper
        residual = _centred(self._scene.tensors(state[None])).ravel() * self._taper - basis[-1]
        normal = (basis @ basis.T).astype(float)
        normal += (1e-3 * normal[0, 0] + 1e-6 * normal.trace() + 1e-9) * np.eye(len(basis))
        steps = np.linalg.solve(normal, basis @ residual)[: len(SIZE_STEPS)]
        return (TRUST * steps.clip(-1, 1)) @ SIZE_STEPS

    def _slopes_and_tensor(self, state: Array) -> Array:
        shifts = np.eye(2, 4) * np.exp(state[2:, None]) * STEP / 2
        steps = np.concatenate((SIZE_STEPS, shifts))
        tensors = self._scene.tensors(state + np.concatenate((steps, -steps, np.zeros((1, 4)))))
        ahead, behind = tensors[: len(steps)], tensors[len(steps) : -1]
        return np.concatenate(((ahead - behind) / 2, _centred(tensors[-1:])))


def _centred(tensors: Array) -> Array:
    return tensors - tensors.mean(axis=(1, 2), keepdims=True)
