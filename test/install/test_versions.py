"""The project's own tests in the other environments that it claims."""

import platform
import re

import pytest

from .steps import bare_environment, documented, interpreter, new_environment, run, shell

pytestmark = pytest.mark.full

NODE_TESTS = [f"test/ros/test_{name}.py" for name in ("services", "parameters", "position")]
CORE_TESTS = ["test/trackers", "test/pipeline", "test/geometry", "test/media"]
UBUNTU_22_04 = [
    "coverage==6.2",
    "matplotlib==3.5.1",
    "numpy==1.21.5",
    "opencv-contrib-python-headless==4.5.4.60",
    "PyYAML",
    "scipy==1.8.0",
    "tqdm==4.57.0",
]
"""The libraries under Humble, as wheels."""
UBUNTU_24_04 = [
    "coverage==7.4.4",
    "numpy==1.26.4",
    "opencv-contrib-python-headless==4.6.0.66",
    "scipy==1.11.4",
]
"""Those of the libraries under Jazzy and Kilted that the trackers meet."""
TRACK = """
from tensor_tracker_ros import create_tracker
from tensor_tracker_ros.media.scene import Scene
scene, tracker = Scene(), create_tracker("wmil_fct", long_term=False)
tracker.init(scene.frame(0), scene.box(0))
assert tracker.update(scene.frame(5)).box.iou(scene.box(5)) > 0.8
"""


@pytest.fixture
def checkout(repository, tmp_path):
    folder = tmp_path / "src" / "tensor_tracker_ros"
    run("git", "clone", repository, folder, cwd=tmp_path)
    return folder


def passed(report):
    """How many tests passed, as a run in which all were skipped succeeds too."""
    return int(re.findall(r"(\d+) passed", report)[-1])


@pytest.mark.skipif(platform.machine() != "x86_64", reason="ROS 2 wheels are for x86_64 only")
@pytest.mark.parametrize(("distro", "version"), [("jazzy", "3.10"), ("kilted", "3.12")])
def test_the_node_on_other_distributions_and_pythons(checkout, distro, version):
    env = bare_environment(TENSOR_TRACKER_DISTRO=distro, TENSOR_TRACKER_PYTHON=interpreter(version))
    tests = f"python -m pytest {' '.join(NODE_TESTS)}"
    report = shell("setup=$(scripts/setup)", 'source "$setup"', tests, cwd=checkout, env=env)
    assert f"Python {version}." in report
    assert passed(report) >= 20


@pytest.mark.parametrize(
    ("version", "system"), [("3.10", UBUNTU_22_04), ("3.12", UBUNTU_24_04)], ids=["22.04", "24.04"]
)
def test_the_robots_pip_line_keeps_the_systems_libraries(checkout, tmp_path, version, system):
    programs = new_environment(interpreter(version), tmp_path / ".venv")
    run(programs / "pip", "install", *system, cwd=tmp_path)
    before = set(run(programs / "pip", "freeze", cwd=tmp_path).split())
    shell(documented("source .venv"), documented("pip install -r"), cwd=tmp_path)
    replaced = before - set(run(programs / "pip", "freeze", cwd=tmp_path).split())
    assert {line.partition("==")[0] for line in replaced} == {"coverage"}
    run(programs / "python", "-c", TRACK, cwd=checkout)


def test_the_core_on_the_oldest_numpy_opencv_and_numba(checkout, tmp_path):
    programs = new_environment(interpreter("3.10"), tmp_path / ".venv")
    others = "numba==0.56.0", "rosbags==0.11.9", "threadpoolctl", "pytest", "hypothesis"
    run(programs / "pip", "install", *UBUNTU_22_04, *others, cwd=tmp_path)
    env = bare_environment(TENSOR_TRACKER_DATA="")
    assert (
        passed(run(programs / "python", "-m", "pytest", *CORE_TESTS, cwd=checkout, env=env)) >= 200
    )
