"""Follow the primary target with Nav2's following server, behind its collision monitor.

It takes every argument of tracker.launch.py but `bag`. Read docs/nav2.md first.
"""

from pathlib import Path

from ament_index_python.packages import get_package_share_directory
from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription, OpaqueFunction, Shutdown
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

SHARE = Path(get_package_share_directory("tensor_tracker_ros"))
SERVERS = {
    # The following server avoids nothing, so only the monitor may publish the base's cmd_vel.
    "collision_monitor": ("nav2_collision_monitor", "collision_monitor", []),
    "following_server": ("opennav_following", "opennav_following", [("cmd_vel", "cmd_vel_follow")]),
}


def generate_launch_description() -> LaunchDescription:
    return LaunchDescription(
        [
            DeclareLaunchArgument(
                "params_file",
                default_value=str(SHARE / "config" / "follow.yaml"),
                description="The tracker's parameter file.",
            ),
            DeclareLaunchArgument(
                "nav2_params_file",
                default_value=str(SHARE / "config" / "nav2" / "follow.yaml"),
                description="Parameters of the following server and the collision monitor.",
            ),
            DeclareLaunchArgument(
                "use_sim_time", default_value="false", description="true to follow /clock."
            ),
            OpaqueFunction(function=_nav2),
            IncludeLaunchDescription(
                PythonLaunchDescriptionSource(str(SHARE / "launch" / "tracker.launch.py"))
            ),
        ]
    )


def _nav2(context: LaunchContext) -> list[Node]:
    given = context.launch_configurations
    if given.get("bag"):
        raise ValueError("a robot must not follow a recording: play bags with tracker.launch.py")
    file = Path(given["nav2_params_file"]).expanduser()
    if not file.is_file():  # launch_ros would warn, and drive on Nav2's defaults.
        raise FileNotFoundError(f"nav2_params_file {file} does not exist")
    clock = {"use_sim_time": LaunchConfiguration("use_sim_time")}
    common = {
        "namespace": given.get("namespace") or None,
        "output": "screen",
        "on_exit": Shutdown(),
    }
    servers = [
        Node(
            package=package,
            executable=executable,
            name=name,
            parameters=[file, clock],
            remappings=remappings,
            **common,
        )
        for name, (package, executable, remappings) in SERVERS.items()
    ]
    manager = Node(
        package="nav2_lifecycle_manager",
        executable="lifecycle_manager",
        name="lifecycle_manager_following",
        parameters=[{"autostart": True, "node_names": list(SERVERS)}, clock],
        **common,
    )
    return [*servers, manager]
