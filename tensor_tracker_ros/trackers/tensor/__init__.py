"""The tensor trackers."""

from typing import Any

from .config import TensorConfig

MODELS: dict[str, Any] = {}

__all__ = ["MODELS", "TensorConfig"]
