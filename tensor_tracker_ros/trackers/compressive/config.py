"""Settings of the compressive trackers."""

from dataclasses import dataclass

from ..config import Config, option


@dataclass(frozen=True)
class CompressiveConfig(Config):
    """Settings of the compressive trackers. Radii and steps are in template pixels."""

    template_size: int = option(24, "Side of the template; 0 keeps the image's pixels.", 0, 256)
    channels: str = option(
        "gradient_colour", "What is summed.", choices=("grey", "gradient_colour")
    )
    context: float = option(0.1, "Margin round the box.", 0.0, 1.0)
    features: int = option(300, "Features.", 1, 5000)
    selected: int = option(150, "Features kept.", 1, 5000)
    fewest_rectangles: int = option(1, "Fewest rectangles.", 1, 16)
    most_rectangles: int = option(2, "Most rectangles.", 1, 16)
    largest_rectangle: float = option(0.4, "Largest rectangle.", 0.05, 1.0)
    positive_radius: float = option(2.0, "Alpha.", 0.5, 20.0)
    negative_inner_radius: float = option(4.0, "Zeta.", 1.0, 100.0)
    negative_outer_radius: float = option(22.0, "Beta.", 2.0, 200.0)
    negatives: int = option(50, "Negatives.", 2, 2000)
    coarse_radius: float = option(22.0, "Gamma c.", 2.0, 200.0)
    coarse_step: int = option(3, "Delta c.", 1, 32)
    fine_radius: float = option(3.0, "Gamma f.", 1.5, 50.0)
    fine_step: int = option(1, "Delta f.", 1, 8)
    retention: float = option(0.95, "Lambda.", 0.0, 1.0)
    noise: float = option(4.0, "Least sigma.", 0.001, 255.0)
    vote_limit: float = option(2.0, "Largest vote.", 0.1, 1e9)
