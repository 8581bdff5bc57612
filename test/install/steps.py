"""Commands as a user would run them: in a folder of their own, with nothing of this environment."""

import csv
import io
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tensor_tracker_ros import Box
from tensor_tracker_ros.media.scene import Scene

ROOT = Path(__file__).parents[2]
FRAMES = 20
"""The length of the clip, which is the start of the demo's scene."""
ROS_VARIABLES = (
    "AMENT_",
    "CMAKE_PREFIX",
    "COLCON_",
    "ROS_DISTRO",
    "_ROS_WHEELS",
    "LD_LIBRARY_PATH",
)
PYTHON_VARIABLES = ("PYTHON", "PYTEST", "VIRTUAL_ENV", "NUMBA_", "TENSOR_TRACKER_VENV")


def bare_environment(**extra):
    """This environment without ROS, the checkout, or the virtual environment."""
    dropped = ROS_VARIABLES + PYTHON_VARIABLES
    env = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    if venv := os.environ.get("VIRTUAL_ENV"):
        env["PATH"] = without(venv, env["PATH"])
    return env | {"PIP_COMPILE": "false"} | {name: str(value) for name, value in extra.items()}


def without(folder, search_path):
    return ":".join(p for p in search_path.split(":") if not Path(p).is_relative_to(folder))


def run(*command, cwd, env=None):
    """The output of a command, which must succeed."""
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=env or bare_environment(),
        capture_output=True,
        text=True,
        timeout=1800,
    )
    assert done.returncode == 0, f"{command} failed:\n{done.stdout[-8000:]}\n{done.stderr[-8000:]}"
    return done.stdout


def shell(*lines, cwd, env=None):
    return run("bash", "-ec", "\n".join(lines), cwd=cwd, env=env)


def documented(start):
    """The one command in docs/install.md that starts like this, so that the page is what is run."""
    lines = (ROOT / "docs" / "install.md").read_text().splitlines()
    (line,) = {line for line in lines if line.startswith(start)}
    return line


def interpreter(version):
    """The path of another Python. The test is skipped where there is none."""
    name, env = f"python{version}", bare_environment(PYENV_VERSION=version)
    ask = [
        shutil.which(name, path=env["PATH"]) or "false",
        "-c",
        "import sys; print(sys.executable)",
    ]
    found = subprocess.run(ask, env=env, capture_output=True, text=True)
    if found.returncode:
        pytest.skip(f"{name} is not installed")
    return found.stdout.strip()


def new_environment(python, folder):
    """Make a virtual environment, and return its folder of programs."""
    run(python, "-m", "venv", folder, cwd=folder.parent)
    return folder / "bin"


def track_arguments(clip, *more):
    return "track", clip, "--roi", ",".join(map(str, Scene.box(0))), *more


def assert_tracked(table):
    """Check what `tensor-tracker track` printed for the clip."""
    rows = list(csv.DictReader(io.StringIO(table)))
    assert [row["status"] for row in rows] == ["TRACKING"] * FRAMES, table
    last = Box(*(float(rows[-1][field]) for field in Box._fields))
    assert last.iou(Scene.box(FRAMES - 1)) > 0.7
