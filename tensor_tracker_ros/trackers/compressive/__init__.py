"""The compressive trackers of Wang, Wu and Gao (2016)."""

from .config import CompressiveConfig
from .variants import MODELS

__all__ = ["MODELS", "CompressiveConfig"]
