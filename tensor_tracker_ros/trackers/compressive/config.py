"""Settings of the compressive trackers."""

from dataclasses import dataclass

from ..config import Config, option

_PIXELS = "in template pixels"


@dataclass(frozen=True)
class CompressiveConfig(Config):
    """Settings of `wmil_fct`, `fct`, `ct` and `wmil`. Greek letters are Wang et al.'s."""

    template_size: int = option(
        20,
        "The target is resampled to the area of a square of this side, so radii follow its size. "
        "More sees finer detail and searches less far. 0 keeps the image's own pixels.",
        0,
        256,
    )
    channels: str = option(
        "gradient_colour",
        "What rectangles sum: grey levels, or those with colour and six edge orientations.",
        choices=("grey", "gradient_colour"),
    )
    context: float = option(
        0.12, "Rectangles may reach this share of the target's size beyond its box.", 0.0, 1.0
    )
    features: int = option(260, "n, the number of features. More is steadier and slower.", 1, 2000)
    selected: int = option(
        100,
        "How many features wmil_fct keeps, ranked by the bag gradient (all, if fewer).",
        1,
        5000,
    )
    wmil_features: int = option(260, "The pool of features that wmil draws on.", 1, 2000)
    wmil_selected: int = option(60, "How many features wmil boosts (all, if fewer).", 1, 2000)
    fewest_rectangles: int = option(1, "The fewest rectangles in a feature.", 1, 16)
    most_rectangles: int = option(2, "The most rectangles in a feature.", 1, 16)
    largest_rectangle: float = option(
        0.32, "The longest side of a rectangle, as a share of the template's.", 0.01, 1.0
    )
    positive_radius: float = option(
        2.0, f"Alpha: positives lie closer to the target than this, {_PIXELS}.", 0.5, 20.0
    )
    negative_inner_radius: float = option(
        3.0, f"Zeta: negatives lie farther from the target than this, {_PIXELS}.", 1.0, 100.0
    )
    negative_outer_radius: float = option(
        16.0, f"Beta: negatives lie closer to the target than this, {_PIXELS}.", 2.0, 200.0
    )
    negatives: int = option(39, "Negatives drawn from each frame.", 2, 2000)
    coarse_radius: float = option(
        20.0,
        f"Gamma c: the reach of the coarse search, or of ct's and wmil's dense one, {_PIXELS}. "
        "More follows faster targets and takes longer.",
        2.0,
        100.0,
    )
    coarse_step: int = option(3, f"Delta c: the step of the coarse search, {_PIXELS}.", 1, 32)
    fine_radius: float = option(
        3.0, f"Gamma f: the reach of the fine search, {_PIXELS}.", 1.5, 50.0
    )
    fine_step: int = option(1, f"Delta f: the step of the fine search, {_PIXELS}.", 1, 8)
    motion_penalty: float = option(
        0.3,
        "Taken off the mean vote at the rim of the search, and less nearer its centre. More "
        "resists jumping to a look-alike.",
        0.0,
        100.0,
    )
    retention: float = option(
        0.99, "Lambda: the share of the model kept at each update. More adapts slower.", 0.0, 1.0
    )
    first_frame_weight: int = option(
        2,
        "A young model is the plain average of its frames, with the first counted this many "
        "times, until that would keep more than `retention`.",
        1,
        10_000,
    )
    noise: float = option(
        4.0, "Grey levels of spread added to each Gaussian, so none is too sure.", 0.001, 255.0
    )
    vote_limit: float = option(
        3.0, "The largest log ratio that one feature can cast. Less tolerates occlusion.", 0.1, 1e12
    )
    align: bool = option(True, "After the search, fit the size and the position between pixels.")
    scale_gain: float = option(
        0.2, "The share of the fitted change of size that is applied. 0 fixes the size.", 0.0, 1.0
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for lower, upper, gap in (
            ("fewest_rectangles", "most_rectangles", 0),
            ("positive_radius", "negative_inner_radius", 0),
            ("negative_inner_radius", "negative_outer_radius", 1),
        ):
            least, value = getattr(self, lower) + gap, getattr(self, upper)
            if value < least:
                raise ValueError(f"{upper} must be at least {least} with this {lower}, not {value}")
