"""Settings of the tensor trackers."""

from dataclasses import dataclass

from ..config import Config


@dataclass(frozen=True)
class TensorConfig(Config):
    """Settings of the tensor trackers."""
