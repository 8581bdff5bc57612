"""What the camera is doing: whether it sees colour, and how it has turned."""

from functools import cached_property

import cv2
import numpy as np

from ..image import Array, as_grey

SIZE = 96, 64
_TAPER = cv2.createHanningWindow(SIZE, cv2.CV_32F)


class View:
    """One frame. Its thumbnail is a copy, and stays valid when the caller reuses the image."""

    def __init__(self, image: Array) -> None:
        self.image = image
        self.height, self.width = image.shape[:2]
        self.thumbnail = cv2.resize(image, SIZE, interpolation=cv2.INTER_NEAREST)

    @cached_property
    def in_colour(self) -> bool:
        """False for a grey picture in any encoding, such as a surveillance camera's at night."""
        if self.thumbnail.ndim == 2:
            return False
        blue, _, red = cv2.split(self.thumbnail[::4])
        return cv2.norm(blue, red, cv2.NORM_L1) > 1.5 * blue.size

    def shift_from(self, thumbnail: Array) -> complex:
        """How far the picture has moved since an earlier one, as x + iy pixels; 0 if unclear."""
        greys = (as_grey(each).astype(np.float32) for each in (thumbnail, self.thumbnail))
        before, after = (grey - grey.mean() for grey in greys)
        (dx, dy), agreement = cv2.phaseCorrelate(before, after, _TAPER)
        if not agreement > 0.1:
            return 0j
        return complex(dx * self.width / SIZE[0], dy * self.height / SIZE[1])
