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
        seen=(0.51, 0.79, -0.04, 0.0, -0.36),
        unseen=(0.41, 0.8, 0.44, -1.11, -0.75),
    ),
    "tensor": Weights(
        stay=_SCORED_STAY,
        regain=_TENSOR_REGAIN,
        seen=(0.38, 3.47, -1.53, 0.0, -0.68),
        unseen=(0.4, 2.09, -2.95, -0.14, -0.06),
    ),
    "compressive": Weights(
        stay=_SCORED_STAY,
        regain=_BAYES_REGAIN,
        seen=(0.18, 2.87, 0.29, 0.0, 0.67),
        unseen=(0.58, 1.17, -1.82, 0.08, -0.54),
    ),
    "nanotrack": Weights(
        stay=_BLIND_STAY,
        regain=_BLIND_REGAIN,
        seen=(0.16, 2.51, 1.09, 0.0, 0.26),
        unseen=(0.58, 1.46, -2.62, -0.58, -0.3),
    ),
    "opencv": Weights(
        stay=_BLIND_STAY,
        regain=_BLIND_REGAIN,
        seen=(0.14, 6.53, 1.34, 0.0, -2.22),
        unseen=(0.64, 4.96, -1.29, -0.2, -2.87),
    ),
}
