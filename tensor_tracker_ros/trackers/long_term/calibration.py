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
        seen=(0.31, 0.43, -0.04, 0.0, 1.77),
        unseen=(0.73, -1.25, -0.13, -0.66, 0.38),
    ),
    "tensor": Weights(
        stay=_SCORED_STAY,
        regain=_TENSOR_REGAIN,
        seen=(0.07, 2.52, 0.12, 0.0, 1.66),
        unseen=(0.34, 3.91, -0.52, -0.16, -0.39),
    ),
    "compressive": Weights(
        stay=_SCORED_STAY,
        regain=_BAYES_REGAIN,
        seen=(0.35, 2.34, 0.58, 0.0, -0.32),
        unseen=(0.51, 0.92, -2.28, -0.23, -0.21),
    ),
    "nanotrack": Weights(
        stay=_BLIND_STAY,
        regain=_BLIND_REGAIN,
        seen=(0.0, 3.68, 1.42, 0.0, 0.63),
        unseen=(0.56, 2.27, -1.47, -0.63, -0.54),
    ),
    "opencv": Weights(
        stay=_BLIND_STAY,
        regain=_BLIND_REGAIN,
        seen=(0.17, 5.41, 0.65, 0.0, -1.32),
        unseen=(0.63, 4.26, 0.23, -0.27, -2.96),
    ),
}
