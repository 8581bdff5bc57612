"""What a user starts from: a repository, and a video."""

import shutil
from itertools import islice

import pytest

from tensor_tracker_ros.media.scene import Scene
from tensor_tracker_ros.media.video import VideoWriter

from .steps import FRAMES, ROOT, run


@pytest.fixture(scope="package")
def repository(tmp_path_factory):
    """The checkout's files as they are now, committed or not, in a new git repository."""
    if not (ROOT / ".git").exists():
        pytest.skip("the sources are not a git checkout")
    folder = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(None, listed.split("\0")):
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, folder / name, follow_symlinks=False)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    settings = "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"
    run("git", *settings, "commit", "--message", "Snapshot", cwd=folder)
    return folder


@pytest.fixture(scope="package")
def clip(tmp_path_factory):
    path = tmp_path_factory.mktemp("clip") / "clip.mp4"
    with VideoWriter(path) as video:
        for image in islice(Scene(), FRAMES):
            video.write(image)
    return path
