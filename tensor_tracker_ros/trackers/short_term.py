"""A model followed frame by frame, as its authors ran it."""

from .box import Box, confined
from .image import Array
from .model import Model
from .result import Result, Status


class ShortTerm:
    """Believes every box and learns from it, unless the model itself scores it zero."""

    def __init__(self, model: Model, box: Box) -> None:
        self._model = model
        self._box = box

    def rescale(self, image: Array, across: float, down: float) -> None:
        """Carry the target over to frames of a new size."""
        self._box = self._box.scaled(across, down)
        self._model.resume(image, self._box)

    def step(self, image: Array, elapsed: float, search: float) -> Result:
        box, score, *_ = self._model.locate(image, self._box)
        self._model.learn(image, box)
        self._box = confined(box, image.shape[1], image.shape[0])
        return Result(self._box, float(score), Status.TRACKING if score > 0 else Status.LOST)
