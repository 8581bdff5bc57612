"""The one way in which hot loops are compiled."""

import warnings
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_NO_CACHE = (
    "no folder for compiled kernels is writable, so every start is slow: set NUMBA_CACHE_DIR"
)


def kernel(function: Function) -> Function:
    """Compile a function on first use, and cache the machine code on disk.

    Fast maths lets sums be vectorised, and assumes that no value is NaN or infinite. A kernel
    calls only `part`s of its own file: Numba dates a cached kernel by that file alone, and a
    call to another kernel may round differently once both come from the cache.
    """
    compiled = numba.njit(fastmath=True, nogil=True, error_model="numpy")(function)
    try:
        compiled.enable_caching()
    except RuntimeError:
        warnings.warn(_NO_CACHE, stacklevel=1)
    return cast(Function, compiled)


def part(function: Function) -> Function:
    """Mark a function that kernels call. Its body is compiled into each of them."""
    return cast(Function, numba.njit(inline="always")(function))
