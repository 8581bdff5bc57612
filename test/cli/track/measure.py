"""Prints the CPU time of `track` over that of bare.py, start-up included, as Markdown tables."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import cv2

from tensor_tracker_ros import Box
from tensor_tracker_ros.media import scene
from tensor_tracker_ros.media.video import VideoWriter
from tensor_tracker_ros.pipeline.threads import limit_threads
from tensor_tracker_ros.trackers.catalogue import DEFAULT_TRACKER, TRACKERS, warm_up

from ...media.bag import bags
from . import bare

VIDEOS = {(320, 240): 4000, (1920, 1080): 500}
"""The size of each video, and its frames."""
SHORT = 10
"""Frames in a short run, which is nearly all start-up."""
LONG = 1.5
"""About how many seconds of decoding and tracking a long run holds, if the video lasts."""
SOURCES = {"video": "MP4 video", "jpeg": "JPEG in SQLite", "raw": "Raw in MCAP"}
SOURCE_SIZE, SOURCE_FRAMES = (640, 480), 1000

# A child's peak memory counts its parent's at the fork, so a small process stands between.
USAGE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)
"""


class Recording(NamedTuple):
    path: Path
    box: Box
    frames: int


@cache
def loop(size):
    """The demo's first frames, in which the target is never hidden, forth and back."""
    frames = [cv2.resize(image, size) for image in map(scene.Scene().frame, range(50))]
    return frames + frames[::-1]


def record(folder, kind, size, count):
    path, frames = folder / f"{kind}-{size[0]}-{count}", loop(size)
    box = scene.Scene.box(0).scaled(size[0] / scene.WIDTH, size[1] / scene.HEIGHT)
    if kind == "video":
        with VideoWriter(path.with_suffix(".mp4")) as video:
            for index in range(count):
                video.write(frames[index % len(frames)])
        return Recording(path.with_suffix(".mp4"), box, count)
    jpegs = [cv2.imencode(".jpg", image)[1].ravel() for image in frames]
    rows = []
    for index in range(count):
        stamp, place = bags.START + index * 10**9 // 30, index % len(frames)
        jpeg = "sensor_msgs/CompressedImage", bags.header(stamp), "jpeg", jpegs[place]
        image = bags.image(frames[place], stamp) if kind == "raw" else bags.make(*jpeg)
        rows.append(("/image", stamp, image))
    return Recording(bags.write(path, rows, "MCAP" if kind == "raw" else "SQLITE3"), box, count)


def compare(recording, tracker, frames):
    """The command's CPU time over the bare loop's, and its peak megabytes.

    The two take turns on one core, so that whatever else the machine does slows both alike.
    """
    path, box = recording.path, ",".join(map(str, recording.box))
    options = "--roi", box, "--tracker", tracker, "--set", f"nanotrack.weights={bare.WEIGHTS}"
    programs = (
        (bare.__name__, path, box, tracker, frames),
        ("tensor_tracker_ros.cli", "track", path, "--frames", frames, *options),
    )
    measured = sys.executable, "-c", USAGE, sys.executable, "-m"
    running = [
        subprocess.Popen([*measured, *map(str, each)], stdout=subprocess.PIPE) for each in programs
    ]
    (least, _), (whole, megabytes) = (map(float, each.communicate()[0].split()) for each in running)
    return whole / least, megabytes


def long_run(recording, tracker):
    """The frames in a long run, going by the pace of a few."""
    results = bare.results(recording.path, recording.box, tracker)
    next(results)
    began = time.process_time()
    count = len(list(islice(results, SHORT)))
    return min(round(LONG * count / (time.process_time() - began)), recording.frames)


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def by_tracker(folder, trackers):
    videos = [record(folder, "video", size, count) for size, count in VIDEOS.items()]
    print_heading("Tracker", *(f"{w}x{h}, {run}" for w, h in VIDEOS for run in ("short", "long")))
    for name in trackers:
        warm_up(name, **bare.options(name))
        runs = ((video, count) for video in videos for count in (SHORT, long_run(video, name)))
        print_row(f"`{name}`", *(f"{compare(video, name, n)[0]:.2f} ({n})" for video, n in runs))


def by_source(folder):
    counts = SOURCE_FRAMES // 10, SOURCE_FRAMES
    print_heading("Source", *(f"{what}, {n} frames" for what in ("Time", "Memory") for n in counts))
    warm_up(DEFAULT_TRACKER)
    for kind, title in SOURCES.items():
        costs = [compare(record(folder, kind, SOURCE_SIZE, n), DEFAULT_TRACKER, n) for n in counts]
        ratios, peaks = zip(*costs, strict=True)
        print_row(title, *(f"{each:.2f}" for each in ratios), *(f"{mb:.0f} MB" for mb in peaks))


def main():
    parser = argparse.ArgumentParser(f"python -m {__package__}.measure", description=__doc__)
    usable = [name for name in TRACKERS if bare.WEIGHTS or name != "nanotrack"]
    parser.add_argument("trackers", nargs="*", default=usable, help="default: all")
    trackers = parser.parse_args().trackers
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    limit_threads(1)
    getattr(cv2.utils, "logging", cv2).setLogLevel(2)  # NanoTrack's warnings would tear the table.
    with tempfile.TemporaryDirectory() as folder:
        by_tracker(Path(folder), trackers)
        by_source(Path(folder))


if __name__ == "__main__":
    main()
