"""The program behind scripts/demo."""

import itertools
import re
import sys

import pytest

from tensor_tracker_ros import Box, Status
from tensor_tracker_ros.media.drawing import COLOURS
from tensor_tracker_ros.media.scene import Scene
from tensor_tracker_ros.media.video import VideoReader, VideoWriter

from ..ros.harness import START_DEADLINE
from .programs import running

DEMO = (sys.executable, "-m", "tensor_tracker_ros.ros.demo")


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    path = tmp_path_factory.mktemp("clips") / "my clip.mp4"
    with VideoWriter(path) as video:
        for image in itertools.islice(Scene(), 31):
            video.write(image)
    return path


def printed_box(output, frame):
    return Box(*map(float, re.search(rf" {frame} +TRACKING +\S+ +(\S+)", output)[1].split(",")))


def test_a_users_video_is_tracked_printed_and_saved(ros, clip, tmp_path):
    output = tmp_path / "out.mp4"
    with running([*DEMO, clip, "--roi", "63,239,54,72", "--output", output], ros.env) as demo:
        assert demo.wait(START_DEADLINE) == 0
        box = printed_box(demo.output(), 30)
        assert "Traceback" not in demo.output()
    assert box.iou(Scene.box(30)) > 0.7
    with VideoReader(output) as video:
        frames = [image for image, _ in video]
    assert len(frames) == 31
    label = frames[30][round(box.y) - 2, round(box.x) + 2]
    assert label.tolist() == pytest.approx(COLOURS[Status.TRACKING], abs=40)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [([], "needs --roi"), (["--roi", "63,239,54,72", "--output", "CLIP"], "is the input")],
)
def test_a_bad_request_is_refused_and_the_video_is_left_alone(ros, clip, arguments, reason):
    before = clip.read_bytes()
    with running([*DEMO, clip, *(clip if a == "CLIP" else a for a in arguments)], ros.env) as demo:
        assert demo.wait(60) == 1
        assert reason in demo.output()
    assert clip.read_bytes() == before
