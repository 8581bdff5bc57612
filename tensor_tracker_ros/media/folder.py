"""Folders of images."""

import re
from pathlib import Path

import cv2
import numpy as np

from ..trackers.image import Array

IMAGE_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".pgm", ".ppm"}


def natural_order(name: str) -> tuple[list[str | int], str]:
    """A sort key under which frame2 comes before frame10."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def image_files(folder: Path) -> list[Path]:
    """The images in a folder in natural order, less hidden files such as macOS's ._ ones."""
    files = (each for each in folder.iterdir() if not each.name.startswith("."))
    images = (each for each in files if each.suffix.lower() in IMAGE_SUFFIXES)
    return sorted(images, key=lambda each: natural_order(each.name))


def read_image(path: Path) -> Array:
    """An image as BGR. Raises ValueError if the file is not one."""
    data = np.fromfile(path, np.uint8)
    image = cv2.imdecode(data, cv2.IMREAD_COLOR) if data.size else None
    if image is None:
        raise ValueError(f"cannot read {path} as an image")
    return image
