"""The judge's weights for each family of trackers. docs/long-term.md says how they are fitted."""

from .judge import Weights

# In the order of Evidence's fields. Only the correlation filter gives clarity and prominence.
_SCORED_STAY = 0.0, 5.5, 0.0, 2.6, 0.0, 5.5, 5.5, 0.5, 0.0, 7.0, 0.0, 0.0, 0.0, -8.3
# OpenCV's trackers give no score, or one that stays high on an occluder: likeness decides alone.
_BLIND_STAY = 0.0, 0.0, 2.0, 5.0, 0.0, 5.5, 6.0, 0.5, 0.0, 7.0, 0.0, 0.0, 0.0, -6.0
_BLIND_REGAIN = 0.0, 0.0, 5.0, 3.0, 1.0, 3.5, 5.0, 1.0, 0.0, 2.5, 0.0, 0.0, 0.0, -8.0

WEIGHTS = {
    "correlation": Weights(
        stay=(0.7, 4.5, 0.0, 1.6, 0.1, 3.8, 5.4, 1.0, 6.0, 6.3, 0.0, 2.0, 1.5, -11.25),
        regain=(0.0, 3.21, 0.0, 1.07, 1.16, 2.03, 4.75, 0.0, 5.28, 0.33, 1.21, 4.6, 3.2, -12.64),
        seen=(0.53, 1.13, 0.07, 0.0, -0.75),
        unseen=(0.63, 0.11, -0.78, -0.47, -1.18),
    ),
    "tensor": Weights(
        stay=_SCORED_STAY,
        regain=(0.0, 4.0, 3.0, 1.0, 1.0, 3.5, 5.0, 1.0, 0.0, 2.5, 0.0, 0.0, 0.0, -8.5),
        seen=(0.02, 4.4, 1.12, 0.0, 0.26),
        unseen=(0.21, 4.55, -3.0, 0.08, -0.91),
    ),
    "compressive": Weights(
        stay=_SCORED_STAY,
        regain=(2.58, 3.89, 0.89, 1.39, 1.22, 1.85, 4.5, 2.64, 0.0, 0.08, 0.0, 5.55, 4.65, -11.63),
        seen=(0.42, 2.68, 0.34, 0.0, -1.04),
        unseen=(0.45, 1.7, -1.81, -0.03, -0.65),
    ),
    "nanotrack": Weights(
        stay=_BLIND_STAY,
        regain=_BLIND_REGAIN,
        seen=(0.45, 2.5, 0.35, 0.0, -1.6),
        unseen=(0.71, 2.09, -2.25, -0.64, -1.31),
    ),
    "opencv": Weights(
        stay=_BLIND_STAY,
        regain=_BLIND_REGAIN,
        seen=(0.24, 6.03, 0.83, 0.0, -2.31),
        unseen=(0.52, 2.88, -0.96, -0.06, -2.59),
    ),
}
