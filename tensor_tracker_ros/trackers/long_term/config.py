"""Settings that every tracker takes."""

from dataclasses import dataclass

from ..config import Config, option


@dataclass(frozen=True)
class CommonConfig(Config):
    """The seed, and the long-term layer."""

    seed: int = option(0, "Seed of all random choices: one seed, one result.", 0, 2**31 - 1)
    long_term: bool = option(
        True,
        "Judge each box, coast through occlusions and search for a lost target. When off, "
        "confidence is the tracker's own uncalibrated score and no pose is published.",
    )
    coast_time: float = option(
        0.5, "Seconds for which an unseen target is COASTING before it is LOST.", 0.0, 60.0
    )
    lost_timeout: float = option(
        30.0, "Seconds for which a target may be unseen before its track ends.", 0.1, 1e6
    )
