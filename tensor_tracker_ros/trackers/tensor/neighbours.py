"""Distances between samples, and the nearest of them."""

import numpy as np

from ..image import Array
from ..kernel import kernel

SCALING_NEIGHBOUR = 7
"""The paper's k: a sample's sigma is its distance to its k-th nearest neighbour."""

TINY = 1e-12


def squared_distances(first: Array, second: Array) -> Array:
    """||a - b||^2 for each row a of `first` and each row b of `second`."""
    # Far from the origin, float32 would lose small distances in the difference of large norms.
    origin = first[0]
    left = first - origin
    right = left if second is first else second - origin
    return _expanded(left @ right.T, _squared_norms(left), _squared_norms(right))


def squared_scales(distances: Array) -> Array:
    """Each sample's sigma^2, from the squared distances within its set."""
    return smallest(distances, min(SCALING_NEIGHBOUR + 1, len(distances)))[-1]


def local_affinity(distances: Array, scales: Array) -> Array:
    """Eq. 3: exp(-d^2 / (sigma_i sigma_j)), from d^2 and sigma^2. Copies have affinity 1."""
    inverse = 1 / np.sqrt(scales + np.float32(TINY))
    exponent = distances * inverse
    exponent *= -inverse[:, None]
    # Smaller results would be denormal, which makes every later product many times slower.
    return np.exp(np.maximum(exponent, -30, out=exponent), out=exponent)


@kernel
def smallest(values: Array, count: int) -> Array:
    """The `count` smallest values of each column, in rising order down the column."""
    columns = values.shape[1]
    kept = np.full((count, columns), np.float32(1e30))
    carried = np.empty(columns, np.float32)
    for row in range(values.shape[0]):
        for column in range(columns):
            carried[column] = values[row, column]
        for rank in range(count):
            for column in range(columns):
                old, new = kept[rank, column], carried[column]
                kept[rank, column] = old if old < new else new
                carried[column] = new if old < new else old
    return kept


@kernel
def _squared_norms(rows: Array) -> Array:
    norms = np.empty(rows.shape[0], np.float32)
    for i in range(rows.shape[0]):
        total = np.float32(0)
        for j in range(rows.shape[1]):
            total += rows[i, j] * rows[i, j]
        norms[i] = total
    return norms


@kernel
def _expanded(products: Array, left_norms: Array, right_norms: Array) -> Array:
    """Turn inner products into squared distances in place. What rounding can explain is zero."""
    for i in range(products.shape[0]):
        for j in range(products.shape[1]):
            both = left_norms[i] + right_norms[j]
            distance = both - np.float32(2) * products[i, j]
            products[i, j] = distance if distance > np.float32(2e-6) * both else np.float32(0)
    return products
