"""The tests' own end of a private ROS domain."""

import fcntl
import os
import tempfile
import time
from pathlib import Path

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

DEADLINE = 30.0
DOMAINS = range(215, 233)


class Ros:
    """A probe node on loopback, in a domain that no other test run on this machine has."""

    def __init__(self):
        self._lock, domain = _claim_domain()
        os.environ.update(ROS_AUTOMATIC_DISCOVERY_RANGE="LOCALHOST", ROS_DOMAIN_ID=str(domain))
        os.environ.pop("ROS_STATIC_PEERS", None)
        if os.environ.get("ROS_DISTRO") == "humble":
            os.environ["ROS_LOCALHOST_ONLY"] = "1"
        self.env = {**os.environ, "ROS_PYTHON_CHECK_FIELDS": "1"}
        """The environment for any process that is to join the domain."""
        self.context = rclpy.Context()
        rclpy.init(args=[], context=self.context, signal_handler_options=SignalHandlerOptions.NO)
        self.node = rclpy.create_node("probe", context=self.context, start_parameter_services=False)
        self.executor = SingleThreadedExecutor(context=self.context)
        self.executor.add_node(self.node)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.executor.shutdown()
        self.node.destroy_node()
        self.context.shutdown()
        self._lock.close()

    def wait(self, condition, what="a condition", deadline=DEADLINE):
        """Receive messages until `condition()` is true, and return its value."""
        end = time.monotonic() + deadline
        while not (value := condition()):
            assert time.monotonic() < end, f"waited {deadline:g} s in vain for {what}"
            self.executor.spin_once(0.01)
        return value

    def spin(self, seconds):
        """Receive messages for a while. Prefer `wait`."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.executor.spin_once(min(left, 0.01))


def _claim_domain():
    for domain in DOMAINS:
        lock = Path(tempfile.gettempdir(), f"tensor-tracker-{os.getuid()}-{domain}.lock").open("w")  # noqa: SIM115
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return lock, domain
        except BlockingIOError:
            lock.close()
    raise RuntimeError("every ROS domain for tests is in use")
