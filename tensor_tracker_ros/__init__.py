"""Single-object visual tracking on a CPU. Importing this package imports no ROS."""

from .trackers.box import Box
from .trackers.catalogue import create_tracker
from .trackers.result import Result, Status
from .trackers.tracker import Tracker

__all__ = ["Box", "Result", "Status", "Tracker", "create_tracker"]
