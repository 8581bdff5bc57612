"""The tracker of the paper's Figure 1."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ..box import Box
from ..image import Array
from ..model import Estimate, Model
from .boosting import Rule, improve
from .classifier import Classifier, Verdict
from .config import TensorConfig
from .covariance import BLOCK
from .embedding import Embedding
from .particles import ParticleFilter
from .samples import Positives, Samples, negative_states
from .scene import SCENES, box_of, state_of
from .sizing import Sizer

SETTLING_FITS = 3
"""Fits on the first frame, which give a warm start something to start from."""


class Variant(NamedTuple):
    """The parts in which the paper's tracker and its ablations differ."""

    fit: Callable[..., Embedding]
    rule: Callable[[Array, Array], Rule] | None = None
    """Makes the rule for pseudo-labels from labels and descriptors. None skips Algorithm 2."""
    describe: Callable[[Array], Array] | None = None
    """Makes descriptors from grey patches, for a rule that needs them."""


class TensorModel(Model):
    """Ranks particles by their margin in a discriminant embedding that is learned as it goes."""

    def __init__(self, variant: Variant, config: TensorConfig, rng: np.random.Generator) -> None:
        self._variant, self._config, self._rng = variant, config, rng
        self._embedding: Embedding | None = None
        self._frames = 0

    def start(self, image: Array, box: Box) -> None:
        state = state_of(box)
        self._scene = SCENES[self._config.features](self._config, image, box)
        self._filter = ParticleFilter(self._config, self._scene, self._rng)
        self._sizer = Sizer(self._scene, state) if self._config.resize_gain else None
        self._positives = Positives(self._config, self._cut(state[None]))
        self._ranked = np.empty((0, 4))
        for _ in range(SETTLING_FITS):
            self._train(state)

    def locate(self, image: Array, prior: Box) -> Estimate:
        self._scene.look(image, box_of(self._filter.predict(state_of(prior))))
        states = self._filter.scatter()
        tensors = self._scene.tensors(states)
        verdict = self._classifier.judge(tensors)
        self._ranked = states[np.argsort(-verdict.margins, kind="stable")]
        if self._config.refining_particles:
            states = self._filter.refine(states, verdict.margins)
            tensors = self._scene.tensors(states)
            verdict = self._classifier.judge(tensors)
        state = self._filter.estimate(states, self._improved(verdict, states, tensors))
        if self._sizer:
            state = state - self._config.resize_gain * self._sizer.error(state)
        # Later classifiers have trained on these particles, so only the first is a fair judge.
        score = self._classifier.resemblance(self._scene.tensors(state[None])[0])
        return Estimate(box_of(state), score)

    def learn(self, image: Array, box: Box) -> None:
        state = state_of(box)
        self._frames += 1
        self._filter.moved_to(state)
        self._scene.learn(state)
        self._positives.add(self._cut(state[None]))
        if self._sizer:
            self._sizer.learn(state)
        self._train(state)

    def resume(self, image: Array, box: Box) -> None:
        self._filter.halt()

    def _train(self, state: Array) -> None:
        """Make h0 from the positives so far and this frame's negatives."""
        states = negative_states(self._config, state, self._scene.unit, self._ranked, self._rng)
        positives = self._positives.samples
        self._labelled = positives.joined(self._cut(states))
        self._labels = np.repeat((1, -1), (len(positives.tensors), len(states)))
        if self._embedding is None or self._frames % self._config.refit_period == 0:
            self._embedding = self._fit(self._labelled.tensors, self._labels)
        self._classifier = self._classify(self._embedding, self._labelled.tensors, self._labels)

    def _improved(self, verdict: Verdict, states: Array, tensors: Array) -> Array:
        """The particles' margins after Algorithm 2."""
        if self._variant.rule is None:
            return verdict.margins
        descriptors = np.concatenate((self._labelled.descriptors, self._describe(states)))
        rule = self._variant.rule(self._labels, descriptors)
        retrain = partial(self._retrain, tensors)
        config = self._config
        return improve(verdict, rule, retrain, config.boosting_rounds, config.pseudo_share)

    def _retrain(self, unlabelled: Array, chosen: Array, pseudo_labels: Array) -> Verdict:
        tensors = np.concatenate((self._labelled.tensors, unlabelled[chosen]))
        labels = np.concatenate((self._labels, pseudo_labels))
        return self._classify(self._fit(tensors, labels), tensors, labels).judge(unlabelled)

    def _fit(self, tensors: Array, labels: Array) -> Embedding:
        config = self._config
        return self._variant.fit(
            tensors,
            labels,
            self._embedding if config.warm_start else None,
            ranks=(config.rank, config.rank, config.channel_rank)[: tensors.ndim - 1],
            ridge=config.ridge,
            alternations=config.alternations,
        )

    def _classify(self, embedding: Embedding, tensors: Array, labels: Array) -> Classifier:
        neighbours = self._config.neighbours, self._config.ranking_negatives
        return Classifier(embedding, tensors, labels, neighbours, self._config.anchor)

    def _cut(self, states: Array) -> Samples:
        return Samples(self._scene.tensors(states), self._describe(states))

    def _describe(self, states: Array) -> Array:
        if self._variant.describe is None:
            return np.empty((len(states), 0), np.float32)
        side = BLOCK * self._config.descriptor_blocks
        return self._variant.describe(self._scene.patches(states, side))
