"""Settings of `tensor_dcf`."""

from dataclasses import dataclass

from ..config import Config, option


@dataclass(frozen=True)
class CorrelationConfig(Config):
    """Settings of the correlation filter."""

    learning_rate: float = option(
        0.7, "Step towards each new frame. Raising it follows change sooner, and drifts.", 0.0, 2.0
    )
    replay: float = option(
        0.8, "Step towards a remembered frame. Raising it resists drift, and change.", 0.0, 2.0
    )
    colour_weight: float = option(
        0.3, "Share of the colour histogram in the response; the filter has the rest.", 0.0, 1.0
    )
    aspect: bool = option(True, "Let width and height change apart from each other.")
    rotation: bool = option(True, "Follow rotation in the image plane.")
