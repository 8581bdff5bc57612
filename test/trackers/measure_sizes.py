"""Prints the median time a frame, in ms on one thread, by size of frame and of target."""

import argparse
import time

import cv2
import numpy as np

from tensor_tracker_ros import Box
from tensor_tracker_ros.evaluation.entrant import parse_entrants
from tensor_tracker_ros.pipeline.threads import limit_threads

FRAMES = (320, 240), (640, 480), (1920, 1080), (3840, 2160)
TARGETS = 12, 50, 200, 800
STEPS = 200


def timed(entrant, width, height, side):
    """The cell for a textured square that circles, starred if the tracker did not stay on it."""
    if side > height:
        return ""
    radius, grain = side // 4, side // 4
    size = width + 2 * radius, height + 2 * radius
    blobs = np.random.default_rng(0).integers(0, 256, (size[1] // grain, size[0] // grain, 3))
    scene = cv2.resize(blobs.astype(np.uint8), size, interpolation=cv2.INTER_CUBIC)
    tracker, seconds = entrant.create(seed=0), []
    for step in range(STEPS):
        x, y = (round(radius * turn(step / 5)) for turn in (np.cos, np.sin))
        image = scene[radius + y :, radius + x :][:height, :width]
        truth = Box.around(width / 2 - x, height / 2 - y, side, side)
        began = time.thread_time()
        result = tracker.update(image) if step else tracker.init(image, truth)
        seconds.append(time.thread_time() - began)
    return f"{1000 * np.median(seconds):.2f}" + "*" * (result.box.iou(truth) <= 0.5)


def main():
    parser = argparse.ArgumentParser(prog="scripts/measure-sizes", description=__doc__)
    parser.add_argument("trackers", help="as for tensor-tracker bench --trackers")
    limit_threads(1)
    for entrant in parse_entrants(parser.parse_args().trackers):
        print(f"\n| {entrant.label} |", *(f"{side} px |" for side in TARGETS))
        print("|---" * (len(TARGETS) + 1) + "|")
        for width, height in FRAMES:
            cells = (f"{timed(entrant, width, height, side)} |" for side in TARGETS)
            print(f"| {width}x{height} |", *cells)


if __name__ == "__main__":
    main()
