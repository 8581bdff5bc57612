"""Logarithms of thousands of 6 x 6 covariance matrices at once.

Jacobi rotations make the columns of each Cholesky factor orthogonal. They are then the
eigenvectors, and their squared lengths the eigenvalues. The matrices go through in runs, with a
matrix in each vector lane, so factors are indexed [run, column, row, lane].
"""

import numpy as np

from ..image import Array
from ..kernel import kernel

ORDER = 6
LANES = 64
SWEEPS = 6
PAIRS = np.array([(p, q) for p in range(ORDER) for q in range(p)])

RIDGE = 0.01
"""Added to each variance. It is below the noise of 8-bit pixels, and above float32's rounding."""


def logarithms(covariances: Array) -> Array:
    """log(C + RIDGE I) for the lower triangles of 6 x 6 x M matrices, as 21 x M.

    Entries off the diagonal are multiplied by sqrt(2), which keeps the Frobenius norm.
    """
    runs = _cholesky(covariances)
    _orthogonalise(runs)
    values = np.einsum("rjin,rjin->rjn", runs, runs)
    return _compose(runs, np.log(values) / values, covariances.shape[2])


@kernel
def _cholesky(covariances: Array) -> Array:
    count = covariances.shape[2]
    runs = np.zeros(((count + LANES - 1) // LANES, ORDER, ORDER, LANES), np.float32)
    for run in range(len(runs)):
        for j in range(ORDER):
            pivot = runs[run, j, j]
            for i in range(j, ORDER):
                entry, given = runs[run, j, i], covariances[i, j, run * LANES :]
                for n in range(min(LANES, len(given))):
                    entry[n] = given[n]
                for k in range(j):
                    left, right = runs[run, k, i], runs[run, k, j]
                    for n in range(LANES):
                        entry[n] -= left[n] * right[n]
                if i == j:
                    for n in range(LANES):
                        pivot[n] = np.sqrt(max(pivot[n], np.float32(0)) + np.float32(RIDGE))
                else:
                    for n in range(LANES):
                        entry[n] /= pivot[n]
    return runs


@kernel
def _orthogonalise(runs: Array) -> None:
    """Rotate each pair of columns in their plane until they are at right angles."""
    lanes = runs.shape[3]
    zero, one = np.float32(0), np.float32(1)
    gaps, products = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    cosines, sines = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    for sweep in range(len(runs) * SWEEPS):
        run = runs[sweep // SWEEPS]
        for pair in range(len(PAIRS)):
            p, q = PAIRS[pair, 0], PAIRS[pair, 1]
            for n in range(lanes):
                gaps[n] = products[n] = zero
            for i in range(ORDER):
                for n in range(lanes):
                    a, b = run[p, i, n], run[q, i, n]
                    gaps[n] += b * b - a * a
                    products[n] += np.float32(2) * a * b
            for n in range(lanes):
                gap, product = gaps[n], products[n]
                reach = abs(gap) + np.sqrt(gap * gap + product * product) + np.float32(1e-12)
                # Converged pairs are left alone, before their products become slow denormals.
                tangent = product / reach if abs(product) > np.float32(1e-7) * reach else zero
                cosines[n] = one / np.sqrt(one + tangent * tangent)
                sines[n] = cosines[n] * (tangent if gap >= 0 else -tangent)
            for i in range(ORDER):
                for n in range(lanes):
                    a, b = run[p, i, n], run[q, i, n]
                    run[p, i, n] = cosines[n] * a - sines[n] * b
                    run[q, i, n] = sines[n] * a + cosines[n] * b


@kernel
def _compose(runs: Array, weights: Array, count: int) -> Array:
    """The sum over columns g of weight g g'."""
    result = np.zeros((ORDER * (ORDER + 1) // 2, count), np.float32)
    for run in range(len(runs)):
        for i in range(ORDER):
            for j in range(i + 1):
                gain = np.float32(1 if i == j else np.sqrt(2))
                entry = result[i * (i + 1) // 2 + j, run * LANES :]
                for p in range(ORDER):
                    left, right = runs[run, p, i], runs[run, p, j]
                    for n in range(min(LANES, len(entry))):
                        entry[n] += gain * weights[run, p, n] * left[n] * right[n]
    return result
