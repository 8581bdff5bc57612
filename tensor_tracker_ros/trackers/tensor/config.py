"""Settings of the tensor trackers."""

from dataclasses import dataclass

from ..config import Config, option


@dataclass(frozen=True)
class TensorConfig(Config):
    """Settings of `ssi_tdt` and its ablations. config/gao2013.yaml holds the published ones."""

    features: str = option(
        "channels",
        "What a sample is: a third-order tensor of gradient and colour channels, or a grey patch.",
        choices=("channels", "grey"),
    )
    tensor_size: int = option(
        8, "Cells, or grey pixels, along a side of a sample. More see finer detail, slowly.", 4, 32
    )

    rank: int = option(5, "Columns of U and of V. More keep more of a sample's layout.", 1, 32)
    channel_rank: int = option(10, "Mixtures of the 16 channels that the embedding keeps.", 1, 16)
    ridge: float = option(
        0.2,
        "Added to the intrinsic scatter, over its mean eigenvalue. More whitens less.",
        1e-3,
        1e3,
    )
    alternations: int = option(1, "Passes over the modes in Algorithm 1: the paper's T.", 1, 10)
    warm_start: bool = option(True, "Begin Algorithm 1 at the last embedding, not the identity.")
    refit_period: int = option(
        4, "Frames between fits of the first embedding. Its samples change every frame.", 1, 100
    )
    neighbours: int = option(
        6, "The classifier's k. Fewer neighbours adapt sooner, and drift.", 1, 1000
    )
    ranking_negatives: int = option(
        1000, "Nearest negatives by which particles are ranked, or all there are.", 1, 1000
    )
    anchor: float = option(
        0.15, "Share of the first frame in a particle's distance from the positives.", 0.0, 1.0
    )

    first_positives: int = option(2, "Positives that hold the first frame for good.", 1, 100)
    averaged_positives: int = option(
        4, "Positives that are running means, over 200, 100, 50... frames.", 0, 8
    )
    recent_positives: int = option(18, "Positives that hold the latest results.", 1, 200)
    positive_period: int = option(
        10, "Frames averaged into each recent positive. More lengthen the memory.", 1, 100
    )
    negatives: int = option(32, "Negatives spread evenly round the target.", 8, 400)
    hard_negatives: int = option(8, "Negatives from the best particles off the target.", 0, 100)
    resized_negatives: bool = option(True, "Add eight negatives of the wrong size or shape.")

    particles: int = option(200, "Particles drawn round the expected position.", 10, 2000)
    refining_particles: int = option(
        40, "Particles of a second round, near the best of the first. 0 for one round.", 0, 2000
    )
    motion: float = option(
        0.4, "Spread of the particles over the target's size. More follows faster.", 0.01, 1.0
    )
    scale_noise: float = option(0.0, "Spread of the logarithm of the particles' size.", 0.0, 0.2)
    inertia: float = option(
        0.5, "Share of the target's recent velocity that is expected.", 0.0, 1.0
    )
    motion_penalty: float = option(
        0.08, "Margin that a particle loses for lying one target size from the expected.", 0.0, 1.0
    )
    temperature: float = option(
        0.02, "0 takes the best particle. More averages more of its neighbours.", 0.0, 1.0
    )
    resize_gain: float = option(
        0.4, "Share of the measured size error corrected each frame. 0 measures none.", 0.0, 1.0
    )

    boosting_rounds: int = option(2, "The most classifiers that Algorithm 2 adds.", 1, 10)
    pseudo_share: float = option(0.1, "Share of the particles labelled in each round.", 0.01, 0.5)
    descriptor_blocks: int = option(2, "Covariance blocks along a side of a sample.", 1, 6)
