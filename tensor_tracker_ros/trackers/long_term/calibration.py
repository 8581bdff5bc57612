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
        seen=(0.38, 0.49, -0.01, 0.0, 1.1),
        unseen=(0.84, -0.3, -0.57, -0.52, 0.05),
    ),
    "tensor": Weights(
        stay=_SCORED_STAY,
        regain=_REGAIN,
        seen=(0.04, 2.92, 0.32, 0.0, 1.61),
        unseen=(0.5, 1.78, -1.78, -0.2, 0.73),
    ),
    "compressive": Weights(
        stay=_SCORED_STAY,
        regain=_REGAIN,
        seen=(0.29, 1.97, 0.61, 0.0, 0.35),
        unseen=(0.6, 1.71, -0.68, -0.31, -0.51),
    ),
    "nanotrack": Weights(
        stay=_BLIND_STAY,
        regain=_REGAIN,
        seen=(0.37, 1.06, 0.42, 0.0, 0.29),
        unseen=(0.71, 2.18, 1.37, -0.56, -0.91),
    ),
    "opencv": Weights(
        stay=_BLIND_STAY,
        regain=_REGAIN,
        seen=(0.14, 4.89, 0.97, 0.0, -1.09),
        unseen=(1.0, 5.35, 3.13, -0.34, -3.6),
    ),
}
