import numpy as np
import pytest

from tensor_tracker_ros import Box
from tensor_tracker_ros.trackers.long_term.pieces import Pieces, _mutual

from ...pipeline.scenes import HERE, picture, texture, walker


@pytest.mark.parametrize("seed", range(10))
def test_pairs_are_counted_as_the_plain_statement_does(seed):
    rows, others = np.random.default_rng(seed).random((2, 64, 20), np.float32)
    distances = np.linalg.norm(rows[:, None] - others, axis=2)
    mutual = distances.argmin(axis=0)[distances.argmin(axis=1)] == np.arange(64)
    assert _mutual(rows @ others.T, (rows**2).sum(1), (others**2).sum(1)) == mutual.mean()


@pytest.mark.parametrize("seed", range(10))
def test_any_patch_pairs_wholly_with_itself_and_alike_both_ways(seed):
    rng = np.random.default_rng(seed)
    image = picture(HERE) if seed % 2 else picture(HERE)[:, :, 0]
    one, other = (
        Pieces(image, Box(*rng.uniform(-20, 200, 2), *rng.uniform(4, 150, 2))) for _ in range(2)
    )
    assert one.paired(one) == 1
    assert one.paired(other) == pytest.approx(other.paired(one), abs=1 / 64)


def test_someone_who_has_moved_pairs_better_than_someone_else_in_the_old_pose():
    def person(shirt, frame, ground):
        image = np.full((240, 320, 3), ground, np.uint8) + texture(frame, 320, 240, 24) // 6
        return Pieces(image, walker(image, 100, shirt, frame))

    red, green = (40, 40, 190), (40, 150, 40)
    known = person(red, 0, 120)
    assert known.paired(person(red, 5, 130)) > known.paired(person(green, 19, 130))


def test_a_patch_outlives_its_frame():
    frame = picture(HERE)
    kept = Pieces(frame, HERE)
    frame[:] = 0
    assert kept.paired(Pieces(picture(HERE), HERE)) == 1
