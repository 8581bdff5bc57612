"""The judge's weights for each family of trackers. docs/long-term.md says how they are fitted."""

from .judge import Weights

# In the order of Evidence's fields. Only the correlation filter knows its runner-up.
_CLEAR_STAY = 0.7, 4.5, 0.0, 1.6, 0.1, 3.8, 3.4, 1.0, 7.4, 6.3, -9.5
_CLEAR_REGAIN = 0.0, 0.0, 1.0, 1.8, 0.4, 4.5, 3.3, 2.0, 6.3, 3.3, -6.6
_STAY = 0.0, 5.5, 0.0, 2.6, 0.0, 5.5, 5.5, 0.5, 0.0, 7.0, -8.3
_REGAIN = 0.0, 4.0, 3.0, 1.0, 1.0, 3.5, 5.0, 1.0, 0.0, 2.5, -8.3
# OpenCV's classic trackers give no score, so likeness decides alone.
_BLIND_STAY = 0.0, 0.0, 2.0, 5.0, 0.0, 5.5, 6.0, 0.5, 0.0, 7.0, -6.0

_C = (0.4, 1.0, 0.0, 0.0, -1.0), (0.3, 0.0, 0.0, -0.5, -0.5)
WEIGHTS = {
    "correlation": Weights(
        _CLEAR_STAY,
        _CLEAR_REGAIN,
        (0.69, 2.4, -0.95, 0.0, -1.86),
        (0.26, 1.06, -0.66, -0.26, -0.33),
    ),
    "tensor": Weights(_STAY, _REGAIN, *_C),
    "compressive": Weights(_STAY, _REGAIN, *_C),
    "nanotrack": Weights(_STAY, _REGAIN, *_C),
    "opencv": Weights(_BLIND_STAY, _REGAIN, *_C),
}
