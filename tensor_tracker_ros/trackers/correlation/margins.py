"""Moves each side of the box to where the target's colours end.

The filters keep the box on a pattern. When the target turns or bends, that pattern is no longer
its middle or its whole. The margins correct what is reported. The filters take up only a little of
them, and only their size, since a mistake that was learned would grow.
"""

from collections.abc import Sequence

import numpy as np

from ..box import Box
from ..features import extract, layout_of
from ..image import Array, window
from ..kernel import kernel
from .colour import ColourModel

BOX, BEYOND = 16, 6
"""Colour blocks across the box, and looked at on each side of it."""
BANDS = 6
"""Bands along a side, each an eighth of the box deep: three inside it and three outside."""
RATE = 0.35
LIMIT = 0.2
"""The widest margin, as a share of the box."""
FEEDBACK = 0.03
"""The share of the margins by which each frame's starting guess grows."""

WEIGHTS = np.hstack(
    (
        (-0.020, 0.040, 0.093, 0.096, 0.094, 0.027),  # the mean in each band
        (-0.104, 0.003, 0.060, 0.095, 0.027, -0.101),  # the highest
        (-0.029, 0.013, 0.025, -0.003, -0.046, -0.026),  # the change in the mean
        (0.057, 0.001, -0.020, 0.047, 0.033, 0.013),  # the change in the highest
        -0.131,
    )
)
"""A linear regression from `Margins.predictors` to a side's error, as a share of the box."""


def widened(box: Box, shares: Sequence[float]) -> Box:
    """The box with its left, right, top and bottom sides moved out by these shares of it."""
    (x, y, width, height), (left, right, top, bottom) = box, shares
    return Box(
        x - left * width, y - top * height, width * (1 + left + right), height * (1 + top + bottom)
    )


class Margins:
    """How far the left, right, top and bottom sides lie outside the filter's box."""

    def __init__(self, colour: ColourModel, image: Array, box: Box) -> None:
        self._colour = colour
        self._first_profiles, self._first_layout = self._measure(image, box)
        self._shares = self._last = [0.0] * 4

    def applied(self, box: Box) -> Box:
        return widened(box, self._shares)

    def removed(self, box: Box) -> Box:
        """The filter's box, from one with the margins of the last frame that was learned."""
        left, right, top, bottom = self._last
        width, height = box.width / (1 + left + right), box.height / (1 + top + bottom)
        centre = box.x + (left + 0.5) * width, box.y + (top + 0.5) * height
        across, down = 1 + FEEDBACK * (left + right), 1 + FEEDBACK * (top + bottom)
        return Box.around(*centre, width * across, height * down)

    def learn(self, image: Array, box: Box, *, measure: bool) -> None:
        """Keep the present margins, and if asked, correct them round the filter's box."""
        self._last = self._shares
        if not measure:
            return
        wanted = (self.predictors(image, box) @ WEIGHTS).tolist()
        self._shares = [
            old + RATE * (min(max(new, -LIMIT), LIMIT) - old)
            for old, new in zip(self._shares, wanted, strict=True)
        ]

    def predictors(self, image: Array, box: Box) -> Array:
        """A row for each side: its profile now, and the change in it since the first frame.

        A target that looks as it first did is boxed as the user boxed it, so each row is scaled
        by how far the look has changed.
        """
        profiles, layout = self._measure(image, box)
        change = 1 - max(float(layout @ self._first_layout), 0.0)
        return change**2 * np.hstack((profiles, profiles - self._first_profiles, np.ones((4, 1))))

    def _measure(self, image: Array, box: Box) -> tuple[Array, Array]:
        blocks = BOX + 2 * BEYOND
        cells, colours = extract(window(image, box.grown(blocks / BOX), 2 * blocks, 2 * blocks))
        layout, _ = layout_of(cells[BEYOND // 2 : -BEYOND // 2, BEYOND // 2 : -BEYOND // 2])
        return _profiles(self._colour.probabilities(colours)), layout


@kernel
def _profiles(probabilities: Array) -> Array:
    """For each side and band, from the outside in, the mean probability and the highest."""
    last = len(probabilities) - 1
    profiles = np.zeros((4, 2 * BANDS), np.float32)
    for side in range(4):
        for band in range(BANDS):
            near = last - 1 - 2 * band if side % 2 else 2 * band
            for along in range(BEYOND + 1, last - BEYOND):
                if side < 2:
                    value = (probabilities[along, near] + probabilities[along, near + 1]) / 2
                else:
                    value = (probabilities[near, along] + probabilities[near + 1, along]) / 2
                profiles[side, band] += value / (BOX - 2)
                profiles[side, BANDS + band] = max(profiles[side, BANDS + band], value)
    return profiles
