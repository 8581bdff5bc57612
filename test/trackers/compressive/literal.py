"""Wang et al.'s formulae as they are printed, with no thought for speed, and scenes to try."""

from pathlib import Path

import cv2
import numpy as np
import yaml
from scipy.special import expit
from scipy.stats import norm

PARAMETER_FILE = Path(__file__).parents[3] / "config" / "wang2016.yaml"
PARAMETERS = yaml.safe_load(PARAMETER_FILE.read_text())["/**"]["ros__parameters"]
PUBLISHED = PARAMETERS["compressive"]


def multiscale(patch):
    """x: the patch under every rectangle filter (2.2), keyed by (left, top, right, bottom)."""
    height, width = patch.shape
    x = {}
    for i in range(1, width + 1):
        for j in range(1, height + 1):
            h = np.ones((j, i))
            for left in range(width - i + 1):
                for top in range(height - j + 1):
                    under = patch[top : top + j, left : left + i]
                    x[left, top, left + i, top + j] = (h * under).sum()
    return x


def moments(samples, weights):
    """Mu and sigma of each row (2.6)."""
    mu = samples @ weights
    return mu, np.sqrt((samples - mu[:, None]) ** 2 @ weights)


def updated(old, new, lam):
    """(2.5)."""
    (mu_i, sigma_i), (mu, sigma) = old, new
    variance = lam * sigma_i**2 + (1 - lam) * sigma**2 + lam * (1 - lam) * (mu_i - mu) ** 2
    return lam * mu_i + (1 - lam) * mu, np.sqrt(variance)


def log_ratios(v, positive, negative):
    """The terms of (2.7) under the Gaussians of (2.4), a row for each feature."""
    return (norm.logpdf(v.T, *positive) - norm.logpdf(v.T, *negative)).T


def bag_likelihood(response, weights):
    p = expit(np.asarray(response, float))
    return np.log(weights @ p[: len(weights)]) + np.log(np.mean(1 - p[len(weights) :]))


def rate_of_gain(response, direction, weights, step=1e-5):
    """How fast the bag likelihood rises along a direction, by central differences."""
    response, direction = np.asarray(response, float), np.asarray(direction, float)
    ahead = bag_likelihood(response + step * direction, weights)
    return (ahead - bag_likelihood(response - step * direction, weights)) / (2 * step)


def texture(width, height, grain=8, seed=0):
    shape = height // grain + 2, width // grain + 2, 3
    blobs = np.random.default_rng(seed).integers(0, 256, shape, np.uint8)
    return cv2.resize(blobs, (width, height), interpolation=cv2.INTER_CUBIC)


def warped(image, centre, across=0.0, down=0.0, scale=1.0):
    """The image zoomed about `centre`, then moved."""
    x, y = np.subtract(centre, 0.5) * (1 - scale)
    motion = np.array(((scale, 0, x + across), (0, scale, y + down)))
    return cv2.warpAffine(image, motion, image.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
