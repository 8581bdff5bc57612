"""The executables. Each is ready for Ctrl-C and for a missing package before its slow imports."""

import os
import sys
from importlib import import_module

from .signals import on_signals

ADVICE = {
    "rclpy": "ROS 2 is not sourced: `import rclpy` fails",
    "tensor_tracker_interfaces": """\
the package tensor_tracker_interfaces is not built. colcon does not look inside
another package, so link it from the root of your workspace, then build and source again:

    ln -s tensor_tracker_ros/tensor_tracker_interfaces src/
""",
}


def main() -> int:
    return _run("tracker_node", ".process")


def play_bag() -> int:
    return _run("play_bag", ".player")


def demo() -> int:
    return _run("demo", ".demo")


def _run(name: str, module: str) -> int:
    # There is nothing to finish yet, and an exception could be lost in an import or the compiler.
    on_signals(lambda *_: os._exit(0))
    try:
        program = import_module(module, __package__)
    except ImportError as error:
        package = str(error.name).partition(".")[0]
        print(f"{name}: {ADVICE.get(package, error)}", file=sys.stderr)
        return 1
    return program.main()


if __name__ == "__main__":
    sys.exit(main())
