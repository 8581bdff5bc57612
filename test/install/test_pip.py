"""pip, with no ROS, on the machine's default Python and its newest NumPy, OpenCV and Numba."""

import os
import zipfile

import pytest

from .steps import assert_tracked, bare_environment, new_environment, run, track_arguments

NAME = "tensor_tracker_ros"
LIBRARY_USE = """
import importlib.util, sys, cv2, numpy
import tensor_tracker_ros as package
assert package.__file__.startswith(sys.prefix) and not importlib.util.find_spec("rclpy")
assert int(numpy.__version__.split(".")[0]) >= 2
image = cv2.VideoCapture(sys.argv[1]).read()[1]
tracker = package.create_tracker("wmil_fct", long_term=False)
tracker.init(image, (63, 239, 54, 72))
assert tracker.update(numpy.roll(image, 9, axis=1)).box.iou(package.Box(72, 239, 54, 72)) > 0.9
"""


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """One environment for the module, as its dependencies take longer than all the rest."""
    return new_environment("python3", tmp_path_factory.mktemp("pip") / "venv")


@pytest.fixture(scope="module")
def wheel(programs, repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run("git", "clone", repository, "checkout", cwd=folder)
    run(programs / "pip", "wheel", "--no-deps", "./checkout", cwd=folder)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture
def install(programs, tmp_path):
    """Installs from a source, and returns the package's folder. It is uninstalled afterwards."""

    def install_from(source):
        run(programs / "pip", "install", source, cwd=tmp_path)
        (package,) = programs.parent.glob(f"lib/*/site-packages/{NAME}")
        return package

    yield install_from
    run(programs / "pip", "uninstall", "--yes", NAME, cwd=tmp_path)


def test_the_wheel_holds_every_file_of_the_package(wheel, repository):
    tracked = run("git", "ls-files", NAME, cwd=repository).splitlines()
    packed = set(zipfile.ZipFile(wheel).namelist())
    assert {name for name in tracked if (repository / name).is_file()} <= packed
    assert not any(name.startswith("test/") for name in packed)


def test_a_wheel_gives_the_library_and_the_command_line(install, wheel, programs, clip, tmp_path):
    package = install(wheel)
    run(programs / "python", "-c", LIBRARY_USE, clip, cwd=tmp_path)
    assert any(package.rglob("*.nbc")), "the kernels are cached beside their source"
    published = programs.parent / "share" / NAME / "config" / "wang2016.yaml"
    track = programs / "tensor-tracker", *track_arguments(clip, "--params", published)
    assert_tracked(run(*track, cwd=tmp_path))
    run(*track, "--output", "tracks.mcap", cwd=tmp_path)  # This needs the message definitions.
    assert any(tmp_path.rglob("*.mcap"))


def test_a_git_url_gives_the_default_tracker(install, repository, programs, clip, tmp_path):
    install(f"git+{repository.as_uri()}")
    assert_tracked(run(programs / "tensor-tracker", *track_arguments(clip), cwd=tmp_path))


@pytest.mark.full
@pytest.mark.parametrize("home", ["writable", "read-only"])
def test_a_read_only_installation_tracks(install, wheel, programs, clip, tmp_path, home):
    package = install(wheel)
    locked = [package] if home == "writable" else [package, tmp_path]
    # Root ignores permissions until it gives up that power.
    plain_user = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
    env = bare_environment(HOME=tmp_path, XDG_CACHE_HOME=tmp_path / ".cache")
    command = programs / "tensor-tracker", *track_arguments(clip, "--tracker", "wmil_fct")
    before = set(package.rglob("*"))
    run("chmod", "-R", "a-w", *locked, cwd=tmp_path)
    try:
        assert_tracked(run(*plain_user, *command, cwd=tmp_path, env=env))
    finally:
        run("chmod", "-R", "u+w", *locked, cwd=tmp_path)
    assert set(package.rglob("*")) == before
    assert any(tmp_path.glob(".cache/numba/*/*.nbc")) == (home == "writable")
