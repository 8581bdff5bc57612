"""Bags written by rosbags, from rows of (topic, time recorded, message)."""

from functools import cache

import cv2
import numpy as np
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_typestore

from tensor_tracker_ros.media.bag.reader import standard_types

from .. import clips

START, PERIOD, DELAY = 1_700_000_000_123_456_789, 100_000_000, 5_000_000
FOCAL = 100.0


def make(kind, *values, **fields):
    return standard_types().types[kind.replace("/", "/msg/")](*values, **fields)


def header(stamp, frame_id="camera"):
    return make("std_msgs/Header", make("builtin_interfaces/Time", *divmod(stamp, 10**9)), frame_id)


def image(pixels, stamp, encoding="bgr8"):
    data = pixels.view(np.uint8).ravel()
    return make(
        "sensor_msgs/Image", header(stamp), *pixels.shape[:2], encoding, 0, pixels[0].nbytes, data
    )


def png(pixels, stamp):
    data = cv2.imencode(".png", pixels)[1].ravel()
    return make("sensor_msgs/CompressedImage", header(stamp), "png", data)


def camera_info(stamp):
    k = np.array([[FOCAL, 0, 79.5], [0, FOCAL, 59.5], [0, 0, 1]])
    matrices = (each.ravel() for each in (np.zeros(5), k, np.eye(3), np.c_[k, np.zeros(3)]))
    roi = make("sensor_msgs/RegionOfInterest", 0, 0, 0, 0, False)
    return make(
        "sensor_msgs/CameraInfo", header(stamp), 120, 160, "plumb_bob", *matrices, 0, 0, roi
    )


def tf(parent, child, stamp, shift=(0, 0, 0), turn=(0, 0, 0, 1)):
    parts = make("geometry_msgs/Vector3", *shift), make("geometry_msgs/Quaternion", *turn)
    pose = make("geometry_msgs/Transform", *parts)
    stamped = make("geometry_msgs/TransformStamped", header(stamp, parent), child, pose)
    return make("tf2_msgs/TFMessage", [stamped])


def stamps(count):
    return [START + index * PERIOD for index in range(count)]


def camera_rows(count, topic="/camera/image_raw", message=image):
    pairs = zip(stamps(count), clips.frames(count), strict=True)
    return [(topic, stamp + DELAY, message(pixels, stamp)) for stamp, pixels in pairs]


def write(path, rows, storage="MCAP", compression=None):
    """A ROS 2 bag's folder."""
    writer = rosbag2.Writer(path, version=8, storage_plugin=rosbag2.StoragePlugin[storage])
    if compression:
        writer.set_compression(rosbag2.CompressionMode[compression], rosbag2.CompressionFormat.ZSTD)
    return _fill(writer, rows, standard_types())


def write_ros1(path, rows, compression=None):
    writer = rosbag1.Writer(path)
    if compression:
        writer.set_compression(rosbag1.Writer.CompressionFormat[compression])
    return _fill(writer, rows, _ros1_types())


@cache
def _ros1_types():
    return get_typestore(Stores.ROS1_NOETIC)


def _fill(writer, rows, types):
    connections = {}
    with writer:
        for topic, time, message in sorted(rows, key=lambda row: row[1]):
            kind = message.__msgtype__
            if topic not in connections:
                connections[topic] = writer.add_connection(topic, kind, typestore=types)
            data = standard_types().serialize_cdr(message, kind)
            if isinstance(writer, rosbag1.Writer):
                data = standard_types().cdr_to_ros1(data, kind)
            writer.write(connections[topic], time, data)
    return writer.path
