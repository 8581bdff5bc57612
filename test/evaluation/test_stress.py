from types import SimpleNamespace

import numpy as np
import pytest

from tensor_tracker_ros.evaluation.sequence import Dataset
from tensor_tracker_ros.evaluation.stress import STRESSES, VISIBLE, stressed


def white_square(name, count=120):
    truth = np.array([(20 + index // 2, 30, 20, 20) for index in range(count)], float)

    def frames():
        for x, y, width, height in truth.astype(int):
            image = np.zeros((120, 160, 3), np.uint8)
            image[y : y + height, x : x + width] = 255
            yield image

    return SimpleNamespace(name=name, truth=truth, stamps=np.arange(count) / 30, frames=frames)


@pytest.mark.parametrize("kind", STRESSES)
def test_the_truth_says_where_and_whether_the_target_shows(kind):
    grey = np.full((50, 50, 3), 90, np.uint8)
    other = SimpleNamespace(truth=[(10, 10, 20, 20)], frames=lambda: iter([grey]))
    sequence = STRESSES[kind](white_square("a"), other)
    for image, box in zip(sequence.frames(), sequence.truth, strict=True):
        white = image[:, :, 0] == 255
        assert np.isnan(box[0]) == (white.sum() < VISIBLE * 400)
        if not np.isnan(box[0]):
            x, y, width, height = box.astype(int)
            assert white[y : y + height, x : x + width].sum() == white.sum()
    assert np.isnan(sequence.truth).any() or len(sequence.truth) < 80


def test_short_sequences_are_left_out():
    clips = [white_square("a"), white_square("b"), white_square("short", 50)]
    assert list(stressed(Dataset.of("all", clips)).suites["away"]) == ["a/away", "b/away"]
    with pytest.raises(ValueError, match="need two sequences"):
        stressed(Dataset.of("all", clips[1:]))
