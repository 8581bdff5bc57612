"""The node and the demo's clip, on this machine only, in the namespace /demo."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import Shutdown
from launch_ros.actions import Node

from tensor_tracker_ros.ros.launching import with_optional_arguments
from tensor_tracker_ros.ros.loopback import loopback_variables

ARGUMENTS = {
    "video": "A video file. By default a generated scene.",
    "roi": "The target's box in the video's first frame, as x,y,width,height.",
    "tracker": "The tracker's name.",
    "output": "The annotated video to save. By default demo.mp4.",
}


def generate_launch_description() -> LaunchDescription:
    return with_optional_arguments(ARGUMENTS, _actions)


def _actions(given: dict[str, str]) -> list[Node]:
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
