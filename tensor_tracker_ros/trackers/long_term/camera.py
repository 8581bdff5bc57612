"""What the camera is doing: whether it sees colour, and how it has turned."""

from functools import cached_property

import cv2
import numpy as np

from ..image import Array, as_grey, has_colour

SIZE = 96, 64
CLEAR, SAME_SCENE = 0.1, 0.4
"""The agreement of two thumbnails at which a shift counts; and that unrelated ones stay under."""
_TAPER = cv2.createHanningWindow(SIZE, cv2.CV_32F)


class View:
    """One frame. Its thumbnail is a copy, and stays valid when the caller reuses the image."""

    def __init__(self, image: Array, earlier: Array | None = None) -> None:
        self._earlier = earlier
        self.image = image
        self.height, self.width = image.shape[:2]
        self.thumbnail = cv2.resize(image, SIZE, interpolation=cv2.INTER_NEAREST)

    @cached_property
    def in_colour(self) -> bool:
        return has_colour(self.thumbnail)

    @property
    def shift(self) -> complex:
        """How far the picture has moved since the earlier thumbnail, as x + iy; 0 if unclear."""
        shift, agreement = self._alignment
        return shift if agreement > CLEAR else 0j

    @property
    def continues(self) -> bool:
        """Whether it shows the same scene as the earlier thumbnail."""
        return self._alignment[1] > SAME_SCENE

    @cached_property
    def _alignment(self) -> tuple[complex, float]:
        if self._earlier is None:
            return 0j, 0.0
        greys = (as_grey(each).astype(np.float32) for each in (self._earlier, self.thumbnail))
        before, after = (grey - grey.mean() for grey in greys)
        (dx, dy), agreement = cv2.phaseCorrelate(before, after, _TAPER)
        return complex(dx * self.width / SIZE[0], dy * self.height / SIZE[1]), agreement
