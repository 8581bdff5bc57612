"""The tracker of the paper's Figure 1."""

from functools import partial

import numpy as np

from ..box import Box
from ..image import Array
from ..model import Estimate, Model
from . import particles
from .boosting import assemble, improve, semi_boost
from .classifier import Classifier
from .colours import Colours
from .config import TensorConfig
from .covariance import BLOCK, describe
from .samples import Positives, negative_states
from .scene import SCENES, Layout, box_of, state_of


class TensorModel(Model):
    def __init__(self, fit, rule, config: TensorConfig, rng: np.random.Generator) -> None:
        self._config, self._rng, self._rule = config, rng, rule
        ranks = (config.rank, config.rank, config.channel_rank)[
            : 2 if config.features == "grey" else 3
        ]
        self._fit = partial(fit, ranks=ranks, ridge=config.ridge, alternations=config.alternations)
        self._colours = Colours()
        self._velocity = np.zeros(4)
        self._start = None

    def start(self, image: Array, box: Box) -> None:
        self._layout = Layout.of(box, self._config)
        self._look(image, box).learn_colours(box, 1.0)
        self._scene = self._look(image, box)
        self._prior = state_of(box)
        self._rivals = np.empty((0, 4))
        self._positives = Positives(self._config, self._cut(self._prior[None]))
        for _ in range(3):
            self._train(self._prior)

    def locate(self, image: Array, prior: Box) -> Estimate:
        config = self._config
        self._prior = state_of(prior)
        expected = self._prior + config.inertia * self._velocity
        scene = self._scene = self._look(image, box_of(expected))

        def cost(states):
            d = ((states[:, :2] - expected[:2]) / scene.unit) ** 2
            return config.motion_penalty * d.sum(axis=1) ** 0.5 + 0 * (
                (states[:, 2:] - expected[2:]) ** 2
            ).sum(axis=1)

        states = particles.scatter(expected, scene, config, self._rng)
        tensors = scene.tensors(states)
        margins = self._classifier.margins(tensors)
        self._rivals = states[np.argsort(-margins)]
        if config.refining_particles:
            states = particles.refine(states, margins - cost(states), scene, config, self._rng)
            tensors = scene.tensors(states)
            margins = self._classifier.margins(tensors)
        if self._rule:
            rule = assemble
            if self._rule == "ssi":
                rule = semi_boost(
                    self._labels, np.concatenate((self._descriptors, self._describe(states)))
                )
            margins = improve(
                margins,
                rule,
                partial(self._retrain, tensors),
                config.boosting_rounds,
                config.pseudo_share,
            )
        state = particles.estimate(states, margins - cost(states), scene, config)
        state[2:] = expected[2:] + 1.0 * (state[2:] - expected[2:])
        self._score = float(margins.max())
        return Estimate(box_of(state), min(max(self._score, 0.0), 1.0))

    def learn(self, image: Array, box: Box) -> None:
        state = state_of(box)
        self._velocity[:2] += 0.5 * (state[:2] - self._prior[:2] - self._velocity[:2])
        if self._score < -1:
            return
        self._scene.learn_colours(box, 0.03)
        self._positives.add(self._cut(state[None]), self._score, self._rng)
        self._train(state)

    def resume(self, image: Array, box: Box) -> None:
        self._velocity[:] = 0

    def _look(self, image, box):
        return SCENES[self._config.features](image, box, self._layout, self._colours)

    def _describe(self, states):
        if self._rule != "ssi":
            return np.empty((len(states), 0), np.float32)
        return describe(self._scene.patches(states, BLOCK * self._config.descriptor_blocks))

    def _cut(self, states):
        return self._scene.tensors(states), self._describe(states)

    def _train(self, state) -> None:
        config = self._config
        negatives = self._cut(
            negative_states(state, self._scene.unit, config, self._rng, self._rivals)
        )
        self._tensors, self._descriptors = (
            np.concatenate(p) for p in zip(self._positives.arrays, negatives, strict=False)
        )
        self._labels = np.repeat((1, -1), (config.positives, config.negatives))
        self._n = getattr(self, "_n", -4) + 1
        if self._n < 0 or self._n % 1 == 0:
            self._e = self._fit(self._tensors, self._labels, self._start)
        embedding = self._e
        self._start = embedding if config.warm_start else None
        self._classifier = Classifier(embedding, self._tensors, self._labels, config.neighbours)

    def _retrain(self, unlabelled, chosen, pseudo_labels):
        tensors = np.concatenate((self._tensors, unlabelled[chosen]))
        labels = np.concatenate((self._labels, pseudo_labels))
        embedding = self._fit(tensors, labels, self._start)
        kept = len(labels if self._config.pseudo_neighbours else self._labels)
        return Classifier(
            embedding, tensors[:kept], labels[:kept], self._config.neighbours
        ).margins(unlabelled)
