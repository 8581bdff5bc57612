"""Folders of images, and how to tell them from bags."""

import re
from pathlib import Path

import cv2
import numpy as np

from ..trackers.image import Array
from .contrast import SteadyContrast

IMAGE_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".pgm", ".ppm"}
BAG_FILE = re.compile(r"[^.].*\.(mcap|db3|bag|bag\.active)(\.zstd)?", re.IGNORECASE)


def holds_bag(path: Path) -> bool:
    """Whether a path is named like a bag file, or is a folder with any."""
    names = (each.name for each in path.iterdir()) if path.is_dir() else [path.name]
    return any(map(BAG_FILE.fullmatch, names))


def natural_order(name: str) -> tuple[list[str | int], str]:
    """A sort key under which frame2 comes before frame10."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def image_files(folder: Path) -> list[Path]:
    """The images in a folder in natural order, less hidden files such as macOS's ._ ones."""
    files = (each for each in folder.iterdir() if not each.name.startswith("."))
    images = (each for each in files if each.suffix.lower() in IMAGE_SUFFIXES)
    return sorted(images, key=lambda each: natural_order(each.name))


def read_image(path: Path, contrast: SteadyContrast) -> Array:
    """An image as uint8 grey or BGR. Raises ValueError if the file is not one."""
    data = np.fromfile(path, np.uint8)
    try:
        image = cv2.imdecode(data, cv2.IMREAD_ANYCOLOR | cv2.IMREAD_ANYDEPTH)
    except cv2.error:  # It is empty, or past OpenCV's limit on size.
        image = None
    if image is None:
        raise ValueError(f"cannot read {path} as an image")
    return contrast.to_8_bits(image) if image.dtype == np.uint16 else image
