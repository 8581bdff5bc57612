"""Trackers: arrays in, results out. Nothing here touches ROS or the rest of the package."""
