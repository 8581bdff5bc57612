"""Every tracker by name."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import cv2
import numpy as np

from . import compressive, correlation, opencv, tensor
from .config import Config, unknown_name
from .long_term.calibration import WEIGHTS
from .long_term.config import CommonConfig
from .model import Model
from .tracker import Tracker

DEFAULT_TRACKER = "tensor_dcf"


class Family(NamedTuple):
    """Trackers that share a config, which a parameter file holds under `section`."""

    section: str
    config: type[Config]
    models: Mapping[str, Callable[[Any, np.random.Generator], Model]]
    ours: bool = True


FAMILIES = (
    Family("correlation", correlation.CorrelationConfig, correlation.MODELS),
    Family("tensor", tensor.TensorConfig, tensor.MODELS),
    Family("compressive", compressive.CompressiveConfig, compressive.MODELS),
    Family("nanotrack", opencv.NanoTrackConfig, {"nanotrack": opencv.NanoTrackModel}, ours=False),
    Family("opencv", Config, opencv.CLASSIC_MODELS, ours=False),
)
TRACKERS = {name: family for family in FAMILIES for name in family.models}


def family_of(name: str) -> Family:
    """The family of a tracker. Raises ValueError if there is no such tracker."""
    if name not in TRACKERS:
        raise unknown_name("tracker", name, TRACKERS)
    return TRACKERS[name]


def create_tracker(name: str = DEFAULT_TRACKER, **options: Any) -> Tracker:
    """Make a tracker by name. Keywords set its config; a bad one raises ValueError."""
    family = family_of(name)
    known = CommonConfig.options() | family.config.options()
    for key in options:
        if key not in known:
            raise unknown_name(f"{name} option", key, known)
    make_model = partial(family.models[name], family.config.picked_from(options))
    if not family.ours:
        make_model(np.random.default_rng(0))  # Missing modules or weights are reported now.
    return Tracker(make_model, CommonConfig.picked_from(options), WEIGHTS[family.section])


def warm_up(name: str, **options: Any) -> None:
    """Compile or load every kernel that a tracker uses, by having it follow and lose a target."""
    blobs = np.random.default_rng(0).integers(0, 256, (2, 15, 20, 3), np.uint8)
    scene, elsewhere = (cv2.resize(image, (160, 120)) for image in blobs)
    tracker = create_tracker(name, **options)
    tracker.init(scene, (60, 40, 32, 32))
    for image in (scene, scene, scene[:, :, 0], elsewhere, elsewhere, scene):
        tracker.update(image)
