"""A check on targets too small to have a texture of their own.

The edges in such a box are mostly its surroundings', so a model that matches edges stays sure
when the target slips out. What leaves with the target is a spot of colour.
"""

import math
from typing import NamedTuple

import numpy as np

from .box import Box
from .image import Array, as_colour, has_colour, window
from .model import Estimate, Model

LARGEST = 16
"""Targets of this size and more, in pixels, are not checked."""
FAINTEST = 0.5
"""Nor is a spot that stands out by fewer deviations than this of the colours round it."""
GONE, THERE = 0.3, 0.6
"""The shares of its usual contrast between which a spot goes from absent to present."""
RATE = 0.03
NOISE = 0.015
"""A share of the brightness added to the deviations, so that a flat or grey scene has some."""

SIDE, SPAN = 24, 3
"""The samples along a side of the window, and its side in boxes."""


def _bell(deviation: float) -> Array:
    """Gaussian weights on the window's samples. The deviation is in boxes."""
    line = np.exp(-0.5 * ((np.arange(SIDE) - (SIDE - 1) / 2) * SPAN / SIDE / deviation) ** 2)
    return np.outer(line, line).ravel() / line.sum() ** 2


_CENTRE_LESS_SURROUND = _bell(0.25) - _bell(0.625)


class Spot(NamedTuple):
    """Blue, green and red at a box, over their mean, so that exposure does not matter."""

    contrast: Array
    """The middle of the box less its surroundings."""
    covariance: Array
    in_colour: bool

    @classmethod
    def at(cls, image: Array, box: Box) -> "Spot":
        patch = as_colour(window(image, box.grown(SPAN), SIDE, SIDE))
        levels = patch.reshape(-1, 3).T.astype(float, "C")
        means = levels.sum(axis=1, keepdims=True) / SIDE**2
        offsets = (levels - means) / (means.sum() / 3 + 1)
        covariance = offsets @ offsets.T / SIDE**2
        return cls(offsets @ _CENTRE_LESS_SURROUND, covariance, has_colour(image))

    def towards(self, other: "Spot", share: float) -> "Spot":
        return self._replace(
            contrast=self.contrast + share * (other.contrast - self.contrast),
            covariance=self.covariance + share * (other.covariance - self.covariance),
        )

    def presence(self, seen: "Spot") -> float:
        """From 0 to 1: whether this spot is in `seen`, along Fisher's discriminant.

        It is 1 if there is no telling: the spot is faint, or the camera has switched to or from
        grey.
        """
        direction = np.linalg.solve(self.covariance + NOISE**2 * np.eye(3), self.contrast)
        usual = float(direction @ self.contrast)
        if math.sqrt(usual) < FAINTEST or seen.in_colour != self.in_colour:
            return 1.0
        kept = float(direction @ seen.contrast) / usual
        return min(max((kept - GONE) / (THERE - GONE), 0.0), 1.0)


class SpotChecked(Model):
    """A model whose score falls when a tiny target's spot is not in the box that it finds."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.steerable, self.tenacious = model.steerable, model.tenacious
        self._usual: Spot | None = None
        self._seen: Spot | None = None
        self._presence = 1.0

    def start(self, image: Array, box: Box) -> None:
        self._model.start(image, box)
        self._learn_spot(image, box)

    def locate(self, image: Array, prior: Box) -> Estimate:
        found = self._model.locate(image, prior)
        if self._usual is None:
            return found
        self._seen = Spot.at(image, found.box)
        self._presence = self._usual.presence(self._seen)
        return found._replace(score=found.score * self._presence)

    def learn(self, image: Array, box: Box) -> None:
        self._model.learn(image, box)
        self._learn_spot(image, box)

    def resume(self, image: Array, box: Box) -> None:
        self._model.resume(image, box)

    def _learn_spot(self, image: Array, box: Box) -> None:
        """Follow slow changes, but only as far as the spot is still there."""
        if box.size >= LARGEST:
            self._usual = None
        elif self._usual and self._seen and self._usual.in_colour == self._seen.in_colour:
            self._usual = self._usual.towards(self._seen, RATE * self._presence)
        else:
            self._usual = Spot.at(image, box)
