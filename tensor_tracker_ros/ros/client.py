"""What the programs that feed the node have in common."""

import math
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rclpy
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from .loopback import loopback_variables
from .signals import on_signals


def run(name: str, program: Callable[[], None]) -> int:
    """Run a program to its exit code. Ctrl-C and SIGTERM are a normal end."""
    on_signals(signal.default_int_handler)
    try:
        program()
    except KeyboardInterrupt:
        pass
    except (ValueError, OSError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        return 1
    return 0


@contextmanager
def loopback_node(name: str, namespace: str | None = None) -> Iterator[Node]:
    """A node that no other machine can find. Processes started meanwhile inherit that."""
    os.environ.update(loopback_variables())
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    node = Node(name, namespace=namespace)
    try:
        yield node
    finally:
        node.destroy_node()
        rclpy.shutdown()


def spin_until(node: Node, done: Callable[[], object], seconds: float = math.inf) -> bool:
    """Handle the node's callbacks until something is true. False if the time ran out first."""
    deadline = time.monotonic() + seconds
    while not done():
        left = deadline - time.monotonic()
        if left <= 0:
            return False
        rclpy.spin_once(node, timeout_sec=min(left, 0.05))
    return True
