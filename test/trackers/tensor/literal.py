"""Gao et al.'s formulae as they are printed, with no thought for speed."""

import math
from itertools import product
from pathlib import Path

import numpy as np
import scipy.linalg
import yaml

PARAMETER_FILE = Path(__file__).parents[3] / "config" / "gao2013.yaml"
PARAMETERS = yaml.safe_load(PARAMETER_FILE.read_text())["/**"]["ros__parameters"]
PUBLISHED = PARAMETERS["tensor"]
K = 7


def labelled(seed, counts=(3, 12, 10, 2), shape=(5, 4)):
    """Random tensors, with this many of the labels -2, -1, +1 and +2, shuffled."""
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.repeat((-2, -1, 1, 2), counts))
    return rng.normal(100, 20, (len(labels), *shape)).astype(np.float32), labels


def distance(a, b):
    return math.sqrt(((a.astype(float) - b) ** 2).sum())


def neighbourhoods(x, members):
    """N_k(i) and sigma_i within a set. A set too small for k uses all that it has."""
    near = {i: sorted(set(members) - {i}, key=lambda j: distance(x[i], x[j]))[:K] for i in members}
    return near, {i: distance(x[i], x[near[i][-1]]) for i in members}


def affinities(x, y):
    """Eq. 3 and Eq. 4."""
    a = np.zeros((len(x), len(x)))
    for sign in (1, -1):
        members = [i for i in range(len(x)) if y[i] * sign > 0]
        near, sigma = neighbourhoods(x, members)
        for i, j in product(members, members):
            if sign > 0 or i in near[j] or j in near[i]:
                a[i, j] = math.exp(-(distance(x[i], x[j]) ** 2) / (sigma[i] * sigma[j]))
    return a


def graphs(x, y):
    """W by Eq. 2 and W^p by Eq. 5."""
    total, a = len(x), affinities(x, y)
    n = {c: list(y).count(c) for c in (-2, -1, 1, 2)}
    w, wp = np.zeros((2, total, total))
    for i, j in product(range(total), repeat=2):
        if y[i] == y[j]:
            size = n[y[i]]
        elif y[i] > 0 and y[j] > 0:
            size = math.sqrt(n[1] * n[2])
        elif y[i] < 0 and y[j] < 0:
            size = math.sqrt(n[-1] * n[-2])
        else:
            wp[i, j] = 1 / total
            continue
        w[i, j], wp[i, j] = a[i, j] / size, a[i, j] * (1 / total - 1 / size)
    return w, wp


def scatter(z, w):
    """D_V - W_V, where z_i is X_i V; or D_U - W_U, where z_i is X_i' U."""
    d = sum(w[i].sum() * z[i] @ z[i].T for i in range(len(z)))
    return d - sum(w[i, j] * z[i] @ z[j].T for i, j in product(range(len(z)), repeat=2))


def algorithm_1(x, y, rank, alternations):
    """U and V, with no ridge."""

    def solve(z):
        return scipy.linalg.eigh(scatter(z, wp), scatter(z, w))[1][:, ::-1][:, :rank]

    w, wp = graphs(x, y)
    x = x.astype(float)
    u = np.eye(x.shape[1])[:, :rank]
    for _ in range(alternations):
        v = solve([sample.T @ u for sample in x])
        u = solve([sample @ v for sample in x])
    return u, v


def log_covariances(patch, ridge):
    """The matrix logarithm of each 8x8 block's covariance."""
    padded = np.pad(patch.astype(float), 1, "edge")
    ix, iy = padded[1:-1, 2:] - padded[1:-1, :-2], padded[2:, 1:-1] - padded[:-2, 1:-1]
    y, x = np.indices(patch.shape)
    features = np.array((x, y, patch, abs(ix), abs(iy), np.hypot(ix, iy)))
    logs = []
    for top, left in product(range(0, patch.shape[0], 8), range(0, patch.shape[1], 8)):
        block = features[:, top : top + 8, left : left + 8].reshape(6, -1)
        values, vectors = np.linalg.eigh(np.cov(block, bias=True) + ridge * np.eye(6))
        logs.append(vectors @ np.diag(np.log(values)) @ vectors.T)
    return np.array(logs)


def similarities(x):
    """S of section 2.3, for points whose distance is Euclidean."""
    _, sigma = neighbourhoods(x, range(len(x)))
    s = np.zeros((len(x), len(x)))
    for i, j in product(range(len(x)), repeat=2):
        s[i, j] = math.exp(-(distance(x[i], x[j]) ** 2) / (sigma[i] * sigma[j]))
    return s


def p_and_q(s, y, big_h):
    """Eq. 8 and Eq. 9. H is given for the unlabelled samples, which follow the labelled."""
    nl, nu = len(y), len(big_h)
    p, q = np.zeros((2, nu))
    for i in range(nu):
        for j in range(nl):
            p[i] += s[nl + i, j] * math.exp(-2 * big_h[i]) * (y[j] == 1)
            q[i] += s[nl + i, j] * math.exp(2 * big_h[i]) * (y[j] == -1)
        for j in range(nu):
            p[i] += nl / nu / 2 * s[nl + i, nl + j] * math.exp(big_h[j] - big_h[i])
            q[i] += nl / nu / 2 * s[nl + i, nl + j] * math.exp(big_h[i] - big_h[j])
    return p, q


def alpha(p, q, h):
    """Eq. 10."""
    right, wrong = p[h == 1].sum() + q[h == -1].sum(), p[h == -1].sum() + q[h == 1].sum()
    return math.log(right / wrong) / 4


def bound(p, q, h, weight):
    """F."""
    return (np.exp(-2 * weight * h) * p + np.exp(2 * weight * h) * q).sum()
