"""The documented build in a fresh workspace, on the ROS 2 that these tests run on."""

import os
import shutil
import sys
from itertools import islice
from pathlib import Path

import pytest
import yaml

from tensor_tracker_ros.media.scene import Scene

from ..ros.harness import NodeProcess, Ros, box_of
from .steps import FRAMES, ROOT, assert_tracked, documented, run, shell, track_arguments, without

pytest.importorskip("colcon_ros", reason="colcon is not installed")

NAME = "tensor_tracker_ros"


def underlay(workspace):
    """This environment without the build of the checkout that scripts/setup has put over it."""
    overlay = Path(sys.prefix, "colcon")
    env = {k: without(overlay, v) if k.endswith("PATH") else v for k, v in os.environ.items()}
    if "ROS_DISTRO" not in env:
        # The wheels need what scripts/setup gives them. An installed ROS 2 needs nothing.
        repair = f"-DCMAKE_PROJECT_INCLUDE={ROOT / 'scripts' / 'wheel_includes.cmake'}"
        defaults = workspace.parent / "defaults.yaml"
        defaults.write_text(yaml.safe_dump({"build": {"cmake-args": [repair]}}))
        env |= {"COLCON_DEFAULTS_FILE": str(defaults), "CMAKE_PREFIX_PATH": sys.prefix}
    return env


@pytest.fixture(scope="module")
def ros():
    with Ros() as probe:
        with NodeProcess(probe) as node:
            node.ready()  # The checkout now holds every compiled kernel.
        yield probe


def lend_kernels(package):
    """Spare the installed copy its compilation, which the tests of pip go through."""
    for cached in (ROOT / NAME).rglob("*.nb[ic]"):
        target = package / cached.relative_to(ROOT / NAME)
        target.parent.mkdir(exist_ok=True)
        shutil.copy(cached, target)


@pytest.mark.parametrize("flags", ["", "--symlink-install"])
def test_a_fresh_workspace_runs_the_node(ros, repository, clip, tmp_path, flags):
    workspace = tmp_path / "workspace"
    run("git", "clone", repository, workspace / "src" / NAME, cwd=tmp_path)
    env, sourced = underlay(workspace), documented("source install/")
    shell(documented("ln -s"), f"{documented('python -m colcon')} {flags}", cwd=workspace, env=env)

    where = f"import {NAME} as a, tensor_tracker_interfaces as b; print(*a.__path__, *b.__path__)"
    folders = shell(sourced, f"python -c '{where}'", cwd=workspace, env=env).split()
    assert [Path(folder).is_relative_to(workspace) for folder in folders] == [True, True]
    lend_kernels(Path(folders[0]))

    share = workspace / "install" / NAME / "share" / NAME
    for name in run("git", "ls-files", "launch", "config", cwd=repository).split():
        assert (share / name).is_file()
    track = " ".join(map(str, ("tensor-tracker", *track_arguments(clip))))
    assert_tracked(shell(sourced, track, cwd=workspace, env=env))

    start = f'cd {workspace} && {sourced} && exec install/{NAME}/lib/{NAME}/tracker_node "$@"'
    arguments = "--params-file", str(share / "config" / "tracker.yaml")
    command = "bash", "-c", start, "bash"
    with NodeProcess(ros, {"frame_timeout": 3600.0}, arguments, env, command) as node:
        first, *others = islice(Scene(), FRAMES)
        node.connect().step(first)
        assert node.start(Scene.box(0)).success
        assert box_of(node.follow(others)[-1]).iou(Scene.box(FRAMES - 1)) > 0.7
