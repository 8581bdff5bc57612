"""The least that a program must do to track: bare.py SOURCE X,Y,W,H TRACKER FRAMES"""

import os
import sys
from itertools import islice
from pathlib import Path

import cv2

from tensor_tracker_ros import create_tracker

WEIGHTS = os.environ.get("TENSOR_TRACKER_NANOTRACK", "")


def frames(path):
    if path.is_file():
        video = cv2.VideoCapture(str(path))
        while (image := video.read()[1]) is not None:
            yield image
        return
    from rosbags.highlevel import AnyReader

    with AnyReader([path]) as bag:
        for connection, _, data in bag.messages():
            m = bag.deserialize(data, connection.msgtype)
            raw = hasattr(m, "step")
            yield m.data.reshape(m.height, m.width, 3) if raw else cv2.imdecode(m.data, 1)


def options(name):
    return {"weights": WEIGHTS} if name == "nanotrack" else {}


def results(path, box, name):
    tracker, images = create_tracker(name, **options(name)), frames(path)
    yield tracker.init(next(images), box)
    yield from map(tracker.update, images)


if __name__ == "__main__":
    source, box, name, count = sys.argv[1:]
    cv2.setNumThreads(1)
    for _ in islice(results(Path(source), map(float, box.split(",")), name), int(count)):
        pass
