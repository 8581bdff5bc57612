"""Box files: one row per frame."""

from pathlib import Path

import numpy as np

from ..trackers.image import Array


def read_boxes(path: Path) -> Array:
    """N x 4 boxes (x, y, width, height), NaN where the target is absent."""
    return np.loadtxt(path, delimiter=",", ndmin=2)
