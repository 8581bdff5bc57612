"""The time and memory of `track`: python -m test.cli.track.measure [TRACKER [FRAMES]]

Time is the CPU time of the whole command over that of a process that only decodes and tracks,
in the median of five pairs of runs.
Memory is the command's peak on FRAMES frames and on a tenth as many.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2

from tensor_tracker_ros.media.scene import Scene
from tensor_tracker_ros.media.video import VideoWriter
from tensor_tracker_ros.trackers.catalogue import DEFAULT_TRACKER

from ...media.bag import bags

BARE = """
import sys, pathlib, cv2
from tensor_tracker_ros import create_tracker
cv2.setNumThreads(1)
path, box = pathlib.Path(sys.argv[1]), [float(value) for value in sys.argv[2].split(",")]

def frames():
    if path.is_file():
        video = cv2.VideoCapture(str(path))
        while (image := video.read()[1]) is not None:
            yield image
        return
    from rosbags.highlevel import AnyReader
    with AnyReader([path]) as bag:
        images = [each for each in bag.connections if each.msgtype.endswith("Image")]
        for connection, _, data in bag.messages(images):
            m = bag.deserialize(data, connection.msgtype)
            raw = hasattr(m, "step")
            yield m.data.reshape(m.height, m.width, 3) if raw else cv2.imdecode(m.data, 1)

tracker, images = create_tracker(sys.argv[3]), frames()
tracker.init(next(images), box)
for image in images:
    tracker.update(image)
"""
LOOP = 100
"""The scene's first frames are played forth and back, in which the target is never hidden."""


def record(folder, kind, count):
    scene = Scene()
    loop = [scene.frame(index) for index in range(LOOP)]
    loop += loop[::-1]
    path = folder / f"{kind}{count}"
    if kind == "video":
        with VideoWriter(path.with_suffix(".mp4")) as video:
            for index in range(count):
                video.write(loop[index % len(loop)])
        return path.with_suffix(".mp4")
    jpegs = [cv2.imencode(".jpg", image)[1].ravel() for image in loop]
    rows = []
    for index in range(count):
        stamp = bags.START + index * 10**9 // 30
        jpeg = "sensor_msgs/CompressedImage", bags.header(stamp), "jpeg", jpegs[index % len(loop)]
        image = bags.image(loop[index % len(loop)], stamp) if kind == "raw" else bags.make(*jpeg)
        rows.append(("/image", stamp, image))
    return bags.write(path, rows, "MCAP" if kind == "raw" else "SQLITE3")


def cost(*arguments):
    """CPU seconds and peak megabytes of a Python process."""
    # A child's peak counts its parent's at the fork, so a small process stands between.
    command = [sys.executable, "-c", USAGE, sys.executable, *map(str, arguments)]
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return tuple(map(float, subprocess.check_output(command, env=env).split()))


USAGE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)
"""


def main(tracker=DEFAULT_TRACKER, frames=3000):
    count = int(frames)
    box = ",".join(f"{value:g}" for value in Scene().box(0))
    print("Source  Bare s  Command s  Ratio  Short MB  Long MB")
    for kind in ("video", "jpeg", "raw"):
        with tempfile.TemporaryDirectory() as folder:
            short, long = (record(Path(folder), kind, n) for n in (count // 10, count))
            track = "-m", "tensor_tracker_ros.cli", "track", "--roi", box, "--tracker", tracker
            *_, (_, little) = (cost(*track, short) for _ in range(2))  # The first may compile.
            pairs = [(cost("-c", BARE, long, box, tracker), cost(*track, long)) for _ in range(5)]
        (bare, _), (whole, much) = sorted(pairs, key=lambda pair: pair[1][0] / pair[0][0])[2]
        print(f"{kind:6}{bare:8.2f}{whole:11.2f}{whole / bare:7.2f}{little:10.0f}{much:9.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
