"""A copy of the model that goes on as if there were no layer, in case the layer is wrong."""

import copy

from ..box import Box, confined
from ..model import Model
from .camera import View
from .motion import Motion

LIFE = 5.0
"""Seconds for which it is kept."""


class Wanderer:
    """Follows and learns whatever it has hold of. Its box is a guess, and is never believed."""

    def __init__(self, model: Model, motion: Motion) -> None:
        self._model, self._motion = copy.deepcopy(model), copy.copy(motion)
        self._age = 0.0

    @property
    def spent(self) -> bool:
        return self._age > LIFE

    def step(self, view: View, elapsed: float) -> Box:
        self._age += elapsed
        size = view.width, view.height
        found = self._model.locate(view.image, confined(self._motion.predict(elapsed), *size))
        box = confined(found.box, *size)
        self._model.learn(view.image, box)
        self._motion.observe(box, elapsed)
        return box
