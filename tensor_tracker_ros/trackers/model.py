"""What a tracking method must do to become a tracker."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from .box import Box
from .image import Array


class Estimate(NamedTuple):
    """Where a model finds its target."""

    box: Box
    score: float
    """From 0 to 1, uncalibrated: high on the target, low when it is hidden or gone."""
    runner_up: float = 0.0
    """The score of the best place nearby that is not this one, if the model knows it."""


class Model(ABC):
    """The appearance of one target, and a way to find it near a given place.

    A model is made from its config and a random generator, and is started once. Any frame may be
    grey or colour, read-only, or of a new size. Looking and learning are separate steps, so that
    the long-term layer can look in several places and refuse to learn from an occluder.
    """

    steerable = True
    """False if `locate` ignores its prior, so that only `resume` can move the model."""
    tenacious = False
    """True if a clear peak means that the model is on its target, however that has changed."""

    @abstractmethod
    def start(self, image: Array, box: Box) -> None:
        """Learn the target from its first box."""

    @abstractmethod
    def locate(self, image: Array, prior: Box) -> Estimate:
        """Find the target near `prior`, in position and size, without learning."""

    @abstractmethod
    def learn(self, image: Array, box: Box) -> None:
        """Learn from the frame and the box of the latest call to `locate`."""

    def resume(self, image: Array, box: Box) -> None:  # noqa: B027
        """Take note that the target has jumped to `box`: drop any memory of its position."""
