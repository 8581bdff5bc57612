"""The node's process, from its arguments to its exit code."""

import signal
import sys

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.lifecycle import TransitionCallbackReturn
from rclpy.signals import SignalHandlerOptions

from .node import TrackerNode
from .parameters import warn_of_unused_files
from .signals import on_signals

YAML_HINT = """
ROS needs the file to exist, to be indented with spaces and not tabs, and to give each name a value
under `/**:` and then `ros__parameters:`. The fault may be on the line after the one it names."""
SIGNAL_CHECK = 0.2
"""Most seconds for which an idle node leaves a signal unnoticed."""


def main() -> int:
    """Run the node until Ctrl-C or SIGTERM, which are a normal end."""
    try:
        # rclpy's own handlers would shut the context down before the last tracks are out.
        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
        node = TrackerNode()
    except (ValueError, RuntimeError) as error:
        hint = YAML_HINT if "parse params file" in str(error) else ""
        print(f"tracker_node: {error}{hint}", file=sys.stderr)
        return 2
    warn_of_unused_files(node, sys.argv)
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    received: list[int] = []  # Not an Event, whose lock a second signal could find held.
    try:
        if node.get_parameter("autostart").value:
            for transition in (node.trigger_configure, node.trigger_activate):
                if transition() != TransitionCallbackReturn.SUCCESS:
                    return 1
        on_signals(lambda number, _: received.append(number))
        while not received:
            executor.spin_once(SIGNAL_CHECK)
    finally:
        node.end_tracks()
        node.destroy_node()
        rclpy.shutdown()
    on_signals(signal.SIG_IGN)
    return 0
