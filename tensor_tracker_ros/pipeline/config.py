"""Settings of the node, apart from those of trackers and geometry."""

import re
from dataclasses import dataclass

from ..trackers.box import Box
from ..trackers.catalogue import DEFAULT_TRACKER, TRACKERS
from ..trackers.config import Config, option

DEFAULT_ID = "target"
"""The id of a target that is started without one."""


def parse_box(text: str) -> Box:
    """A box as people type it: four numbers, apart by commas, semicolons or spaces."""
    try:
        return Box(*map(float, re.findall(r"[^\s,;()\[\]]+", text)))
    except (TypeError, ValueError):
        raise ValueError(f"a box is four numbers, x,y,width,height, not {text!r}") from None


@dataclass(frozen=True)
class TargetsConfig(Config):
    """What follows the targets, and how many there may be."""

    tracker: str = option(
        DEFAULT_TRACKER, "The method that follows each new target.", choices=tuple(TRACKERS)
    )
    primary_id: str = option(
        DEFAULT_ID, "The target that ~/roi, ~/confidence and ~/target_pose describe."
    )
    max_targets: int = option(32, "The most targets at once. Further starts are refused.", 1, 256)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.primary_id:
            raise ValueError("primary_id must not be empty")


@dataclass(frozen=True)
class InputConfig(Config):
    """How frames reach the trackers."""

    image_transport: str = option(
        "raw",
        "Read Image on `image`, or CompressedImage on `image/compressed`.",
        choices=("raw", "compressed"),
    )
    frame_mode: str = option(
        "newest",
        "Skip to the newest frame, for a live camera, or process every frame, for replay.",
        choices=("newest", "every"),
    )
    queue_size: int = option(
        100, "Frames that may wait when frame_mode is every. Overflow is reported.", 1, 10_000
    )
    buffer_megabytes: float = option(
        128.0, "Memory for past frames. More lets a stamped ROI be older.", 0.0, 16_384.0
    )
    frame_timeout: float = option(
        0.5, "Seconds without a usable frame after which every target is LOST.", 0.01, 3600.0
    )
    depth_wait: float = option(
        0.02, "Most seconds for which a frame waits for the depth image of its stamp.", 0.0, 1.0
    )


@dataclass(frozen=True)
class StartConfig(Config):
    """Ways to start a target besides the service. Each is off while its setting is empty."""

    initial_roi: str = option(
        "", "A box, as x,y,width,height, that starts the primary on the first frame."
    )
    click_topic: str = option(
        "",
        "Topic of Point or PointStamped clicks. Two opposite corners start the primary target.",
    )
    detector_topic: str = option(
        "", "Topic of a detector's Detection2DArray. Each new detection starts a target."
    )
    detector_classes: str = option(
        "", "The class ids that may start a target, separated by commas. Empty allows all."
    )
    detector_min_score: float = option(0.5, "The lowest score that starts a target.", 0.0, 1.0)
    detector_overlap: float = option(
        0.3, "A detection whose IoU with a tracked box is above this is skipped.", 0.0, 1.0
    )


@dataclass(frozen=True)
class ProcessConfig(Config):
    """The node as a process."""

    autostart: bool = option(True, "Configure and activate without a lifecycle manager.")
    threads: int = option(1, "Threads that OpenCV and BLAS may use.", 1, 64)
