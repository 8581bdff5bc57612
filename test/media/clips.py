"""Small recordings of a textured square that drifts over a textured background."""

import cv2
import numpy as np

from tensor_tracker_ros.media.video import VideoWriter

SIZE = (160, 120)
SIDE = 32


def boxes(count):
    steps = np.arange(count)
    return np.array([(30 + min(i % 120, 120 - i % 120), 40, SIDE, SIDE) for i in steps], float)


def frames(count):
    rng = np.random.default_rng(0)
    background = cv2.resize(rng.integers(80, 150, (15, 20, 3), np.uint8), SIZE)
    target = cv2.resize(rng.integers(0, 256, (6, 6, 3), np.uint8), (SIDE, SIDE))
    for x, y, _, _ in boxes(count).astype(int):
        image = background.copy()
        image[y : y + SIDE, x : x + SIDE] = target
        yield image


def write_video(path, count, fps=30):
    path.parent.mkdir(parents=True, exist_ok=True)
    with VideoWriter(path, fps) as video:
        for image in frames(count):
            video.write(image)
    return path


def write_images(folder, count, pattern="{}.png"):
    folder.mkdir(parents=True, exist_ok=True)
    for number, image in enumerate(frames(count), 1):
        cv2.imwrite(str(folder / pattern.format(number)), image)
    return folder


def write_boxes(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savetxt(path, rows, "%g", ",")
    return path
