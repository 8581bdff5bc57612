import numpy as np
import pytest

from tensor_tracker_ros import Box
from tensor_tracker_ros.trackers.image import as_colour
from tensor_tracker_ros.trackers.long_term import pieces
from tensor_tracker_ros.trackers.long_term.judge import ALIEN
from tensor_tracker_ros.trackers.long_term.pieces import Pieces

from ...pipeline.scenes import HERE, picture, texture, walker

RED, GREEN = (40, 40, 190), (40, 150, 40)


def person(shirt, frame, ground=120):
    image = np.full((240, 320, 3), ground, np.uint8) + texture(frame, 320, 240, 24) // 6
    return Pieces(image, walker(image, 100, shirt, frame))


def on_ground(seed, ground, light=0):
    """A patterned square on a background of its own."""
    image = texture(ground, 320, 240, 8)
    image[90:150, 130:190] = texture(seed, 60, 60, 8)
    return Pieces(image // 2 + light, Box(130, 90, 60, 60))


@pytest.mark.parametrize("seed", range(10))
def test_kinship_is_what_the_plain_statement_gives(seed):
    rng = np.random.default_rng(seed)
    image = picture(HERE) if seed % 2 else picture(HERE)[:, :, 0]
    patches = [
        Pieces(image, Box(*rng.uniform(-20, 200, 2), *rng.uniform(4, 150, 2))) for _ in range(3)
    ]
    projection, clutter = pieces._clutter()
    box, view, rival = (
        pieces._blocks(as_colour(each._patch)).reshape(-1, len(projection)) @ projection
        for each in patches
    )
    asked, inside, places = pieces._ASKED, pieces._INSIDE, pieces._PLACES

    def squares(rows, others):
        return ((rows[:, None] - others) ** 2).sum(axis=2)

    others = box[~inside], view[~inside][::4], rival[inside], clutter[:, : pieces.LENGTH] / -2
    other = squares(box[asked], np.vstack(others))
    own = squares(box[asked], view[inside]) + squares(places[asked], places[inside])
    expected = pieces._SAY @ (other.min(axis=1) - own.min(axis=1))
    assert patches[0].kinship(patches[1:2], patches[2:]) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("seed", range(10))
def test_a_new_background_and_new_light_hide_neither_the_target_nor_a_stranger(seed):
    known = [on_ground(seed, 100)]
    assert on_ground(seed, 200, light=90).kinship(known, []) > 0
    assert on_ground(seed + 10, 100).kinship(known, []) < ALIEN


def test_someone_who_has_moved_is_closer_kin_than_someone_else_in_the_old_pose():
    known = [person(RED, 0)]
    assert person(RED, 5, 130).kinship(known, []) > person(GREEN, 19, 130).kinship(known, [])


def test_what_a_rival_shares_with_the_target_counts_for_nothing():
    known, twin = [on_ground(0, 100)], on_ground(0, 200)
    assert twin.kinship(known, []) > 0 >= on_ground(0, 300).kinship(known, [twin]) - 0.1


def test_a_patch_outlives_its_frame():
    frame = picture(HERE)
    kept, fresh = Pieces(frame, HERE), Pieces(picture(HERE), HERE)
    frame[:] = 0
    assert kept.kinship([fresh], []) == fresh.kinship([fresh], []) > 0
