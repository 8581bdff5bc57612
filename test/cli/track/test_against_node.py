"""The bag that `track` writes, beside what the real node publishes for the same input."""

import numpy as np

from tensor_tracker_ros.media.bag import Bag

from ...media.bag import bags
from ...ros import harness


def test_the_bag_holds_the_messages_that_the_node_publishes(command, tmp_path):
    from rclpy.serialization import deserialize_message
    from sensor_msgs.msg import CameraInfo, Image

    rows = bags.camera_rows(20)
    for _, _, image in rows[10:14]:
        image.data = np.zeros_like(image.data)
    source = bags.write(tmp_path / "a", [("/camera/camera_info", 1, bags.camera_info(1)), *rows])
    parameters = {"initial_roi": "30,40,32,32", "range_source": "height", "target_height": 0.5}
    settings = (f"--set={name}={value}" for name, value in parameters.items())
    assert command("track", source, *settings, "-o", tmp_path / "b")[0] == 0
    with Bag(tmp_path / "b") as bag:
        written = [
            deserialize_message(m.data, harness.TrackArray) for m in bag.messages(bag.topics)
        ]

    patient = parameters | {"frame_timeout": 100.0}
    with Bag(source) as bag, harness.Ros() as ros, harness.NodeProcess(ros, patient) as node:
        info, *images = bag.messages(bag.topics)
        node.connect().publisher(CameraInfo, "camera_info").publish(info.data)
        node.set()
        published = [
            node.step(deserialize_message(image.data, Image), stamp)
            for image, stamp in zip(images, bags.stamps(20), strict=True)
        ]
    assert written[5].tracks[0].range_source
    assert written == published
