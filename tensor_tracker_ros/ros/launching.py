"""What the launch files share."""

from collections.abc import Callable, Mapping
from typing import Any

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction


def with_optional_arguments(
    descriptions: Mapping[str, str], actions: Callable[[dict[str, str]], list[Any]]
) -> LaunchDescription:
    """Declares the arguments, and passes `actions` only those that the user has given."""

    def with_given(context: LaunchContext) -> list[Any]:
        values = context.launch_configurations
        return actions({name: values[name] for name in descriptions if values[name]})

    declarations = [
        DeclareLaunchArgument(name, default_value="", description=description)
        for name, description in descriptions.items()
    ]
    return LaunchDescription([*declarations, OpaqueFunction(function=with_given)])
