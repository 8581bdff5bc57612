"""Settings of the tensor trackers."""

from dataclasses import dataclass

from ..config import Config, option


@dataclass(frozen=True)
class TensorConfig(Config):
    """Settings of the tensor trackers. config/gao2013.yaml holds the published ones."""

    features: str = option(
        "channels", "Grey patches, or third-order tensors.", choices=("channels", "grey")
    )
    tensor_size: int = option(10, "Elements along a side of a tensor.", 4, 64)
    context: float = option(1.3, "A tensor's extent over the box's.", 1.0, 2.0)
    rank: int = option(6, "Columns of U and V.", 1, 64)
    channel_rank: int = option(8, "Channel mixtures kept.", 1, 16)
    ridge: float = option(1.0, "Ridge on the intrinsic scatter.", 1e-3, 1e3)
    alternations: int = option(1, "Passes of Algorithm 1.", 1, 10)
    warm_start: bool = option(True, "Start Algorithm 1 from the last embedding.")
    neighbours: int = option(3, "Neighbours of each side that the classifier uses.", 1, 50)
    positives: int = option(30, "Positive samples.", 10, 500)
    negatives: int = option(64, "Negative samples.", 8, 500)
    curated: bool = option(True, "Curate the samples.")
    particles: int = option(240, "Particles.", 10, 4000)
    refining_particles: int = option(100, "Particles of the second round.", 0, 4000)
    motion: float = option(0.4, "Spread of the particles, over the target's size.", 0.01, 1.0)
    scale_noise: float = option(0.025, "Spread of the particles' log size.", 0.0, 0.2)
    aspect_noise: float = option(0.01, "Spread of the particles' log aspect.", 0.0, 0.2)
    inertia: float = option(0.5, "Share of the last movement expected again.", 0.0, 1.0)
    motion_penalty: float = option(0.05, "Cost of moving.", 0.0, 1.0)
    temperature: float = option(0.02, "Softness of the estimate.", 0.0, 1.0)
    boosting_rounds: int = option(2, "Rounds of Algorithm 2.", 1, 10)
    pseudo_share: float = option(0.1, "Share of the particles labelled in each round.", 0.01, 0.5)
    pseudo_neighbours: bool = option(False, "Pseudo-labelled samples are neighbours too.")
    descriptor_blocks: int = option(2, "Covariance blocks along a side.", 1, 8)
