"""ROS 1 and ROS 2 bags, read without ROS."""

from .camera import CameraTopics, camera_topics
from .reader import Bag, deserialize, nanoseconds
from .records import Message, Topic

__all__ = ["Bag", "CameraTopics", "Message", "Topic", "camera_topics", "deserialize", "nanoseconds"]
