"""The settings as ROS parameters."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Any

from rcl_interfaces.msg import (
    FloatingPointRange,
    IntegerRange,
    ParameterDescriptor,
    SetParametersResult,
)
from rclpy.node import Node
from rclpy.parameter import Parameter

from ..pipeline.config import StartConfig, TargetsConfig, parse_box
from ..pipeline.parameter_file import addresses, belongs_to_ros
from ..pipeline.settings import OPTIONS, Settings
from ..trackers.box import checked_box
from ..trackers.catalogue import create_tracker
from ..trackers.config import Option
from ..trackers.image import MAX_SIDE
from .triggers import check_triggers

READ_ONLY = ("autostart", "initial_roi")
"""These act only as the node starts."""


class Parameters:
    """Declares every setting, and passes on a change only if the whole result is valid."""

    def __init__(self, node: Node, on_change: Callable[[Settings], None]) -> None:
        given = _values(node.get_parameters_by_prefix("").values())
        self.settings = _checked(Settings(given))
        self._on_change = on_change
        for name in given:
            node.undeclare_parameter(name)
        node.declare_parameters(
            "",
            [(n, self.settings.values[n], _descriptor(n, option)) for n, option in OPTIONS.items()],
            ignore_override=True,
        )
        node.add_on_set_parameters_callback(self._on_set)

    def _on_set(self, parameters: list[Parameter]) -> SetParametersResult:
        try:
            settings = _checked(self.settings.updated(_values(parameters)))
            self._on_change(settings)
        except ValueError as error:
            self._on_change(self.settings)  # Undoes whatever part of the change had been made.
            return SetParametersResult(successful=False, reason=str(error))
        self.settings = settings
        return SetParametersResult(successful=True)


def warn_of_unused_files(node: Node, arguments: list[str]) -> None:
    """ROS silently passes over a file whose sections are all for other nodes."""
    name = node.get_fully_qualified_name()
    for flag, path in pairwise(arguments):
        with suppress(ValueError):  # ROS has accepted the file, so it is no fault of the user's.
            if flag == "--params-file" and not addresses(path, name):
                node.get_logger().warning(f"{path} is not used: it has no `/**` or {name} section")


def _values(parameters: Iterable[Any]) -> dict[str, Any]:
    return {p.name: p.value for p in parameters if not belongs_to_ros(p.name)}


def _checked(settings: Settings) -> Settings:
    """The settings, if this installation can do what they ask."""
    tracker, starts = settings[TargetsConfig].tracker, settings[StartConfig]
    create_tracker(tracker, **settings.tracker_options(tracker))
    check_triggers(starts)
    if starts.initial_roi:
        try:
            checked_box(parse_box(starts.initial_roi), MAX_SIDE, MAX_SIDE)
        except ValueError as error:
            raise ValueError(f"initial_roi: {error}") from None
    return settings


def _descriptor(name: str, option: Option) -> ParameterDescriptor:
    """Typed dynamically, so that 1 serves for 1.0. The settings check the type."""
    descriptor = ParameterDescriptor(
        description=option.description, dynamic_typing=True, read_only=name in READ_ONLY
    )
    if option.choices:
        descriptor.additional_constraints = f"one of {', '.join(option.choices)}"
    if option.low is not None and option.high is not None:
        kind = type(option.default)
        limits = {"from_value": kind(option.low), "to_value": kind(option.high)}
        if kind is int:
            descriptor.integer_range = [IntegerRange(**limits)]
        else:
            descriptor.floating_point_range = [FloatingPointRange(**limits)]
    return descriptor
