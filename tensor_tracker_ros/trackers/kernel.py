"""The one way in which hot loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function on first use, and cache the machine code on disk.

    Numba dates a cached kernel by its own file alone, so a kernel may call only kernels of that
    file. Fast maths lets sums be vectorised, and assumes that no value is NaN or infinite.
    """
    compiler = numba.njit(cache=True, fastmath=True, nogil=True, error_model="numpy")
    return cast(Function, compiler(function))
