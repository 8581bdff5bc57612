"""The `tracker_node` executable."""

import os
import signal
import sys
from collections.abc import Callable
from threading import Event

MISSING_INTERFACES = """\
tracker_node: the package tensor_tracker_interfaces is not built. colcon does not look inside
another package, so link it from the root of your workspace, then build and source again:

    ln -s tensor_tracker_ros/tensor_tracker_interfaces src/
"""
MISSING_ROS = "tracker_node: ROS 2 is not sourced: `import rclpy` fails"
YAML_HINT = """
ROS needs the file to exist, to be indented with spaces and not tabs, and to give each name a value
under `/**:` and then `ros__parameters:`. The fault may be on the line after the one it names."""
SIGNAL_CHECK = 0.2
"""Most seconds for which an idle node leaves a signal unnoticed."""


def main() -> int:
    """Run the node until Ctrl-C or SIGTERM, which are a normal end."""
    # Nothing is tracked yet, and an exception could be lost inside the compiler.
    _on_signals(lambda: os._exit(0))
    try:
        import rclpy
        from rclpy.executors import SingleThreadedExecutor
        from rclpy.lifecycle import TransitionCallbackReturn
        from rclpy.signals import SignalHandlerOptions

        from .node import TrackerNode
        from .parameters import warn_of_unused_files
    except ImportError as error:
        advice = {"rclpy": MISSING_ROS, "tensor_tracker_interfaces": MISSING_INTERFACES}
        package = str(error.name).partition(".")[0]
        print(advice.get(package, f"tracker_node: {error}"), file=sys.stderr)
        return 1

    try:
        # rclpy's own handlers would shut the context down before the last tracks are out.
        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
        node = TrackerNode()
    except (ValueError, RuntimeError) as error:
        hint = YAML_HINT if "parse params file" in str(error) else ""
        print(f"tracker_node: {error}{hint}", file=sys.stderr)
        return 2
    warn_of_unused_files(node, sys.argv)
    executor, stop = SingleThreadedExecutor(), Event()
    executor.add_node(node)
    try:
        if node.get_parameter("autostart").value:
            for transition in (node.trigger_configure, node.trigger_activate):
                if transition() != TransitionCallbackReturn.SUCCESS:
                    return 1
        _on_signals(stop.set)
        while not stop.is_set():
            executor.spin_once(SIGNAL_CHECK)
    finally:
        node.end_tracks()
        node.destroy_node()
        rclpy.shutdown()
    _on_signals(None)
    return 0


def _on_signals(action: Callable[[], object] | None) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, (lambda *_: action()) if action else signal.SIG_IGN)


if __name__ == "__main__":
    sys.exit(main())
