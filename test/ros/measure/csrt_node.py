"""The peer for latency: the least rclpy node that runs OpenCV's CSRT.

Usage: python -m test.ros.measure.csrt_node X,Y,WIDTH,HEIGHT
"""

import sys
from contextlib import suppress

import cv2
import numpy as np
import rclpy
from sensor_msgs.msg import Image

from tensor_tracker_interfaces.msg import Track, TrackArray


def main():
    cv2.setNumThreads(1)
    rclpy.init()
    node = rclpy.create_node("tensor_tracker")
    publisher = node.create_publisher(TrackArray, "~/tracks", 10)
    tracker, first = cv2.TrackerCSRT_create(), [tuple(map(int, sys.argv[1].split(",")))]

    def on_image(message):
        image = np.frombuffer(message.data, np.uint8).reshape(message.height, message.width, 3)
        if first:
            tracker.init(image, first.pop())
        found, box = tracker.update(image)
        track = Track(status=Track.TRACKING if found else Track.LOST)
        track.x, track.y, track.width, track.height = map(float, box)
        publisher.publish(TrackArray(header=message.header, tracks=[track]))

    node.create_subscription(Image, "image", on_image, 1)
    node.get_logger().info("ready: CSRT")
    with suppress(KeyboardInterrupt):
        rclpy.spin(node)


if __name__ == "__main__":
    main()
