"""The intrinsic and penalty graphs of section 2.2.

Labels are +1 and -1 for the target and its background, and +2 and -2 for pseudo-labelled samples.
"""

import numpy as np

from ..image import Array
from ..kernel import kernel
from .neighbours import local_affinity, squared_distances, squared_scales


def laplacians(samples: Array, labels: Array) -> Array:
    """D - W and D^p - W^p, stacked, for samples along the first axis."""
    rows = samples.reshape(len(samples), -1)
    graphs = np.empty((2, len(rows), len(rows)), np.float32)
    graphs[0], graphs[1] = 0, -1 / len(rows)
    for side, sparse in ((labels > 0, False), (labels < 0, True)):
        members = np.flatnonzero(side)
        _connect(graphs, members, np.abs(labels[members]) - 1, affinity(rows[members], sparse))
    return graphs


def affinity(rows: Array, sparse: bool) -> Array:
    """A within one side: Eq. 3, or if `sparse` Eq. 4, which links near neighbours only."""
    distances = squared_distances(rows, rows)
    scales = squared_scales(distances)
    weights = local_affinity(distances, scales)
    if sparse:
        near = distances <= scales
        weights *= near | near.T
    return weights


@kernel
def _connect(graphs: Array, members: Array, pseudo: Array, affinities: Array) -> None:
    """Enter one side's edges, by Eq. 2 and Eq. 5, and its degrees into both Laplacians.

    The square root of two class sizes is n_c within a class and n-hat between the two.
    """
    total, size = graphs.shape[1], len(members)
    pseudo_count = 0
    for i in range(size):
        pseudo_count += pseudo[i]
    roots = np.empty(size, np.float32)
    for i in range(size):
        roots[i] = 1 / np.sqrt(pseudo_count if pseudo[i] else size - pseudo_count)
    for i in range(size):
        row = members[i]
        degree, penalty_degree = 0.0, (total - size) / total
        for j in range(size):
            weight = affinities[i, j] * roots[i] * roots[j]
            penalty = affinities[i, j] / total - weight
            graphs[0, row, members[j]] = -weight
            graphs[1, row, members[j]] = -penalty
            degree += weight
            penalty_degree += penalty
        graphs[0, row, row] += degree
        graphs[1, row, row] += penalty_degree
