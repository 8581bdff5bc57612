"""Single-object visual tracking on a CPU. Importing this package imports no ROS."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .trackers.box import Box
from .trackers.result import Result, Status

if TYPE_CHECKING:
    from .trackers.catalogue import create_tracker
    from .trackers.tracker import Tracker

__all__ = ["Box", "Result", "Status", "Tracker", "create_tracker"]

_DEFERRED = {"create_tracker": ".trackers.catalogue", "Tracker": ".trackers.tracker"}
"""These load Numba and OpenCV, and a program must be able to handle Ctrl-C before that."""


def __getattr__(name: str) -> Any:
    if name not in _DEFERRED:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_DEFERRED[name], __name__), name)


def __dir__() -> list[str]:
    return [*globals(), *_DEFERRED]
