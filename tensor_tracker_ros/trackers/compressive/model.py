"""Algorithm 1 of Wang et al."""

import math

import numpy as np

from ..box import Box
from ..image import Array, window
from ..model import Estimate, Model
from .bayes import NaiveBayes
from .channels import CHANNELS
from .config import CompressiveConfig
from .features import Features, integral_of


def ring(inner: float, outer: float, step: int = 1) -> Array:
    """Shifts whose length is strictly between the radii, shortest first."""
    axis = np.arange(-int(outer / step), int(outer / step) + 1) * step
    shifts = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    lengths = np.hypot(*shifts.T)
    order = np.argsort(lengths, kind="stable")
    return shifts[order[(inner < lengths[order]) & (lengths[order] < outer)]]


class CompressiveModel(Model):
    """Rectangle features, classified by naive Bayes and searched from coarse to fine."""

    def __init__(self, config: CompressiveConfig, rng: np.random.Generator) -> None:
        self._config, self._rng = config, rng
        self._coarse = ring(-1, config.coarse_radius, config.coarse_step)
        self._fine = ring(-1, config.fine_radius, config.fine_step)
        self._positives = ring(-1, config.positive_radius)
        self._negatives = ring(config.negative_inner_radius, config.negative_outer_radius)
        weights = np.exp(-np.hypot(*self._positives.T))
        self._weights = (weights / weights.sum()).astype(np.float32)
        self._all = np.arange(config.features)

    def start(self, image: Array, box: Box) -> None:
        config = self._config
        stretch = math.sqrt(min(max(box.width / box.height, 1 / 3), 3))
        self._size = config.template_size * stretch, config.template_size / stretch
        width, height = (round(side * (1 + 2 * config.context)) for side in self._size)
        margin = math.ceil(
            max(config.coarse_radius + config.fine_radius, config.negative_outer_radius)
        )
        self._window = width + 2 * margin, height + 2 * margin
        self._features = Features(
            config, self._rng, (width, height), self._planes(image, box).shape
        )
        self._bayes = NaiveBayes(
            self._features.gains * np.float32(config.noise), config.retention, config.vote_limit
        )
        self.learn(image, box)

    def _planes(self, image: Array, box: Box) -> Array:
        (width, height), (across, down) = self._window, self._size
        region = Box.around(*box.centre, box.width * width / across, box.height * height / down)
        return CHANNELS[self._config.channels](window(image, region, width, height))

    def locate(self, image: Array, prior: Box) -> Estimate:
        integral = integral_of(self._planes(image, prior))
        best = np.zeros(2, int)
        for grid in (self._coarse, self._fine):
            shifts = grid + best
            values = self._features.measure(integral, shifts, self._all)
            response = self._bayes.votes(values, self._all).mean(axis=0)
            best = shifts[response.argmax()]
        x = prior.x + best[0] * prior.width / self._size[0]
        y = prior.y + best[1] * prior.height / self._size[1]
        return Estimate(
            Box(float(x), float(y), prior.width, prior.height),
            min(max(float(response.max()), 0.0), 1.0),
        )

    def learn(self, image: Array, box: Box) -> None:
        integral = integral_of(self._planes(image, box))
        drawn = self._rng.integers(0, len(self._negatives), self._config.negatives)
        shifts = np.concatenate((self._positives, self._negatives[drawn]))
        self._bayes.update(self._features.measure(integral, shifts, self._all), self._weights)
