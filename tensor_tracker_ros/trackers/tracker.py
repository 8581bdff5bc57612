"""The tracker that users hold: it checks their input and keeps the clock."""

import math
import numbers
from collections.abc import Callable, Iterable

import numpy as np

from .box import checked_box
from .image import Array, checked_image
from .long_term.config import CommonConfig
from .long_term.follower import LongTerm
from .long_term.judge import Weights
from .model import Model
from .result import Result, Status
from .short_term import ShortTerm

FRAME_PERIOD = 1 / 30
"""Seconds between frames whose stamps do not say."""


class Tracker:
    """Follows one target. The same seed, frames and stamps give the same results."""

    def __init__(
        self,
        make_model: Callable[[np.random.Generator], Model],
        config: CommonConfig,
        weights: Weights,
    ) -> None:
        self.config = config
        self._make_model, self._weights = make_model, weights
        self._follower: LongTerm | ShortTerm | None = None
        self._shape = (0, 0)
        self._stamp: float | None = None

    def init(self, image: Array, box: Iterable[float], stamp: float | None = None) -> Result:
        """Start on the target in `box`, (x, y, width, height), and forget any earlier one.

        The result holds the box as clipped to the image. A refused call changes nothing.
        """
        image = checked_image(image)
        height, width = image.shape[:2]
        first = checked_box(box, width, height)
        stamp = _checked_stamp(stamp)
        model = self._make_model(np.random.default_rng(self.config.seed))
        model.start(image, first)
        if self.config.long_term:
            self._follower = LongTerm(model, image, first, self.config, self._weights)
        else:
            self._follower = ShortTerm(model, first)
        self._shape, self._stamp = (height, width), stamp
        return Result(first, 1.0, Status.TRACKING)

    def update(self, image: Array, stamp: float | None = None, *, search: float = 1.0) -> Result:
        """Find the target in the next frame, which may differ in size or colour from the last.

        `search`, from 0 to 1, is this tracker's share of one frame's budget for searching the
        whole image. It is spent only while the target is unseen.
        """
        if self._follower is None:
            raise ValueError("call init(image, box) before update(image)")
        if not 0 <= search <= 1:
            raise ValueError(f"search must be from 0 to 1, not {search}")
        image = checked_image(image)
        elapsed = self._advance(_checked_stamp(stamp))
        height, width = image.shape[:2]
        if (height, width) != self._shape:
            self._follower.rescale(image, width / self._shape[1], height / self._shape[0])
            self._shape = height, width
        return self._follower.step(image, elapsed, search)

    def _advance(self, stamp: float | None) -> float:
        """Seconds since the last frame. A stamp that stands still or runs back says nothing."""
        previous, self._stamp = self._stamp, stamp
        if stamp is None or previous is None or stamp <= previous:
            return FRAME_PERIOD
        return stamp - previous


def _checked_stamp(stamp: object) -> float | None:
    if stamp is None:
        return None
    if not isinstance(stamp, numbers.Real) or not math.isfinite(stamp):
        raise ValueError(f"a stamp must be a finite number of seconds, not {stamp!r}")
    return float(stamp)
