"""The ROS 2 node: the only part that uses rclpy."""
