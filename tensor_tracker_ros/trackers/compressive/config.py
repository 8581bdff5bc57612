"""Settings of the compressive trackers."""

from dataclasses import dataclass

from ..config import Config


@dataclass(frozen=True)
class CompressiveConfig(Config):
    """Settings of the compressive trackers."""
