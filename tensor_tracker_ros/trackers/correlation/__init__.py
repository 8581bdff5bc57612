"""The correlation trackers."""

from typing import Any

from .config import CorrelationConfig

MODELS: dict[str, Any] = {}

__all__ = ["MODELS", "CorrelationConfig"]
