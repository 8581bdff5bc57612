"""The judge's weights for each family of trackers. docs/long-term.md says how they are fitted."""

from .judge import Weights

# In the order of Evidence's fields. Only the correlation filter gives clarity and prominence.
_SCORED_STAY = 0.0, 5.5, 0.0, 2.6, 0.0, 5.5, 5.5, 0.5, 0.0, 7.0, 0.0, 0.0, 0.0, 0.0, -8.3
_CORRELATION_REGAIN = 3.32, 0.77, 0, 0, 0, 1.11, 7.2, 0, 5.72, 0.32, 0, 4.54, 1.3, 12.73, -10.61
_TENSOR_REGAIN = 4.52, 1.98, 0, 0, 0, 2.58, 8.06, 0.02, 0, 2.45, 0, 6.97, 2.5, 16.73, -15.01
_BAYES_REGAIN = 0.78, 5.28, 2.42, 0, 0, 2.89, 8.18, 0.43, 0, 2.55, 0, 7.02, 2.04, 14.54, -15.98
# OpenCV's trackers give no score, or one that stays high on an occluder: likeness decides alone.
_BLIND_STAY = 0.0, 0.0, 2.0, 5.0, 0.0, 5.5, 6.0, 0.5, 0.0, 7.0, 0.0, 0.0, 0.0, 0.0, -6.0
_BLIND_REGAIN = 0.0, 0.0, 5.0, 3.0, 1.0, 3.5, 5.0, 1.0, 0.0, 2.5, 0.0, 0.0, 0.0, 0.0, -8.0

WEIGHTS = {
    "correlation": Weights(
        stay=(0.7, 4.5, 0.0, 1.6, 0.1, 3.8, 5.4, 1.0, 6.0, 6.3, 0.0, 2.0, 1.5, 0.0, -11.25),
        regain=_CORRELATION_REGAIN,
        seen=(0.38, 0.48, -0.2, 0.0, 1.18),
        unseen=(0.4, 0.96, 0.75, -1.13, -0.57),
    ),
    "tensor": Weights(
        stay=_SCORED_STAY,
        regain=_TENSOR_REGAIN,
        seen=(0.17, 2.94, 0.29, 0.0, 0.46),
        unseen=(0.25, 3.1, -2.15, -0.3, 0.26),
    ),
    "compressive": Weights(
        stay=_SCORED_STAY,
        regain=_BAYES_REGAIN,
        seen=(0.28, 2.86, 0.43, 0.0, -0.16),
        unseen=(0.45, 0.44, -2.23, -0.12, -0.2),
    ),
    "nanotrack": Weights(
        stay=_BLIND_STAY,
        regain=_BLIND_REGAIN,
        seen=(0.01, 3.64, 1.63, 0.0, 0.47),
        unseen=(0.57, 2.83, -2.85, -0.63, -0.45),
    ),
    "opencv": Weights(
        stay=_BLIND_STAY,
        regain=_BLIND_REGAIN,
        seen=(0.13, 5.61, 1.15, 0.0, -1.46),
        unseen=(0.54, 4.69, -0.41, -0.18, -2.65),
    ),
}
