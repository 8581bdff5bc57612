"""`tensor_dcf`, a correlation filter on a feature tensor. It comes from neither paper."""

from .config import CorrelationConfig
from .model import CorrelationModel

MODELS = {"tensor_dcf": CorrelationModel}

__all__ = ["MODELS", "CorrelationConfig"]
