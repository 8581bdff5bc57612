"""Where the target should be, given the time that has passed."""

import math

from ..box import Box

TRUST = 0.6
"""The share of the measured velocity that a prediction uses: targets also stop and turn."""
HORIZON = 1.0
"""Seconds over which a velocity fades once the target is unseen."""
SMOOTHING = 0.05
"""Seconds over which velocity is averaged for the next frame."""
COURSE_SMOOTHING = 0.5
"""The same, for coasting: the last few boxes before an occlusion are the least reliable."""


class Motion:
    """A box and its velocity in the image, in pixels a second."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self._velocity = self._course = 0j

    def predict(self, elapsed: float) -> Box:
        return self.box.shifted(TRUST * self._velocity * _faded(elapsed))

    def observe(self, box: Box, elapsed: float) -> None:
        measured = (complex(*box.centre) - complex(*self.box.centre)) / elapsed
        self._velocity += (measured - self._velocity) * -math.expm1(-elapsed / SMOOTHING)
        self._course += (measured - self._course) * -math.expm1(-elapsed / COURSE_SMOOTHING)
        self.box = box

    def coast(self, elapsed: float) -> None:
        self.box = self.box.shifted(self._course * _faded(elapsed))
        self._velocity = self._course = self._course * math.exp(-elapsed / HORIZON)

    def extrapolate(self, elapsed: float) -> None:
        """Keep to the course, as someone does who walks past another."""
        self.box = self.box.shifted(self._course * elapsed)

    def rescale(self, across: float, down: float) -> None:
        self.box = self.box.scaled(across, down)
        self._velocity, self._course = (
            complex(each.real * across, each.imag * down) for each in (self._velocity, self._course)
        )


def _faded(elapsed: float) -> float:
    """The distance covered at a speed that starts at one and fades."""
    return -HORIZON * math.expm1(-elapsed / HORIZON)
