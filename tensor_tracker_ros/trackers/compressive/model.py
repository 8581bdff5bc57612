"""Algorithm 1 of Wang, Wu and Gao (2016), with the parts that its variants exchange."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..box import Box
from ..image import Array
from ..kernel import kernel
from ..model import Estimate, Model
from .alignment import SCALE_STEP, Alignment
from .bags import instance_weights
from .bayes import NaiveBayes
from .config import CompressiveConfig
from .features import Features
from .search import Search, disc, ring
from .template import Template

_CENTRE = np.zeros(3)
_UNMOVED = np.zeros(2, int)


class Parts(NamedTuple):
    """What sets one compressive tracker apart from the others."""

    search: Search
    weigh: Callable[[Array], Array]
    """The positives' weights in their Gaussians, from their shifts."""
    select: Callable[[Array, Array, Array, int], Array]
    """Chooses `selected` of the `features`, if that is fewer."""
    features: int
    selected: int


class CompressiveModel(Model):
    """Random rectangle features, a naive Bayes classifier on them, and a search for its peak."""

    def __init__(self, config: CompressiveConfig, rng: np.random.Generator, parts: Parts) -> None:
        self._config = config
        self._rng = rng
        self._parts = parts
        self._positives = disc(config.positive_radius)
        self._negatives = ring(config.negative_inner_radius, config.negative_outer_radius)
        self._gaussian_weights = parts.weigh(self._positives)
        self._bag_weights = instance_weights(self._positives)
        self._every = self._chosen = np.arange(parts.features)
        self._frames_learned = 0
        self._found: Box | None = None
        self._pose = _CENTRE

    def start(self, image: Array, box: Box) -> None:
        config = self._config
        # Alignment reads a pixel beyond the search, and interpolates towards one more.
        reach = max(self._parts.search.reach + 2, config.negative_outer_radius)
        self._template = Template(config, box, reach, math.expm1(SCALE_STEP) * config.align)
        self._features = Features(config, self._parts.features, self._template, self._rng)
        self._bayes = NaiveBayes(self._features.gains * np.float32(config.noise), config.vote_limit)
        self._alignment = (
            Alignment(self._features, self._bayes, config.scale_gain) if config.align else None
        )
        self.learn(image, box)

    def locate(self, image: Array, prior: Box) -> Estimate:
        """Steps 1 to 6, then alignment."""
        self._integral = self._template.integral(image, prior)
        shift = self._parts.search.best(self._mean_vote)
        score = self._likeness(shift)
        self._pose = np.array((*shift.tolist(), 0.0))
        if self._alignment:
            # The votes' peak can sit a pixel off a target that has not moved at all.
            if any(shift.tolist()) and (unmoved := self._likeness(_UNMOVED)) >= score:
                self._pose[:], score = 0.0, unmoved
            self._alignment.observe(self._integral, self._pose)
            self._pose += self._alignment.correction()
        self._found = self._template.moved(prior, *self._pose.tolist())
        return Estimate(self._found, score)

    def learn(self, image: Array, box: Box) -> None:
        """Steps 7 and 8, then the choice of features for the next frame."""
        shifts = self._draw_samples(self._centre_on(image, box))
        values = self._features.at_shifts(self._integral, shifts, self._every)
        retention = self._next_retention()
        self._bayes.update(values, self._gaussian_weights, retention)
        if self._alignment:
            self._alignment.learn(retention)
        parts = self._parts
        if parts.selected < parts.features:
            self._bayes.classify(values, self._every)
            self._chosen = parts.select(values, self._bag_weights, self._chosen, parts.selected)

    def _mean_vote(self, shifts: Array) -> Array:
        values = self._features.at_shifts(self._integral, shifts, self._chosen)
        return self._bayes.classify(values, self._chosen) / len(self._chosen)

    def _likeness(self, shift: Array) -> float:
        values = self._features.at_shifts(self._integral, shift[None], self._every)
        return self._bayes.likeness(values.ravel())

    def _draw_samples(self, centre: tuple[int, int]) -> Array:
        """All the positives, then negatives drawn at random."""
        return _samples(
            self._positives, self._negatives, self._rng.random(self._config.negatives), *centre
        )

    def _centre_on(self, image: Array, box: Box) -> tuple[int, int]:
        """Where `box` lies in the window. The search's window serves again if the samples fit."""
        x, y = map(round, self._pose[:2].tolist())
        room = self._template.margin - self._config.negative_outer_radius
        if box == self._found and max(abs(x), abs(y)) <= room:
            return x, y
        self._integral = self._template.integral(image, box)
        self._pose = _CENTRE
        if self._alignment:
            self._alignment.observe(self._integral, _CENTRE)
        return 0, 0

    def _next_retention(self) -> float:
        """Lambda of (2.5). The Gaussians start as those of the first frame's samples."""
        self._frames_learned += 1
        if self._frames_learned == 1:
            return 0.0
        frames = self._frames_learned - 1 + self._config.first_frame_weight
        return min(1 - 1 / frames, self._config.retention)


@kernel
def _samples(positives: Array, negatives: Array, draws: Array, x: int, y: int) -> Array:
    shifts = np.empty((len(positives) + len(draws), 2), np.int64)
    for i in range(len(shifts)):
        drawn = i - len(positives)
        shift = positives[i] if drawn < 0 else negatives[int(draws[drawn] * len(negatives))]
        shifts[i, 0], shifts[i, 1] = shift[0] + x, shift[1] + y
    return shifts
