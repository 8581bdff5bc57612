"""ROS 1 and ROS 2 bags, read without ROS."""

from .reader import Bag, deserialize, is_bag
from .records import Message, Topic

__all__ = ["Bag", "Message", "Topic", "deserialize", "is_bag"]
