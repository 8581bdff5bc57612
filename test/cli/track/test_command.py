import csv
import json
import math
import signal
import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np
import pytest
from rosbags.highlevel import AnyReader

from tensor_tracker_ros import create_tracker
from tensor_tracker_ros.media.bag import nanoseconds
from tensor_tracker_ros.media.drawing import COLOURS
from tensor_tracker_ros.media.video import VideoReader

from ...media import clips
from ...media.bag import bags

COUNT = 8
TRACKER = "wmil_fct"
ROI = "--roi=30,40,32,32"


@pytest.fixture
def track(command):
    """Runs `track`, and gives the rows on standard output, and standard error."""

    def run(source, *arguments, code=0):
        exit_code, out, error = command("track", source, "--tracker", TRACKER, *arguments)
        assert exit_code == code, error
        return list(csv.DictReader(out.splitlines())), error

    return run


@pytest.fixture
def bag(tmp_path):
    return bags.write(tmp_path / "input", bags.camera_rows(COUNT))


def column(rows, *names):
    return np.array([[float(row[name]) for name in names] for row in rows]).squeeze()


def boxes(rows):
    return column(rows, "x", "y", "width", "height")


def recorded(path):
    """Rows of topic, time and message, read through the bag's own definitions."""
    with AnyReader([path]) as reader:
        return [(c.topic, t, reader.deserialize(d, c.msgtype)) for c, t, d in reader.messages()]


def test_a_dash_is_standard_output_beside_the_files(track, bag, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows, _ = track(bag, ROI, "-o", "-", "-o", "rows.csv")
    assert len(rows) == COUNT
    assert rows == list(csv.DictReader(Path("rows.csv").read_text().splitlines()))
    assert not Path("-").exists()


def test_a_target_that_starts_past_the_last_wanted_frame_is_remarked_on(track, bag):
    rows, error = track(bag, ROI, "--roi=late=30,40,32,32@5", "--frames=3")
    assert len(rows) == 3
    assert "'late' was not started: frame 5" in error


def test_every_source_gives_the_boxes_of_the_python_api(track, bag, tmp_path):
    frames = list(clips.frames(COUNT))
    tracker = create_tracker(TRACKER, seed=3)
    results = [tracker.init(frames[0], (30, 40, 32, 32), 0.0)]
    results += [tracker.update(frames[index], index / 10) for index in range(1, COUNT)]
    expected = [result.box for result in results]
    for source in (
        [bag],
        [bags.write(tmp_path / "png", bags.camera_rows(COUNT, "/i/compressed", bags.png))],
        [bags.write_ros1(tmp_path / "old.bag", bags.camera_rows(COUNT))],
        [clips.write_images(tmp_path / "images", COUNT), "--fps=10"],
    ):
        rows, _ = track(*source, ROI, "--set", "seed=3")
        np.testing.assert_allclose(boxes(rows), expected, atol=1e-3)
        assert [row["status"] for row in rows] == [result.status.name for result in results]
    rows, _ = track(clips.write_video(tmp_path / "a.avi", COUNT, fps=10), ROI)
    np.testing.assert_allclose(boxes(rows), clips.boxes(COUNT), atol=4)
    np.testing.assert_allclose(column(rows, "time"), np.arange(COUNT) / 10)


def test_a_camera_is_stamped_by_the_clock(track, tmp_path, monkeypatch):
    capture = cv2.VideoCapture(str(clips.write_video(tmp_path / "a.avi", COUNT)))
    monkeypatch.setattr(cv2, "VideoCapture", {2: capture}.__getitem__)
    began = time.time_ns()
    rows, _ = track("2", ROI, "--frames=5")
    assert len(rows) == 5
    assert all(began < int(row["stamp_ns"]) < time.time_ns() for row in rows)


def test_a_video_cut_short_says_so(track, tmp_path):
    video = clips.write_video(tmp_path / "a.avi", 20)
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    rows, error = track(video, ROI)
    assert f"may be cut short: {len(rows)} of its 20 frames" in error


def test_thermal_images_keep_their_contrast(track, tmp_path):
    for index, image in enumerate(clips.frames(COUNT)):
        cv2.imwrite(str(tmp_path / f"{index}.tiff"), image[:, :, 1].astype(np.uint16) + 7936)
    np.testing.assert_allclose(boxes(track(tmp_path, ROI)[0]), clips.boxes(COUNT), atol=4)


def test_targets_start_at_their_own_frames_and_times(track, bag):
    rois = ("--roi", "-4,0,30,30", "--roi=@x=100,20,30,30@0.5s", "--roi=100 70 30 30@4")
    rows, _ = track(bag, *rois, "--start-frame=3", "--frames=3")
    assert [f"{row['frame']} {row['id']}" for row in rows] == [
        *("3 target", "4 target", "4 target2"),
        *("5 target", "5 target2", "5 '@x"),
    ]
    assert track(bag, ROI, "--start-time=0.65")[0][0]["frame"] == "7"


def test_the_parameter_file_is_the_nodes(command, bag, tmp_path):
    (tmp_path / "p.yaml").write_text(
        "/**:\n  ros__parameters:\n    tracker: kcf\n    long_term: false\n"
        "    primary_id: me\n    initial_roi: [30, 40, 32, 32]\n"
    )
    assert command("track", bag, "--params", tmp_path / "p.yaml", "-o", tmp_path / "out")[0] == 0
    (last,) = recorded(tmp_path / "out")[-1][2].tracks
    assert (last.id, last.tracker, last.primary) == ("me", "kcf", True)


def test_every_output_holds_the_same_tracks(track, bag, tmp_path):
    rows, _ = track(bag, ROI)
    names = ("a.csv", "a.jsonl", "a.avi", "a.mcap", "a.db3", "folder")
    assert track(bag, ROI, *(f"--output={tmp_path / name}" for name in names))[0] == []
    assert {path.name for path in tmp_path.iterdir()} == {"input", *names}

    assert list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines())) == rows
    lines = [json.loads(line) for line in (tmp_path / "a.jsonl").read_text().splitlines()]
    np.testing.assert_array_equal(boxes(lines), boxes(rows))
    assert [line["stamp_ns"] for line in lines] == bags.stamps(COUNT)
    for name in names[3:]:
        topics, times, arrays = zip(*recorded(tmp_path / name), strict=True)
        assert set(topics) == {"/tensor_tracker/tracks"}
        assert [nanoseconds(array.header.stamp) for array in arrays] == bags.stamps(COUNT)
        assert [each - bags.DELAY for each in times] == bags.stamps(COUNT)
        np.testing.assert_allclose(
            boxes([vars(array.tracks[0]) for array in arrays]), boxes(rows), atol=1e-6
        )
    with VideoReader(tmp_path / "a.avi") as video:
        images = [image for image, _ in video]
        assert (len(images), video.fps) == (COUNT, 10)
    assert np.abs(images[0][27, 32].astype(int) - COLOURS[2]).max() < 40


def test_camera_info_depth_and_tf_that_trail_the_image_place_the_target(track, tmp_path):
    optical = (-0.5, 0.5, -0.5, 0.5)
    rows = [*bags.camera_rows(COUNT), ("/tf_static", 1, bags.tf("base", "camera", 0, turn=optical))]
    for index, stamp in enumerate(bags.stamps(COUNT)):
        depth = bags.image(np.full((120, 160), 2000 + 10 * index, np.uint16), stamp, "16UC1")
        rows += [
            ("/camera/camera_info", stamp + 2 * bags.DELAY, bags.camera_info(stamp)),
            ("/camera/depth", stamp + 4 * bags.DELAY, depth),
            ("/tf", stamp + bags.PERIOD, bags.tf("odom", "base", stamp, (index, 0, 0))),
        ]
    path = bags.write(tmp_path / "a", rows)
    ranged = (ROI, "--depth=/camera/depth", "--set=range_source=depth")

    found, _ = track(path, *ranged)
    left = (80 - column(found, "x") - column(found, "width") / 2) / bags.FOCAL
    ahead = 2 + np.arange(COUNT) / 100
    np.testing.assert_allclose(column(found, "azimuth"), list(map(math.atan, left)), atol=1e-5)
    np.testing.assert_allclose(column(found, "position_z"), ahead)

    found, _ = track(path, *ranged, "--set=fixed_frame=odom")
    np.testing.assert_allclose(column(found, "position_x"), ahead + np.arange(COUNT))
    np.testing.assert_allclose(column(found, "position_y"), left * ahead, atol=1e-5)

    found, error = track(path, *ranged, "--set=fixed_frame=map")
    assert {row["position_x"] for row in found} == {""}
    assert "no transform to map" in error


def test_bad_and_repeated_frames_are_dropped_and_counted(track, tmp_path):
    rows = bags.camera_rows(5)
    rows[1][2].step = 7
    rows[3][2].header = rows[2][2].header
    found, error = track(bags.write(tmp_path / "a", rows), ROI)
    assert [row["frame"] for row in found] == ["0", "2", "4"]
    assert "frames dropped: 2, such as frame 1: the 160x120 bgr8 frame has step 7" in error


def test_unstamped_frames_are_timed_by_the_recorder(track, tmp_path):
    rows = bags.camera_rows(3, message=lambda pixels, _: bags.image(pixels, 0))
    found, _ = track(bags.write(tmp_path / "a", rows), ROI)
    assert column(found, "time", "stamp_ns").tolist() == [[0, 0], [0.1, 0], [0.2, 0]]


def test_a_bag_cut_short_is_tracked_as_far_as_it_goes(track, bag):
    (bag / "metadata.yaml").unlink()
    file = bag / "input.mcap"
    file.write_bytes(file.read_bytes()[:300_000])
    rows, error = track(bag, ROI)
    assert len(rows) == 5
    assert "input.mcap is cut short" in error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--roi=1,2,3"], "a box is four numbers"),
        (["--roi=500,500,20,20"], "outside the 160x120 image"),
        ([f"{ROI}@soon"], "@ takes a frame"),
        (["--roi=a=1,1,9,9", "--roi=a=2,2,9,9"], "'a' has two boxes at frame 0"),
        ([ROI, "--start-frame=8"], "cannot start at frame 8: the last frame is 7"),
        ([ROI, "--set=sed=1"], "did you mean 'seed'"),
        ([ROI, "--set=range_source=depth"], "--depth"),
        ([ROI, "--topic=/other"], "/camera/image_raw"),
        ([ROI, "-o", "a.gif"], "an output ends in"),
        ([ROI, "-o", "input"], "is an input"),
        ([ROI, "-o", "link.csv"], "is an input"),
        ([ROI, "-o", "input/input.mcap", "--overwrite"], "is an input"),
        ([ROI, "-o", "other.mp4"], "give --overwrite"),
        ([], "needs"),
    ],
)
def test_a_mistake_is_named_and_no_file_changes(
    track, bag, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    Path("link.csv").symlink_to(bag / "input.mcap")
    for name in ("other.mp4", "earlier.csv"):
        Path(name).write_text("precious")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert message in track(bag, *arguments, "-o", "earlier.csv", code=1)[1]
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


@pytest.mark.parametrize(
    ("name", "arguments", "frames", "bearing"),
    [
        ("roboto_tiny_svo.bag", [], 10, True),
        ("roboto_tiny.mcap", ["--topic=/dvs/image_raw"], 4, False),
        ("fiducials_aruco_marker.bag", [], 1, True),
    ],
)
def test_bags_recorded_by_real_tools(track, data, name, arguments, frames, bearing):
    rows, error = track(data / "bags" / name, "--roi=60,60,60,60", *arguments)
    assert (len(rows), bool(rows[0]["azimuth"])) == (frames, bearing)
    assert "warning" not in error


@pytest.mark.parametrize(
    "number", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.full)]
)
def test_an_interrupt_leaves_whole_files_that_agree(tmp_path, number):
    video = clips.write_video(tmp_path / "long.avi", 600)
    table, film, bag = (tmp_path / name for name in ("a.csv", "a.mp4", "bag"))
    command = [sys.executable, "-m", "tensor_tracker_ros.cli", "track", video, ROI]
    options = ["--tracker=csrt", "--set=long_term=false", "-o", table, "-o", film, "-o", bag]
    with subprocess.Popen(
        [*command, *options],
        cwd=Path(__file__).parents[3],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not (table.exists() and table.read_text().count("\n") > 5):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.01)
        process.send_signal(number)
        assert (process.wait(60), process.stderr.read()) == (130, "tensor-tracker: interrupted\n")
    with VideoReader(film) as frames:
        assert len(table.read_text().splitlines()) - 1 == len(list(frames)) == len(recorded(bag))
