from .judge import Weights

W = Weights(
    (7.05, 5.22, 0.0, 0.9, 0.0, 6.58, 0.0, 0.0, 4.51, 1.64, -5.81),
    (0.0, 3.0, 0.0, 3.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -3.0),
    (0.3, -0.5, -2.0),
)
WEIGHTS = dict.fromkeys(("correlation", "tensor", "compressive", "nanotrack", "opencv"), W)
