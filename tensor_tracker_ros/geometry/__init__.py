"""From a box in pixels to a bearing, a position and a velocity. Nothing here needs ROS."""

from .config import GeometryConfig
from .location import CameraPose, Location, RangeSource
from .locator import Locator

__all__ = ["CameraPose", "GeometryConfig", "Location", "Locator", "RangeSource"]
