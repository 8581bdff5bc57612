"""The compressive trackers."""

from .config import CompressiveConfig
from .model import CompressiveModel

MODELS = {"wmil_fct": CompressiveModel}

__all__ = ["MODELS", "CompressiveConfig"]
