"""The package, for both colcon and pip."""

from pathlib import Path
from xml.etree import ElementTree

from setuptools import find_packages, setup

NAME = "tensor_tracker_ros"
MANIFEST = ElementTree.parse("package.xml").getroot()


def files(folder: str, pattern: str) -> list[str]:
    return sorted(map(str, Path(folder).glob(pattern)))


setup(
    name=NAME,
    version=MANIFEST.findtext("version"),
    description=MANIFEST.findtext("description"),
    license=MANIFEST.findtext("license"),
    packages=find_packages(include=[NAME, f"{NAME}.*"]),
    package_data={f"{NAME}.pipeline": ["msg/*.msg"]},
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{NAME}"]),
        (f"share/{NAME}", ["package.xml"]),
        (f"share/{NAME}/environment", ["resource/path.dsv"]),
        (f"share/{NAME}/launch", files("launch", "*.launch.py")),
        (f"share/{NAME}/config", files("config", "*.*")),
        (f"share/{NAME}/config/nav2", files("config/nav2", "*.yaml")),
    ],
    install_requires=[
        "matplotlib",
        "numba>=0.56,!=0.58.0",
        "numpy>=1.21",
        "opencv-contrib-python-headless>=4.5",
        "PyYAML",
        "rosbags>=0.11.9",
        "scipy",
        "threadpoolctl",
        "tqdm",
    ],
    entry_points={
        "console_scripts": [
            f"tracker_node = {NAME}.ros.main:main",
            f"tensor-tracker = {NAME}.cli.main:main",
            f"play_bag = {NAME}.ros.main:play_bag",
            f"demo = {NAME}.ros.main:demo",
        ]
    },
    zip_safe=False,
)
