"""The node as a process: how it starts, what it costs, and how it ends."""

import os
import signal
import sys
from pathlib import Path

import numpy as np
import pytest
from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState, GetState

from tensor_tracker_ros import Box, Status
from tensor_tracker_ros.trackers.catalogue import TRACKERS

from ..pipeline.scenes import HERE, THERE, picture, walk
from .conftest import PATIENT
from .harness import ROOT, NodeProcess, box_of, only
from .measure.soak import SOAK_PARAMETERS, soak

BOTH = picture(HERE, THERE)
INSTRUMENTED = (sys.executable, "-m", "test.ros.instrumented_node")
OURS = [name for name, family in TRACKERS.items() if family.ours]


def state(node):
    return node.call(GetState, "~/get_state", GetState.Request()).current_state.label


def assert_ended(node):
    node.ros.wait(lambda: node.tracks[-1].tracks[0].ended, "the last track")
    track = only(node.tracks[-1].tracks)
    assert (track.status, track.confidence) == (Status.LOST, 0)


def failure_of(node):
    code = node.process.wait(120)
    assert code > 0
    assert "Traceback" not in node.log
    return node.log


@pytest.fixture(scope="module")
def instrumented(ros):
    unlimited = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "8")
    with NodeProcess(ros, PATIENT, env=unlimited, command=INSTRUMENTED) as process:
        yield process.connect()


def test_a_failing_tracker_ends_its_own_track_only(instrumented):
    node = instrumented
    node.step(BOTH)
    node.start(THERE, "faulty", "kcf"), node.start(HERE)
    arrays = [node.step(picture(box, THERE)) for box in walk(6)]
    faulty = [track for array in arrays for track in array.tracks if track.id == "faulty"]
    assert (faulty[-1].status, faulty[-1].ended) == (Status.LOST, True)
    assert all(array.tracks[-1].status == Status.TRACKING for array in arrays)
    assert only(arrays[-1].tracks).id == "target"
    assert "'faulty' has ended: its tracker raised StopIteration" in node.log


def test_nothing_compiles_once_the_node_is_ready(instrumented):
    node = instrumented
    node.stop()
    node.step(BOTH)
    for name in OURS:
        assert node.start(HERE, name, name).success
    large = picture(Box(120, 160, 96, 96), size=(640, 480))
    padded = np.pad(BOTH, ((0, 0), (0, 3), (0, 0)))
    node.step(padded, width=320)
    for image in (BOTH, BOTH[:, :, 1], large, *[picture()] * 20, *[picture(THERE)] * 12):
        node.step(image)
    assert "compiled late" not in node.log
    assert "raised" not in node.log.partition("'faulty' has ended: its tracker raised")[2]


def test_one_thread_does_the_work(instrumented):
    def thread_ticks():
        files = Path(f"/proc/{node.process.pid}/task").glob("*/stat")
        fields = {file.parent.name: file.read_text().rpartition(")")[2].split() for file in files}
        return {int(thread): int(stat[11]) + int(stat[12]) for thread, stat in fields.items()}

    node, image = instrumented, picture(Box(200, 150, 200, 200), size=(640, 480))
    node.stop()
    node.step(image)
    for name in ("ssi_tdt", "ssi_vdt", "csrt"):
        node.start((200, 150, 200, 200), name, name)
    before = thread_ticks()
    for _ in range(20):
        node.step(image)
    spent = {thread: ticks - before.get(thread, 0) for thread, ticks in thread_ticks().items()}
    assert spent[node.process.pid] > 0.8 * sum(spent.values())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_launch_roi_starts_the_primary_and_a_signal_ends_it_cleanly(ros, node, number):
    """The shared node runs alongside, as a second camera's would."""
    with NodeProcess(ros, PATIENT, ["-p", "initial_roi:=[220, 150, 48, 48]"]) as second:
        second.connect()
        node.start(HERE)
        assert box_of(only(second.step(BOTH).tracks)) == THERE
        assert box_of(only(node.step(BOTH).tracks)) == HERE
        assert second.end(number) == 0
        assert_ended(second)
        assert "Traceback" not in second.log


@pytest.mark.parametrize(
    ("program", "moment", "number"),
    [
        ("main", "numpy", signal.SIGINT),
        ("main", "numpy", signal.SIGTERM),
        ("main", "loading the trackers", signal.SIGINT),
        ("play_bag", "numpy", signal.SIGINT),
        ("demo", "numpy", signal.SIGTERM),
    ],
)
def test_a_signal_while_starting_is_a_clean_end_too(ros, program, moment, number):
    """Python logs each import, and NumPy's is the first slow one."""
    script = f"from tensor_tracker_ros.ros.main import {program}; exit({program}())"
    with NodeProcess(ros, command=(sys.executable, "-X", "importtime", "-c", script)) as node:
        node.wait(lambda: moment in node.log)
        assert node.end(number) == 0
        assert "Traceback" not in node.log


def test_deactivation_ends_the_tracks_and_refuses_starts(node):
    node.start(HERE)
    node.step(BOTH)
    assert state(node) == "active"
    assert not node.transition("configure")
    assert node.transition("deactivate")
    assert_ended(node)
    assert "not active" in node.start(HERE).message


@pytest.mark.full
def test_a_manager_can_drive_the_whole_lifecycle(ros):
    with NodeProcess(ros, {"autostart": False, **PATIENT}) as node:
        assert state(node) == "unconfigured"
        too_soon = ChangeState.Request(transition=Transition(id=Transition.TRANSITION_ACTIVATE))
        assert not node.call(ChangeState, "~/change_state", too_soon).success
        for label in ("configure", "cleanup", "configure", "activate"):
            assert node.transition(label)
        node.connect().start(HERE)
        node.step(BOTH)
        assert node.transition("shutdown")
        assert_ended(node)
        assert (state(node), node.end()) == ("finalized", 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-p", "lost_timout:=3"], "unknown parameter 'lost_timout': did you mean 'lost_timeout'"),
        pytest.param(["-p", "seed:=-1"], "seed must be from 0", marks=pytest.mark.full),
        pytest.param(["-p", "initial_roi:=1,2,3"], "initial_roi: a box", marks=pytest.mark.full),
        pytest.param(["--params-file", "nowhere.yaml"], "nowhere.yaml", marks=pytest.mark.full),
    ],
)
def test_bad_parameters_are_named(ros, arguments, message):
    with NodeProcess(ros, arguments=arguments) as node:
        assert message in failure_of(node)


@pytest.mark.full
def test_a_file_for_another_node_is_pointed_out(ros, tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text("tensor_tracker:\n  ros__parameters:\n    tracker: ct\n")
    with NodeProcess(ros, PATIENT, ["--params-file", str(file)]) as node:
        assert node.ready().log.count("is not used") == 1
        assert "mine.yaml is not used" in node.log
        assert "ready: ct" not in node.log


def test_missing_interfaces_bring_the_line_that_mends_it(ros):
    paths = ros.env.get("PYTHONPATH", "").split(os.pathsep)
    others = [path for path in paths if not Path(path, "tensor_tracker_interfaces").exists()]
    with NodeProcess(ros, env={"PYTHONPATH": os.pathsep.join(others)}) as node:
        assert "ln -s tensor_tracker_ros/tensor_tracker_interfaces src/" in failure_of(node)


@pytest.mark.full
@pytest.mark.parametrize("name", ["tracker", "gao2013", "wang2016"])
def test_a_shipped_file_runs_even_as_windows_saves_it(ros, tmp_path, name):
    text = (ROOT / "config" / f"{name}.yaml").read_text(encoding="utf-8")
    file = tmp_path / "saved.yaml"
    file.write_text(text, encoding="utf-8-sig", newline="\r\n")
    with NodeProcess(ros, PATIENT, ["--params-file", str(file)]) as node:
        node.connect().start(HERE)
        assert box_of(node.follow([BOTH] * 3)[-1]).iou(HERE) > 0.7


@pytest.mark.full
def test_memory_stays_flat_through_restarts_losses_and_bad_frames(ros):
    with NodeProcess(ros, SOAK_PARAMETERS | PATIENT) as node:
        readings, _, status = soak(node, 5000)
    assert status.count("processed") == 5000
    assert status.count("malformed") > 0
    assert max(readings[2:]) < 1.05 * min(readings[2:])
