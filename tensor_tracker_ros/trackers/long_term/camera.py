"""What the camera did between two frames: how it turned, and whether it sees colour."""

import cv2
import numpy as np

from ..image import Array, as_grey

SIZE = 96, 64
_TAPER = cv2.createHanningWindow(SIZE, cv2.CV_32F)


class Camera:
    """Keeps thumbnails of the last two frames."""

    def __init__(self, image: Array) -> None:
        self._latest = self._previous = _thumbnail(image)
        self._shape = image.shape

    def advance(self, image: Array) -> None:
        self._previous, self._latest = self._latest, _thumbnail(image)
        self._shape = image.shape

    @property
    def in_colour(self) -> bool:
        """False for grey pictures in any encoding, such as a surveillance camera's at night."""
        if self._latest.ndim == 2:
            return False
        blue, _, red = cv2.split(self._latest)
        return cv2.norm(blue, red, cv2.NORM_L1) > 1.5 * blue.size

    def shift(self) -> complex:
        """How far the whole picture moved, in pixels, as x + iy; zero if that is unclear."""
        before, after = (_edges(each) for each in (self._previous, self._latest))
        (dx, dy), agreement = cv2.phaseCorrelate(before, after, _TAPER)
        if not agreement > 0.1:
            return 0j
        return complex(dx * self._shape[1] / SIZE[0], dy * self._shape[0] / SIZE[1])


def _thumbnail(image: Array) -> Array:
    return cv2.resize(image, SIZE, interpolation=cv2.INTER_NEAREST)


def _edges(thumbnail: Array) -> Array:
    grey = as_grey(thumbnail).astype(np.float32)
    return grey - grey.mean()
