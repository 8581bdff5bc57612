"""Settings of the correlation trackers."""

from dataclasses import dataclass

from ..config import Config


@dataclass(frozen=True)
class CorrelationConfig(Config):
    """Settings of the correlation trackers."""
