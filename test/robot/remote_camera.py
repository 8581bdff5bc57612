"""A camera for another host. It prints the status of each track that it hears."""

import rclpy
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Image

from tensor_tracker_interfaces.msg import TrackArray

from ..ros.harness import image_message
from . import world
from .programs import WALK
from .rig import STILL


def main(reliable):
    rclpy.init()
    node = rclpy.create_node("camera")
    images = node.create_publisher(Image, "image", 5 if reliable else qos_profile_sensor_data)
    picture = world.render(STILL, WALK[0])[0]
    node.create_timer(
        1 / 15, lambda: images.publish(image_message(picture, node.get_clock().now().nanoseconds))
    )

    def hear(array):
        for track in array.tracks:
            print(f"status {track.status} at {array.header.stamp.sec}")

    node.create_subscription(TrackArray, "tensor_tracker/tracks", hear, 10)
    rclpy.spin(node)
