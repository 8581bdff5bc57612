"""The compressive trackers."""

from typing import Any

from .config import CompressiveConfig

MODELS: dict[str, Any] = {}

__all__ = ["MODELS", "CompressiveConfig"]
