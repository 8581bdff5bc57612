"""The tracker node, on a live camera or on a bag. List the arguments with --show-args."""

from pathlib import Path
from typing import Any

from launch import LaunchDescription
from launch.actions import Shutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from tensor_tracker_ros.ros.launching import with_optional_arguments
from tensor_tracker_ros.ros.loopback import loopback_variables

ARGUMENTS = {
    "image": "The image topic. By default `image`, or a bag's only image topic.",
    "camera_info": "The CameraInfo topic. By default the one beside the image topic.",
    "depth": "The aligned depth topic, read if range_source is depth.",
    "image_transport": "raw or compressed. By default the parameter file's, or what the bag holds.",
    "tracker": "The tracker's name. By default the parameter file's.",
    "params_file": "A parameter file. The other arguments override it.",
    "namespace": "The node's namespace.",
    "roi": "A box, as x,y,width,height, on which to start in the first frame.",
    "pose_topic": "Another name for ~/target_pose, such as goal_update.",
    "bag": "A bag to play on this machine only. The launch ends with it.",
    "rate": "The bag's speed, as a multiple of real time. By default 1.",
    "loop": "true to play the bag over and over.",
    "use_sim_time": "true to follow /clock. By default true with a bag, which then publishes it.",
}
PARAMETERS = {"tracker": "tracker", "image_transport": "image_transport", "roi": "initial_roi"}


def generate_launch_description() -> LaunchDescription:
    return with_optional_arguments(ARGUMENTS, _actions)


def _actions(given: dict[str, str]) -> list[Node]:
    """An argument that was not given leaves the parameter file's value alone."""
    values: dict[str, Any] = {PARAMETERS[name]: given[name] for name in PARAMETERS if name in given}
    if "use_sim_time" in given:
        values["use_sim_time"] = _is_true("use_sim_time", given)
    if "bag" in given:
        return _replay(given, values)
    image = given.get("image", "image")
    if image.endswith("/compressed"):
        image = image.removesuffix("/compressed")
        values.setdefault("image_transport", "compressed")
    camera, slash, _ = image.rpartition("/")
    topics = {
        "image": image,
        "camera_info": given.get("camera_info", f"{camera}{slash}camera_info"),
        "depth": given.get("depth", "depth"),
    }
    return [_tracker(given, values, topics)]


def _replay(given: dict[str, str], values: dict[str, Any]) -> list[Node]:
    """The node and a player. The topic arguments then name topics inside the bag."""
    # Imported here, because a robot that plays no bags needs no rosbags.
    from tensor_tracker_ros.media.bag import Bag, camera_topics

    path = Path(given["bag"]).expanduser().absolute()
    with Bag(path) as bag:
        image = camera_topics(bag, given.get("image", ""), depth=given.get("depth", "")).image
        compressed = bag.topics[image].type.endswith("CompressedImage")
    values = {"use_sim_time": True, "frame_mode": "every", **values}
    values["image_transport"] = "compressed" if compressed else "raw"
    options = [str(path), f"--image={image}"]
    for name in ("camera_info", "depth", "rate"):
        if name in given:
            options.append(f"--{name.replace('_', '-')}={given[name]}")
    options += ["--loop"] * _is_true("loop", given) + ["--clock"] * values["use_sim_time"]
    player = Node(
        package="tensor_tracker_ros",
        executable="play_bag",
        namespace=given.get("namespace"),
        arguments=options,
        remappings=[("tracks", "tensor_tracker/tracks")],
        output="screen",
        on_exit=Shutdown(),
    )
    return [
        _tracker(given, values, {}, additional_env=loopback_variables(), on_exit=Shutdown()),
        player,
    ]


def _tracker(
    given: dict[str, str], values: dict[str, Any], topics: dict[str, str], **settings: Any
) -> Node:
    files = [Path(given["params_file"]).expanduser()] if "params_file" in given else []
    if files and not files[0].is_file():  # launch_ros would warn, and run on the defaults.
        raise FileNotFoundError(f"params_file {files[0]} does not exist")
    if "pose_topic" in given:
        topics = {**topics, "~/target_pose": given["pose_topic"]}
    typed = {name: ParameterValue(value, value_type=type(value)) for name, value in values.items()}
    return Node(
        package="tensor_tracker_ros",
        executable="tracker_node",
        name="tensor_tracker",
        namespace=given.get("namespace"),
        parameters=[*files, typed] if typed else files,
        remappings=list(topics.items()),
        output="screen",
        **settings,
    )


def _is_true(name: str, given: dict[str, str]) -> bool:
    text = given.get(name, "false").lower()
    if text not in ("true", "false", "1", "0"):
        raise ValueError(f"{name} must be true or false, not {given[name]!r}")
    return text in ("true", "1")
