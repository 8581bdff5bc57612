import numpy as np
import pytest

from tensor_tracker_ros.media.video import CODECS, VideoReader, VideoWriter

from . import clips


@pytest.mark.parametrize("suffix", CODECS)
def test_frames_and_times_survive_a_round_trip(tmp_path, suffix):
    with VideoReader(clips.write_video(tmp_path / f"a: b{suffix}", 6, fps=10)) as video:
        images, seconds = zip(*video, strict=True)
        assert (video.fps, video.count) == (10, 6)
    assert seconds == pytest.approx(np.arange(6) / 10)
    assert np.abs(np.array(images, int) - list(clips.frames(6))).mean() < 6


def test_later_frames_take_the_size_of_the_first(tmp_path):
    with VideoWriter(tmp_path / "a.mp4", 1 / 0.0333333) as video:
        video.write(np.zeros((48, 64, 3), np.uint8))
        video.write(np.zeros((96, 128), np.uint8))
    with VideoReader(tmp_path / "a.mp4") as video:
        assert [image.shape for image, _ in video] == [(48, 64, 3)] * 2


def test_a_video_that_was_not_stored_is_an_error(tmp_path):
    video = VideoWriter(tmp_path / "a.mp4")
    video.write(np.zeros((48, 64), np.uint8))
    (tmp_path / "a.mp4").unlink()
    with pytest.raises(OSError, match="did not take all 1 frames"):
        video.close()


def test_bad_files_are_named(tmp_path):
    (tmp_path / "text.mp4").write_text("not a video")
    with pytest.raises(ValueError, match=r"cannot read .*text\.mp4"):
        VideoReader(tmp_path / "text.mp4")
    with pytest.raises(ValueError, match="does not exist"):
        VideoReader(tmp_path / "absent.mp4")
    with pytest.raises(ValueError, match="must end in"):
        VideoWriter(tmp_path / "a.xyz")
