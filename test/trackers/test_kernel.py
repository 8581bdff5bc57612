"""The rule on what a kernel may call."""

import sys

from numba.core.dispatcher import Dispatcher

from tensor_tracker_ros import trackers


def test_kernels_call_only_parts_of_their_own_file():
    modules = [each for name, each in sys.modules.items() if name.startswith(trackers.__name__)]
    kernels = {k for each in modules for k in vars(each).values() if isinstance(k, Dispatcher)}
    calls = [
        (caller, callee)
        for caller in kernels
        for name in caller.py_func.__code__.co_names
        if isinstance(callee := caller.py_func.__globals__.get(name), Dispatcher)
    ]
    assert calls
    for caller, callee in calls:
        assert callee.targetoptions.get("inline") == "always", (caller, callee)
        assert callee.__module__ == caller.__module__, (caller, callee)
