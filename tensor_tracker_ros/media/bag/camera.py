"""The topics of a bag that belong to one camera."""

from typing import NamedTuple

from .reader import Bag

TF_TYPE = "tf2_msgs/msg/TFMessage"


class CameraTopics(NamedTuple):
    """Names as the bag spells them, or None for a topic that it lacks."""

    image: str
    camera_info: str | None
    depth: str | None
    tf: str | None
    tf_static: str | None


def camera_topics(
    bag: Bag, image: str = "", camera_info: str = "", depth: str = ""
) -> CameraTopics:
    """The named topics, or ValueError. The others are the only image topic and those beside it."""

    def find(named: str, usual: str, kind: str) -> str | None:
        found = bag.topic_named(named or usual)
        if found and bag.topics[found].type == kind:
            return found
        if named:
            raise ValueError(f"{bag.path} has no {kind} on {named}")
        return None

    depth_topic = find(depth, "", "sensor_msgs/msg/Image")
    source = bag.image_topic(image, besides=depth_topic)
    camera = source.removesuffix("/compressed").rpartition("/")[0]
    return CameraTopics(
        source,
        find(camera_info, f"{camera}/camera_info", "sensor_msgs/msg/CameraInfo"),
        depth_topic,
        find("", "/tf", TF_TYPE),
        find("", "/tf_static", TF_TYPE),
    )
