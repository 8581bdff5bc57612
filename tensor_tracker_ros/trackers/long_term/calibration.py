"""The judge's weights for each family of trackers. docs/long-term.md says how they are fitted."""

from .judge import Weights

# In the order of Evidence's fields. Only the correlation filter knows its runner-up.
_CLEAR_STAY = 0.7, 4.5, 0.0, 1.6, 0.1, 3.8, 3.4, 1.0, 7.4, 6.3, -9.5
_CLEAR_REGAIN = 0.0, 0.0, 1.0, 1.8, 0.4, 4.5, 3.3, 2.0, 6.3, 3.3, -6.6
_STAY = 0.0, 5.5, 0.0, 2.6, 0.0, 5.5, 5.5, 0.5, 0.0, 7.0, -8.3
_REGAIN = 0.0, 4.0, 3.0, 1.0, 1.0, 3.5, 5.0, 1.0, 0.0, 2.5, -8.3
# OpenCV's trackers give no score, or one that stays high on an occluder: likeness decides alone.
_BLIND_STAY = 0.0, 0.0, 2.0, 5.0, 0.0, 5.5, 6.0, 0.5, 0.0, 7.0, -6.0
_BLIND_REGAIN = 0.0, 0.0, 5.0, 3.0, 1.0, 3.5, 5.0, 1.0, 0.0, 2.5, -7.8

WEIGHTS = {
    "correlation": Weights(
        _CLEAR_STAY, _CLEAR_REGAIN, (0.6, 2.8, -1.05, 0.0, -1.42), (0.2, 0.43, 1.51, -0.43, -0.78)
    ),
    "tensor": Weights(
        _STAY, _REGAIN, (0.02, 4.99, 1.77, 0.0, -0.47), (0.18, 5.79, -2.06, -0.26, -1.27)
    ),
    "compressive": Weights(
        _STAY, _REGAIN, (0.32, 3.09, -0.19, 0.0, -0.05), (0.49, 2.15, -1.07, -0.21, -1.1)
    ),
    "nanotrack": Weights(
        _BLIND_STAY, _BLIND_REGAIN, (0.26, 4.11, 1.21, 0.0, -1.6), (0.55, 2.65, -0.64, -0.55, -1.73)
    ),
    "opencv": Weights(
        _BLIND_STAY, _BLIND_REGAIN, (0.15, 6.32, 0.84, 0.0, -2.03), (0.78, 2.17, -3.08, -0.4, -1.93)
    ),
}
