"""What the camera is doing: whether it sees colour, and how it has turned."""

from functools import cached_property

import cv2
import numpy as np

from ..image import Array, as_grey, has_colour

SIZE = 96, 64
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

    @cached_property
    def shift(self) -> complex:
        """How far the picture has moved since the earlier thumbnail, as x + iy; 0 if unclear."""
        if self._earlier is None:
            return 0j
        greys = (as_grey(each).astype(np.float32) for each in (self._earlier, self.thumbnail))
        before, after = (grey - grey.mean() for grey in greys)
        (dx, dy), agreement = cv2.phaseCorrelate(before, after, _TAPER)
        if not agreement > 0.1:
            return 0j
        return complex(dx * self.width / SIZE[0], dy * self.height / SIZE[1])
