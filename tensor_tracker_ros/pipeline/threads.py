"""The threads that libraries start of their own accord."""

import cv2
import scipy.linalg  # noqa: F401  Kernels use SciPy's BLAS, which can be limited only once loaded.
from threadpoolctl import threadpool_limits


def limit_threads(count: int) -> None:
    cv2.setNumThreads(count)
    threadpool_limits(count)
