"""The block covariance descriptor of section 2.3, under the log-Euclidean metric."""

import numpy as np

from ..image import Array
from ..kernel import kernel
from .neighbours import local_affinity, squared_distances, squared_scales

BLOCK = 8
"""The side of a block, in pixels."""

FEATURES = 6
"""A pixel's x, y, grey level, |Ix|, |Iy| and gradient magnitude."""

RIDGE = 0.01
"""Added to each variance. It is below the noise of 8-bit pixels, and above float32's rounding."""

_ENTRIES = FEATURES * (FEATURES + 1) // 2
_LANES = 64
_SWEEPS = 4


def describe(patches: Array) -> Array:
    """A row for each N x H x W grey patch, such that distances between rows are log-Euclidean."""
    covariances = block_covariances(np.ascontiguousarray(patches.transpose(1, 2, 0)))
    return np.ascontiguousarray(logarithms(covariances).reshape(-1, len(patches)).T)


def similarities(descriptors: Array) -> Array:
    """S_ij = exp(-D^2 / (sigma_i sigma_j))."""
    distances = squared_distances(descriptors, descriptors)
    return local_affinity(distances, squared_scales(distances))


@kernel
def block_covariances(patches: Array) -> Array:
    """The lower triangles, 6 x 6 x (blocks * N), for patches laid out H x W x N."""
    height, width, count = patches.shape
    across = width // BLOCK
    blocks = height // BLOCK * across
    area = BLOCK * BLOCK
    result = np.zeros((FEATURES, FEATURES, blocks, count), np.float32)
    features = np.empty((FEATURES, area, count), np.float32)
    mean = np.empty(count, np.float32)
    for block in range(blocks):
        _pixel_features(patches, block // across * BLOCK, block % across * BLOCK, features)
        for i in range(FEATURES):
            for n in range(count):
                mean[n] = 0
            for pixel in range(area):
                for n in range(count):
                    mean[n] += features[i, pixel, n] * np.float32(1 / area)
            for pixel in range(area):
                for n in range(count):
                    features[i, pixel, n] = (features[i, pixel, n] - mean[n]) / np.float32(BLOCK)
            for j in range(i + 1):
                for pixel in range(area):
                    for n in range(count):
                        result[i, j, block, n] += features[i, pixel, n] * features[j, pixel, n]
    return result.reshape(FEATURES, FEATURES, blocks * count)


@kernel
def _pixel_features(patches: Array, top: int, left: int, features: Array) -> None:
    height, width, count = patches.shape
    for pixel in range(BLOCK * BLOCK):
        y, x = top + pixel // BLOCK, left + pixel % BLOCK
        up, down = max(y - 1, 0), min(y + 1, height - 1)
        back, ahead = max(x - 1, 0), min(x + 1, width - 1)
        for n in range(count):
            features[0, pixel, n] = x
            features[1, pixel, n] = y
            features[2, pixel, n] = patches[y, x, n]
        for n in range(count):
            features[3, pixel, n] = abs(patches[y, ahead, n] - patches[y, back, n])
        for n in range(count):
            features[4, pixel, n] = abs(patches[down, x, n] - patches[up, x, n])
        for n in range(count):
            across, along = features[3, pixel, n], features[4, pixel, n]
            features[5, pixel, n] = np.sqrt(across * across + along * along)


@kernel
def logarithms(covariances: Array) -> Array:
    """log(C + ridge I) for 6 x 6 x M matrices, as 21 x M with off-diagonals times sqrt(2).

    Jacobi rotations make the columns of each Cholesky factor orthogonal. They are then the
    eigenvectors, and their squared lengths the eigenvalues. Every step runs across many matrices.
    """
    count = covariances.shape[2]
    result = np.zeros((_ENTRIES, count), np.float32)
    columns = np.empty((FEATURES, FEATURES * _LANES), np.float32)
    weights = np.empty(_LANES, np.float32)
    for first in range(0, count, _LANES):
        lanes = min(_LANES, count - first)
        _cholesky(covariances, first, lanes, columns)
        for _ in range(_SWEEPS):
            for p in range(FEATURES):
                for q in range(p):
                    _orthogonalise(columns[p], columns[q])
        for p in range(FEATURES):
            for n in range(_LANES):
                value = np.float32(0)
                for i in range(FEATURES):
                    value += columns[p, i * _LANES + n] * columns[p, i * _LANES + n]
                weights[n] = np.log(value) / value
            for i in range(FEATURES):
                for j in range(i + 1):
                    gain = np.float32(1 if i == j else np.sqrt(2))
                    entry = result[i * (i + 1) // 2 + j, first:]
                    left, right = columns[p, i * _LANES :], columns[p, j * _LANES :]
                    for n in range(lanes):
                        entry[n] += gain * weights[n] * left[n] * right[n]
    return result


@kernel
def _cholesky(covariances: Array, first: int, lanes: int, columns: Array) -> None:
    """Factor a run of matrices. Row i of matrix n's column j is columns[j, i * _LANES + n]."""
    for j in range(FEATURES):
        for n in range(FEATURES * _LANES):
            columns[j, n] = 0
        pivot = columns[j, j * _LANES :]
        for i in range(j, FEATURES):
            entry, given = columns[j, i * _LANES :], covariances[i, j, first:]
            for n in range(lanes):
                entry[n] = given[n]
            for k in range(j):
                left, right = columns[k, i * _LANES :], columns[k, j * _LANES :]
                for n in range(_LANES):
                    entry[n] -= left[n] * right[n]
            if i == j:
                for n in range(_LANES):
                    pivot[n] = np.sqrt(max(pivot[n], np.float32(0)) + np.float32(RIDGE))
            else:
                for n in range(_LANES):
                    entry[n] /= pivot[n]


@kernel
def _orthogonalise(first: Array, second: Array) -> None:
    """Rotate each pair of columns in their plane until they are at right angles."""
    for n in range(_LANES):
        gap = product = np.float32(0)
        for i in range(FEATURES):
            a, b = first[i * _LANES + n], second[i * _LANES + n]
            gap += b * b - a * a
            product += np.float32(2) * a * b
        reach = abs(gap) + np.sqrt(gap * gap + product * product) + np.float32(1e-12)
        # Converged pairs are left alone, before their products become denormal and slow.
        tangent = product / reach if abs(product) > np.float32(1e-7) * reach else np.float32(0)
        cosine = np.float32(1) / np.sqrt(np.float32(1) + tangent * tangent)
        sine = cosine * (tangent if gap >= 0 else -tangent)
        for i in range(FEATURES):
            a, b = first[i * _LANES + n], second[i * _LANES + n]
            first[i * _LANES + n] = cosine * a - sine * b
            second[i * _LANES + n] = sine * a + cosine * b
