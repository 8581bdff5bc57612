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
        regain=(0.0, 2.7, 0.0, 1.4, 1.4, 2.1, 3.5, 0.0, 4.9, 0.1, 1.1, 4.8, 2.8, -12.0),
        seen=(0.56, 1.12, -0.14, 0.0, -0.91),
        unseen=(0.66, -0.06, -1.19, -0.4, -1.25),
    ),
    "tensor": Weights(
        stay=_SCORED_STAY,
        regain=(0.0, 4.0, 3.0, 1.0, 1.0, 3.5, 5.0, 1.0, 0.0, 2.5, 0.0, 0.0, 0.0, -8.5),
        seen=(0.02, 4.99, 1.77, 0.0, -0.47),
        unseen=(0.18, 5.79, -2.06, -0.26, -1.27),
    ),
    "compressive": Weights(
        stay=_SCORED_STAY,
        regain=(2.2, 3.5, 0.3, 1.2, 1.6, 1.7, 3.7, 1.8, 0.0, 0.3, 0.0, 4.6, 3.3, -10.4),
        seen=(0.32, 3.09, -0.19, 0.0, -0.05),
        unseen=(0.49, 2.15, -1.07, -0.21, -1.1),
    ),
    "nanotrack": Weights(
        stay=_BLIND_STAY,
        regain=_BLIND_REGAIN,
        seen=(0.26, 4.11, 1.21, 0.0, -1.6),
        unseen=(0.55, 2.65, -0.64, -0.55, -1.73),
    ),
    "opencv": Weights(
        stay=_BLIND_STAY,
        regain=_BLIND_REGAIN,
        seen=(0.15, 6.32, 0.84, 0.0, -2.03),
        unseen=(0.78, 2.17, -3.08, -0.4, -1.93),
    ),
}
