"""OpenCV's trackers as models."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from .box import MIN_SIDE, Box
from .config import Config, option
from .image import Array, as_colour
from .model import Estimate, Model

WEIGHT_FILES = ("nanotrack_backbone_sim.onnx", "nanotrack_head_sim.onnx")


@dataclass(frozen=True)
class NanoTrackConfig(Config):
    """Settings of `nanotrack`."""

    weights: str = option("", f"Folder with NanoTrack v2's {' and '.join(WEIGHT_FILES)}.")


class OpenCvModel(Model):
    """OpenCV's trackers keep their own position and learn as they look, so a jump restarts them."""

    steerable = False

    def __init__(self, create: Callable[[], Any]) -> None:
        self._create = create
        self._tracker = create()

    def start(self, image: Array, box: Box) -> None:
        height, width = image.shape[:2]
        x, y, w, h = (round(value) for value in box.clipped(width, height))
        w, h = max(w, MIN_SIDE), max(h, MIN_SIDE)
        try:
            self._tracker.init(as_colour(image), (min(x, width - w), min(y, height - h), w, h))
        except cv2.error as error:
            raise ValueError(f"OpenCV's tracker refuses the {w}x{h} box: {error.err}") from None

    def locate(self, image: Array, prior: Box) -> Estimate:
        found, box = self._tracker.update(as_colour(image))
        return Estimate(Box(*map(float, box)), self._score()) if found else Estimate(prior, 0.0)

    def learn(self, image: Array, box: Box) -> None:
        """`locate` has learned already."""

    def resume(self, image: Array, box: Box) -> None:
        self._tracker = self._create()
        self.start(image, box)

    def _score(self) -> float:
        return 1.0


class NanoTrackModel(OpenCvModel):
    """NanoTrack, a small Siamese network, which also scores its boxes."""

    def __init__(self, config: NanoTrackConfig, rng: np.random.Generator) -> None:
        create = _constructor("TrackerNano", "OpenCV 4.7 or later")
        parameters = cv2.TrackerNano_Params()  # type: ignore[attr-defined]
        parameters.backbone, parameters.neckhead = _weight_paths(config.weights)
        try:
            super().__init__(partial(create, parameters))
        except cv2.error as error:
            raise ValueError(f"cannot read the weights in {config.weights}: {error.err}") from None

    def _score(self) -> float:
        return float(self._tracker.getTrackingScore())


def _weight_paths(folder: str) -> list[str]:
    paths = [Path(folder).expanduser() / name for name in WEIGHT_FILES]
    if not folder or not all(path.is_file() for path in paths):
        raise ValueError(
            f"nanotrack needs `weights` to name a folder with {' and '.join(WEIGHT_FILES)}, "
            f"and {folder!r} is not one"
        )
    return [str(path) for path in paths]


def _constructor(name: str, needs: str) -> Callable[..., Any]:
    if not hasattr(cv2, f"{name}_create"):
        raise ValueError(f"OpenCV {cv2.__version__} has no {name}: it needs {needs}")
    return getattr(cv2, f"{name}_create")


def _classic(name: str, config: Config, rng: np.random.Generator) -> Model:
    return OpenCvModel(_constructor(name, "the opencv-contrib modules"))


CLASSIC_MODELS = {
    name: partial(_classic, f"Tracker{name.upper()}") for name in ("csrt", "kcf", "mil")
}
