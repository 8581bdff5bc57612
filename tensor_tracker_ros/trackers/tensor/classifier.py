"""The nearest-neighbour classifier h that ends Algorithm 1."""

import numpy as np

from ..image import Array
from .embedding import Embedding
from .neighbours import TINY, smallest, squared_distances


class Classifier:
    """Compares a sample with its nearest positives and negatives in an embedding."""

    def __init__(self, embedding: Embedding, samples: Array, labels: Array, neighbours: int):
        self.embedding = embedding
        self._points = embedding.project(samples)[np.argsort(-labels, kind="stable")]
        self._positives = int(np.count_nonzero(labels > 0))
        self._neighbours = neighbours

    def margins(self, samples: Array) -> Array:
        """(d- - d+) / (d- + d+), from -1 to 1, whose sign is the paper's h.

        d+ and d- are the root mean square distances to the nearest few of each side.
        """
        distances = squared_distances(self._points, self.embedding.project(samples))
        positive = self._nearest(distances[: self._positives])
        negative = self._nearest(distances[self._positives :])
        return (negative - positive) / (negative + positive + TINY)

    def _nearest(self, distances: Array) -> Array:
        count = min(self._neighbours, len(distances))
        return np.sqrt(smallest(distances, count).sum(axis=0) / count)
