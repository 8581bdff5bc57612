"""The environment that keeps a replay on this machine."""

import os
from pathlib import Path

from ament_index_python.packages import get_package_share_directory


def loopback_variables() -> dict[str, str]:
    """Variables that turn off every way of finding another host, and let large images through."""
    share = Path(get_package_share_directory("tensor_tracker_ros"))
    profile = str(share / "config" / "fastdds_large_images.xml")
    distro = os.environ.get("ROS_DISTRO") or os.environ.get("TENSOR_TRACKER_DISTRO", "jazzy")
    # Later distributions warn about the older names.
    library = "FASTRTPS" if distro in ("humble", "jazzy") else "FASTDDS"
    return {
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_LOCALHOST_ONLY": "1" if distro == "humble" else "",
        "ROS_STATIC_PEERS": "",
        "ROS_DISCOVERY_SERVER": "",
        "CYCLONEDDS_URI": "",
        f"{library}_DEFAULT_PROFILES_FILE": profile,
    }
