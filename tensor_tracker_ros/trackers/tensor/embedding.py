"""Algorithm 1's discriminant embedding, for float32 stacks of tensors of any order."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
import scipy.linalg

from ..image import Array
from .graphs import laplacians
from .neighbours import TINY


class Embedding(NamedTuple):
    """One matrix a mode, m_k x l_k: the paper's U and V, and a third for channels."""

    factors: tuple[Array, ...]

    def project(self, samples: Array) -> Array:
        """Y = X x1 U' x2 V' ... for each sample, flattened to a row."""
        # Each product consumes the last axis and puts its result first, so nothing is copied.
        result = samples
        for factor in reversed(self.factors):
            result = factor.T @ result.reshape(-1, len(factor)).T
        return cv2.transpose(result.reshape(-1, len(samples)))


def fit_tensors(
    samples: Array,
    labels: Array,
    start: Embedding | None = None,
    *,
    ranks: Sequence[int],
    ridge: float,
    alternations: int,
) -> Embedding:
    """Algorithm 1: solve Eq. 6 for each mode in turn, the last first, with the others held.

    `samples` is N x m1 x m2 (x m3), and `labels` must hold both signs. The factors begin as those
    of `start`, or else as the first columns of the identity.
    """
    graphs = laplacians(samples, labels)
    stack = cv2.transpose((samples - samples[0]).reshape(len(samples), -1))
    shapes = zip(samples.shape[1:], ranks, strict=True)
    factors = list(start.factors) if start else [np.eye(m, min(m, r), dtype="f") for m, r in shapes]
    for _ in range(alternations):
        for mode in reversed(range(len(factors))):
            scatters = mode_scatters(stack, factors, mode, graphs)
            factors[mode] = discriminants(scatters, ranks[mode], ridge)
    return Embedding(tuple(factors))


def fit_vectors(
    samples: Array,
    labels: Array,
    start: Embedding | None = None,
    *,
    ranks: Sequence[int],
    ridge: float,
    alternations: int,
) -> Embedding:
    """The same objective on flattened samples, with as many dimensions as `fit_tensors` keeps.

    One mode needs no start and no alternation. The solution lies in the span of the samples, so
    the problem is solved there, at size N.
    """
    rows = (samples - samples[0]).reshape(len(samples), -1)
    gram = (rows @ rows.T).astype(float)
    gram += (1e-6 * gram.trace() + TINY) * np.eye(len(rows))
    lower = np.linalg.cholesky(gram)
    scatters = lower.T @ laplacians(samples, labels).astype(float) @ lower
    directions = discriminants(scatters, math.prod(ranks), ridge)
    weights = scipy.linalg.solve_triangular(lower, directions, trans="T", lower=True)
    return Embedding((rows.T @ weights.astype(np.float32),))


def mode_scatters(stack: Array, factors: Sequence[Array], mode: int, graphs: Array) -> Array:
    """D_U - W_U and D^p_U - W^p_U, or their like for another mode, as Z L Z'.

    `stack` has its samples along the last axis, and Z is the stack reduced in every other mode.
    """
    before = leading = 1
    reduced = stack
    for index, factor in enumerate(factors):
        if index == mode:
            leading = before
            before *= len(factor)
        else:
            reduced = factor.T @ reduced.reshape(before, len(factor), -1)
            before *= factor.shape[1]
    slices = reduced.reshape(leading, len(factors[mode]), -1)
    spread = (reduced.reshape(before, -1) @ graphs).reshape(2, *slices.shape)
    return (spread @ slices.transpose(0, 2, 1)).sum(axis=1)


def discriminants(scatters: Array, rank: int, ridge: float) -> Array:
    """The solutions of penalty v = lambda intrinsic v with the largest lambda, as columns.

    They whiten the intrinsic scatter, up to one factor that gives the first a length of 1.
    """
    intrinsic, penalty = scatters.astype(float)
    # Copies of one sample have no intrinsic scatter to set the ridge by.
    level = (intrinsic.trace() + 1e-3 * abs(penalty.trace())) / len(intrinsic) + TINY
    intrinsic.flat[:: len(intrinsic) + 1] += ridge * level
    size = len(intrinsic)
    if size > 8 * rank:  # Then it is quicker to find the wanted solutions alone.
        _, vectors = scipy.linalg.eigh(penalty, intrinsic, subset_by_index=(size - rank, size - 1))
    else:
        _, vectors, _ = scipy.linalg.lapack.dsygv(penalty, intrinsic)
    leading = vectors[:, : -rank - 1 : -1]
    return (leading / np.linalg.norm(leading[:, 0])).astype(np.float32)
