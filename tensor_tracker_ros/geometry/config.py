"""Settings of bearing, range and pose."""

import math
from dataclasses import dataclass

from ..trackers.config import Config, option


@dataclass(frozen=True)
class GeometryConfig(Config):
    """How boxes become positions."""

    range_source: str = option(
        "none",
        "Where range comes from: the aligned `depth` topic, the `ground` under the box, or the "
        "target's known `height`. No other source stands in when it fails.",
        choices=("none", "depth", "ground", "height"),
    )
    rectified: bool = option(
        False, "The images are rectified, so CameraInfo's P applies, not its K and D."
    )
    target_height: float = option(
        0.0, "Height in metres of what the box covers. `height` ranging needs it.", 0.0, 1000.0
    )
    camera_height: float = option(
        0.0,
        "Metres from the ground up to the camera, for `ground` ranging. With 0, the ground is "
        "z = 0 in `fixed_frame`.",
        0.0,
        10000.0,
    )
    camera_pitch: float = option(
        0.0,
        "Radians by which the camera looks down, for `ground` and `height` ranging. With "
        "`fixed_frame` set, tf2 gives the tilt instead.",
        -math.pi / 2,
        math.pi / 2,
    )
    max_range: float = option(50.0, "Metres beyond which a target gets no position.", 0.1, 100000.0)
    depth_tolerance: float = option(
        0.15, "Most seconds between the stamps of an image and the depth that ranges it.", 0.0, 1.0
    )
    fixed_frame: str = option(
        "",
        "The z-up tf2 frame for positions and the pose, such as odom. Empty for the image's frame.",
    )
    transform_wait: float = option(
        0.05, "Most seconds for which a frame waits for tf2 to reach its stamp.", 0.0, 1.0
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.range_source == "height" and not self.target_height:
            raise ValueError("range_source height needs target_height, in metres")
        if self.range_source == "ground" and not (self.camera_height or self.fixed_frame):
            raise ValueError("range_source ground needs camera_height, in metres, or fixed_frame")
        if self.fixed_frame.startswith("/"):
            raise ValueError(f"fixed_frame must not start with a slash, as {self.fixed_frame} does")
