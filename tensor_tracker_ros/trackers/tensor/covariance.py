"""The block covariance descriptor of section 2.3, under the log-Euclidean metric."""

import cv2
import numpy as np

from ..image import Array
from ..kernel import kernel
from .logarithm import logarithms
from .neighbours import local_affinity, squared_distances, squared_scales

BLOCK = 8
"""The side of a block, in pixels."""

FEATURES = 6
"""A pixel's x, y, grey level, |Ix|, |Iy| and gradient magnitude."""


def describe(patches: Array) -> Array:
    """A row for each N x H x W grey patch, such that distances between rows are log-Euclidean."""
    count, height, width = patches.shape
    # With the patches along the last axis, every step is one vector operation across them.
    stack = cv2.transpose(patches.reshape(count, -1)).reshape(height, width, count)
    across = width // BLOCK
    covariances = np.zeros((FEATURES, FEATURES, height // BLOCK * across, count), np.float32)
    for block in range(covariances.shape[2]):
        features = _pixel_features(stack, block // across * BLOCK, block % across * BLOCK)
        _add_covariance(features, covariances, block)
    rows = logarithms(covariances.reshape(FEATURES, FEATURES, -1))
    return cv2.transpose(rows.reshape(-1, count))


def similarities(descriptors: Array) -> Array:
    """S_ij = exp(-D^2 / (sigma_i sigma_j))."""
    distances = squared_distances(descriptors, descriptors)
    return local_affinity(distances, squared_scales(distances))


@kernel
def _pixel_features(stack: Array, top: int, left: int) -> Array:
    """6 x 64 x N, for one block of each patch."""
    height, width, count = stack.shape
    features = np.empty((FEATURES, BLOCK * BLOCK, count), np.float32)
    for pixel in range(BLOCK * BLOCK):
        y, x = top + pixel // BLOCK, left + pixel % BLOCK
        up, down = max(y - 1, 0), min(y + 1, height - 1)
        back, ahead = max(x - 1, 0), min(x + 1, width - 1)
        for n in range(count):
            features[0, pixel, n] = x
            features[1, pixel, n] = y
            features[2, pixel, n] = stack[y, x, n]
        for n in range(count):
            across = abs(stack[y, ahead, n] - stack[y, back, n])
            along = abs(stack[down, x, n] - stack[up, x, n])
            features[3, pixel, n] = across
            features[4, pixel, n] = along
            features[5, pixel, n] = np.sqrt(across * across + along * along)
    return features


@kernel
def _add_covariance(features: Array, covariances: Array, block: int) -> None:
    """Fill the lower triangles of one block. The features are centred in place."""
    _, area, count = features.shape
    for i in range(FEATURES):
        mean = np.zeros(count, np.float32)
        for pixel in range(area):
            for n in range(count):
                mean[n] += features[i, pixel, n] / np.float32(BLOCK * BLOCK)
        for pixel in range(area):
            for n in range(count):
                features[i, pixel, n] = (features[i, pixel, n] - mean[n]) / np.float32(BLOCK)
        for j in range(i + 1):
            for pixel in range(area):
                for n in range(count):
                    covariances[i, j, block, n] += features[i, pixel, n] * features[j, pixel, n]
