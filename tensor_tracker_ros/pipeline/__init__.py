"""The one path from frames to tracks, shared by the node and `tensor-tracker track`. No ROS."""
