"""The judge's weights for each family of trackers. docs/long-term.md says how they are fitted."""

from .judge import Weights

# In the order of Evidence's fields. Only the correlation filter gives clarity.
_SCORED_STAY = 0.0, 5.5, 0.0, 2.6, 0.0, 5.5, 5.5, 0.5, 0.0, 7.0, 0.0, 0.0, 0.0, -8.3
# OpenCV's trackers give no score, or one that stays high on an occluder: likeness decides alone.
_BLIND_STAY = 0.0, 0.0, 2.0, 5.0, 0.0, 5.5, 6.0, 0.5, 0.0, 7.0, 0.0, 0.0, 0.0, -6.0
_REGAIN = 0.0, 3.5, 0.0, 0.0, 0.0, 1.8, 4.5, 0.0, 0.0, 0.0, 0.0, 0.0, 4.6, 0.1

WEIGHTS = {
    "correlation": Weights(
        stay=(0.7, 4.5, 0.0, 1.6, 0.1, 3.8, 5.4, 1.0, 6.0, 6.3, 2.0, 1.5, 0.0, -11.25),
        regain=(0.0, 3.5, 0.0, 0.0, 0.0, 1.8, 4.5, 0.0, 1.5, 0.0, 0.0, 0.0, 4.6, -0.2),
        seen=(0.4, 0.45, -0.26, 0.0, 1.09),
        unseen=(0.69, 1.81, 0.67, -1.24, -0.85),
    ),
    "tensor": Weights(
        stay=_SCORED_STAY,
        regain=_REGAIN,
        seen=(0.04, 2.83, -0.09, 0.0, 1.84),
        unseen=(0.65, 1.15, -1.11, -0.31, 0.56),
    ),
    "compressive": Weights(
        stay=_SCORED_STAY,
        regain=_REGAIN,
        seen=(0.32, 2.57, 0.42, 0.0, -0.17),
        unseen=(0.8, 1.06, -2.56, 0.0, 0.23),
    ),
    "nanotrack": Weights(
        stay=_BLIND_STAY,
        regain=_REGAIN,
        seen=(-0.01, 5.56, 1.09, 0.0, -0.29),
        unseen=(0.51, 4.1, -0.53, -0.55, -1.56),
    ),
    "opencv": Weights(
        stay=_BLIND_STAY,
        regain=_REGAIN,
        seen=(0.24, 5.11, 0.51, 0.0, -1.82),
        unseen=(0.52, 4.63, 1.93, -0.21, -2.63),
    ),
}
