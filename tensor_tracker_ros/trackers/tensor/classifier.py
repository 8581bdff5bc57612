"""The nearest-neighbour classifier h that ends Algorithm 1."""

from typing import NamedTuple

import numpy as np

from ..image import Array
from .embedding import Embedding
from .neighbours import TINY, smallest, squared_distances


class Verdict(NamedTuple):
    """What a classifier makes of each sample."""

    margins: Array
    """(d- - d+) / (d- + d+), from -1 to 1, by which particles are ranked."""
    positive: Array
    """Where h is +1: the sample's nearest positives are nearer than as many negatives."""


class Classifier:
    """Compares samples with labelled ones in an embedding.

    `neighbours` is k, and then the number of negatives that a margin takes in. `anchor` is the
    share of the first positive in a margin's d+, however far away it is.
    """

    def __init__(
        self,
        embedding: Embedding,
        samples: Array,
        labels: Array,
        neighbours: tuple[int, int],
        anchor: float = 0.0,
    ) -> None:
        self._embedding = embedding
        self._points = embedding.project(samples)[np.argsort(labels < 0, kind="stable")]
        self._positives = int(np.count_nonzero(labels > 0))
        self._neighbours = neighbours
        self._anchor = anchor

    def judge(self, samples: Array) -> Verdict:
        """Distances to a side are the root mean square of those to its nearest few."""
        distances = squared_distances(self._points, self._embedding.project(samples))
        to_positives, to_negatives = distances[: self._positives], distances[self._positives :]
        voters, ranking = self._neighbours
        positive, negative = (
            _mean_nearest(to_positives, voters),
            _mean_nearest(to_negatives, ranking),
        )
        anchored = np.sqrt((1 - self._anchor) * positive**2 + self._anchor * to_positives[0])
        margins = (negative - anchored) / (negative + anchored + TINY)
        return Verdict(margins, positive < _mean_nearest(to_negatives, voters))

    def resemblance(self, sample: Array) -> float:
        """From 0 to 1: a sample's best cosine with a positive, as seen from the mean negative."""
        origin = self._points[self._positives :].mean(axis=0)
        positives = self._points[: self._positives] - origin
        point = self._embedding.project(sample[None])[0] - origin
        lengths = np.linalg.norm(positives, axis=1) * np.linalg.norm(point)
        return float((positives @ point / (lengths + TINY)).max().clip(0, 1))


def _mean_nearest(distances: Array, count: int) -> Array:
    nearest = smallest(distances, count) if count < len(distances) else distances
    return np.sqrt(nearest.sum(axis=0) / len(nearest))
