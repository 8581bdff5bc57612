"""The nearest-neighbour classifier h that ends Algorithm 1."""

import numpy as np

from ..image import Array
from .embedding import Embedding
from .neighbours import TINY, smallest, squared_distances


class Classifier:
    """Compares samples with the nearest few positives, and negatives, in an embedding."""

    def __init__(
        self, embedding: Embedding, samples: Array, labels: Array, neighbours: tuple[int, int]
    ) -> None:
        self._embedding = embedding
        self._points = embedding.project(samples)[np.argsort(-labels, kind="stable")]
        self._positives = int(np.count_nonzero(labels > 0))
        self._neighbours = neighbours

    def margins(self, samples: Array) -> Array:
        """(d- - d+) / (d- + d+), from -1 to 1, whose sign is the paper's h.

        d+ and d- are the root mean square distances to the neighbours on each side.
        """
        distances = squared_distances(self._points, self._embedding.project(samples))
        positive = _mean_distance(distances[: self._positives], self._neighbours[0])
        negative = _mean_distance(distances[self._positives :], self._neighbours[1])
        return (negative - positive) / (negative + positive + TINY)


def _mean_distance(distances: Array, count: int) -> Array:
    nearest = smallest(distances, count) if count < len(distances) else distances
    return np.sqrt(nearest.sum(axis=0) / len(nearest))
