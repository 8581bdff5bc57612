"""The node and the demo's clip, on this machine only, in the namespace /demo."""

from pathlib import Path

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from tensor_tracker_ros.ros.loopback import loopback_variables

ARGUMENTS = {
    "video": "A video file. By default a generated scene.",
    "roi": "The target's box in the video's first frame, as x,y,width,height.",
    "tracker": "The tracker's name.",
    "output": "The annotated video to save. By default demo.mp4.",
}


def generate_launch_description() -> LaunchDescription:
    declarations = [
        DeclareLaunchArgument(name, default_value="", description=description)
        for name, description in ARGUMENTS.items()
    ]
    return LaunchDescription([*declarations, OpaqueFunction(function=_actions)])


def _actions(context: LaunchContext) -> list[Node]:
    given = {name: value for name in ARGUMENTS if (value := context.launch_configurations[name])}
    for name in given.keys() & {"video", "output"}:
        given[name] = str(Path(given[name]).expanduser().absolute())
    options = [value if name == "video" else f"--{name}={value}" for name, value in given.items()]
    programs = {
        # The demo waits for each frame's tracks, so a slow machine is not a stalled camera.
        "tracker_node": {"parameters": [{"frame_timeout": 30.0}]},
        "demo": {"arguments": [*options, "--no-node"]},
    }
    return [
        Node(
            package="tensor_tracker_ros",
            executable=executable,
            namespace="demo",
            additional_env=loopback_variables(),
            output="screen",
            on_exit=Shutdown(),
            **settings,
        )
        for executable, settings in programs.items()
    ]
