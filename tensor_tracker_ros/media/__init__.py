"""Images, videos, folders, bags and box files, in and out. Nothing here needs rclpy."""
