"""What scripts/setup refuses, and the copies of the documented steps."""

import platform
import shutil
import subprocess
import sys

import pytest

from .steps import ROOT, bare_environment, documented, interpreter

SETUP = ROOT / "scripts" / "setup"
TOOLS = "bash", "dirname", "realpath", "cmake", "make", "c++"


@pytest.mark.parametrize(
    ("machine", "missing", "variables", "reason"),
    [
        ("aarch64", "", {}, "only for Linux x86_64, not Linux aarch64"),
        ("x86_64", "cmake", {}, "cmake is needed"),
        ("x86_64", "", {"TENSOR_TRACKER_DISTRO": "humble"}, "not for humble"),
        ("x86_64", "", {"TENSOR_TRACKER_PYTHON": "python2"}, "Python 3.10 or later"),
        ("x86_64", "", {"TENSOR_TRACKER_VENV": "my venv"}, "a path with a space"),
    ],
)
def test_setup_says_why_it_cannot_go_on(tmp_path, machine, missing, variables, reason):
    for tool in TOOLS:
        if tool != missing and (path := shutil.which(tool)):
            (tmp_path / tool).symlink_to(path)
    (tmp_path / "uname").write_text(f"#!/bin/sh\necho Linux {machine}\n")
    (tmp_path / "uname").chmod(0o755)
    chosen = {"TENSOR_TRACKER_PYTHON": sys.executable, "TENSOR_TRACKER_DISTRO": "jazzy"} | variables
    env = bare_environment(PATH=tmp_path, TENSOR_TRACKER_VENV="venv") | chosen
    done = subprocess.run([SETUP], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert reason in done.stderr
    assert not any(tmp_path.glob("*venv"))


@pytest.mark.skipif(platform.machine() != "x86_64", reason="ROS 2 wheels are for x86_64 only")
def test_setup_refuses_a_python_that_has_no_wheels_of_ros(tmp_path):
    env = bare_environment(TENSOR_TRACKER_PYTHON=interpreter("3.15"), TENSOR_TRACKER_VENV="venv")
    done = subprocess.run([SETUP], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert "wheels for Python 3.14 and earlier" in done.stderr
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    "start", ["ln -s", "rosdep", "python3 -m venv --system", "pip install -r", "python -m colcon"]
)
def test_the_workflow_takes_the_documented_steps(start):
    assert documented(start) in (ROOT / ".github" / "workflows" / "ros.yaml").read_text()
