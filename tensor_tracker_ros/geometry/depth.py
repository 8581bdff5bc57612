"""A target's distance in an aligned depth image (REP 117 and 118)."""

from collections import deque
from typing import NamedTuple

import numpy as np

from ..trackers.box import Box
from ..trackers.image import Array
from .location import Unmeasurable

HISTORY_BYTES = 32 << 20
HISTORY_FRAMES = 32

# A 24x24 grid over the box, in shares of its sides, and 3 more lines of samples on each side.
_STEPS = (np.arange(-3, 27) + 0.5) / 24
_OFF_CENTRE = np.maximum.outer(abs(_STEPS - 0.5), abs(_STEPS - 0.5))
_INSIDE = _OFF_CENTRE < 0.5
_WEIGHTS = np.where(_OFF_CENTRE < 0.25, 2.0, 1.0)[_INSIDE]
_WEIGHTS /= _WEIGHTS.sum()

MIN_SURFACE = 0.1
"""The least share of the box that counts as a surface, and not as stray readings."""
MAX_HOLES = 0.5
"""The most of the box that may be invalid."""
MAX_HIDDEN = 0.3
"""The most of the box that may be invalid, beyond the share round it, if the rest is background."""


class DepthFrame(NamedTuple):
    values: Array
    """uint16 millimetres or float32 metres."""
    stamp: float
    frame_id: str


class DepthHistory:
    """The latest depth frames, since an image may be processed after newer depth has come."""

    def __init__(self) -> None:
        self._frames: deque[DepthFrame] = deque(maxlen=HISTORY_FRAMES)

    def add(self, frame: DepthFrame) -> None:
        if self._frames and frame.stamp < self._frames[-1].stamp:
            self._frames.clear()
        self._frames.append(frame)
        while len(self._frames) > max(HISTORY_BYTES // frame.values.nbytes, 2):
            self._frames.popleft()

    def aligned_with(
        self, stamp: float, frame_id: str, size: tuple[int, int], tolerance: float
    ) -> Array:
        """The depth nearest in time to an image. Raises Unmeasurable if none fits it."""
        if not self._frames:
            raise Unmeasurable("no depth has arrived")
        depth = min(self._frames, key=lambda frame: abs(frame.stamp - stamp))
        if abs(depth.stamp - stamp) > tolerance:
            raise Unmeasurable(f"no depth is stamped within {tolerance:g} s of the image")
        if depth.frame_id and frame_id and depth.frame_id != frame_id:
            raise Unmeasurable(
                f"depth is not aligned: its frame is {depth.frame_id}, and the image's {frame_id}"
            )
        rows, columns = depth.values.shape
        if abs(columns * size[1] / (rows * size[0]) - 1) > 0.02:
            raise Unmeasurable(
                f"depth is not aligned: it is {columns}x{rows}, and the image {size[0]}x{size[1]}"
            )
        return depth.values


def target_depth(depth: Array, box: Box) -> tuple[float, float]:
    """Metres along the optical axis to the nearest surface in the box, and their deviation.

    The nearest surface is the target or something before it, never the background. But a target
    too near for the sensor is a hole with background round it, so holes can make a box unreadable.
    """
    samples = _sample(depth, box)
    valid = np.isfinite(samples) & (samples > 0)
    inside, inside_valid = samples[_INSIDE], valid[_INSIDE]
    if _WEIGHTS[inside == -np.inf].sum() > MIN_SURFACE:
        raise Unmeasurable("the target is nearer than the depth camera can measure")
    if _WEIGHTS[~inside_valid].sum() > MAX_HOLES:
        raise Unmeasurable("most of the depth in the box is invalid")

    order = np.argsort(inside[inside_valid])
    readings, weights = inside[inside_valid][order], _WEIGHTS[inside_valid][order]
    near = readings[np.searchsorted(weights.cumsum(), MIN_SURFACE)]
    thickness = 0.15 + 0.05 * near
    surface = readings[abs(readings - near) < thickness]
    distance = float(surface[surface.size // 2])

    around = samples[valid & ~_INSIDE]
    stands_out = np.count_nonzero(around > distance + thickness) > around.size / 2
    hidden = valid[~_INSIDE].mean() - inside_valid.mean()
    if hidden > MAX_HIDDEN and not (stands_out and surface.size > hidden * inside.size):
        raise Unmeasurable("the depth in the box is a hole with only background round it")
    return distance, float(surface.std()) + 0.01 * distance


def _sample(depth: Array, box: Box) -> Array:
    """Metres at the points of the grid. The cost does not depend on the size of the box."""
    rows = np.clip((box.y + box.height * _STEPS).astype(int), 0, depth.shape[0] - 1)
    columns = np.clip((box.x + box.width * _STEPS).astype(int), 0, depth.shape[1] - 1)
    samples = depth[rows[:, None], columns].astype(float)
    return samples / 1000 if depth.dtype == np.uint16 else samples
