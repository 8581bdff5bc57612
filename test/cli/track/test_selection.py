"""A real window on a virtual display, and a real pointer."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from tensor_tracker_ros.cli.track.selection import TITLE

pytest.importorskip("tkinter")
pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif(
        not all(map(shutil.which, ("Xvfb", "xdotool"))), reason="needs Xvfb and xdotool"
    ),
]


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1000x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}"}
        server.terminate()


def draw(display, folder, drags, keys):
    """The exit code and output of `track` on an image that is shown at half its size."""
    noise = np.random.default_rng(0).integers(0, 256, (50, 85, 3), np.uint8)
    cv2.imwrite(str(folder / "1.jpg"), cv2.resize(noise, (1700, 1000)))
    command = [sys.executable, "-m", "tensor_tracker_ros.cli", "track", folder, "--tracker=kcf"]
    with subprocess.Popen(
        command, env=display, cwd=Path(__file__).parents[3], stdout=subprocess.PIPE, text=True
    ) as process:
        steps = f"search --sync --onlyvisible --name {TITLE} sleep 1"
        for left, top, right, bottom in drags:
            steps += f" mousemove --window %1 {left} {top} mousedown 1"
            steps += f" mousemove --window %1 {right} {bottom} mouseup 1"
        try:
            for script in (steps, f"key {keys}"):
                subprocess.run(["xdotool", *script.split()], env=display, check=True, timeout=60)
            return process.wait(120), process.stdout.read().splitlines()
        finally:
            process.kill()


def test_drawn_boxes_become_targets_in_the_pixels_of_the_image(display, tmp_path):
    drags = [(100, 50, 160, 90), (9, 9, 9, 9), (400, 300, 350, 200), (600, 20, 700, 80)]
    code, (_, *rows) = draw(display, tmp_path, drags, "BackSpace Return")
    assert code == 0
    assert [row.split(",")[3:8] for row in rows] == [
        ["target", "200.0", "100.0", "120.0", "80.0"],
        ["target2", "700.0", "400.0", "100.0", "200.0"],
    ]


def test_escape_cancels(display, tmp_path):
    assert draw(display, tmp_path, [(100, 50, 160, 90)], "Escape") == (1, [])
