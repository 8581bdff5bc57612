"""`tensor_dcf`, a correlation filter on a feature tensor. It comes from neither paper."""

import numpy as np

from ..model import Model
from ..spot import SpotChecked
from .config import CorrelationConfig
from .model import CorrelationModel


def _tensor_dcf(config: CorrelationConfig, rng: np.random.Generator) -> Model:
    return SpotChecked(CorrelationModel(config, rng))


MODELS = {"tensor_dcf": _tensor_dcf}

__all__ = ["MODELS", "CorrelationConfig"]
