import tracemalloc

import cv2
import numpy as np
import pytest

from tensor_tracker_ros import Box, Status
from tensor_tracker_ros.trackers.long_term.bystanders import Bystanders
from tensor_tracker_ros.trackers.long_term.camera import View
from tensor_tracker_ros.trackers.long_term.identity import Identity
from tensor_tracker_ros.trackers.long_term.memory import ALIBI, KIN
from tensor_tracker_ros.trackers.long_term.pieces import Pieces

from ...pipeline.scenes import HERE, THERE, moved, picture, texture
from ..every import main_trackers, run, started


def with_look_alike(image, box):
    """The target's patch, with two fifths of another mixed in."""
    x, y, width, height = box
    own, other = (texture(seed, width, height, 7) for seed in (1, 9))
    image[y : y + height, x : x + width] = 0.6 * own + 0.4 * other
    return image


@main_trackers
def test_a_look_alike_that_came_just_before_the_target_left_is_not_taken_for_it(name):
    tracker = started(name, picture(HERE), HERE)
    run(tracker, [picture(HERE)] * 45 + [with_look_alike(picture(HERE), THERE)] * 20)
    alone = run(tracker, [with_look_alike(picture(), THERE)] * 60)
    assert all(result.status is not Status.TRACKING for result in alone)
    back = run(tracker, [with_look_alike(picture(HERE), THERE)] * 15)[-1]
    assert back.status is Status.TRACKING
    assert back.box.iou(HERE) > 0.7


def test_the_filter_does_not_leap_to_a_neighbour_when_the_target_vanishes():
    beside = moved(HERE, 52)
    tracker = started("tensor_dcf", picture(HERE), HERE)
    run(tracker, [picture(HERE)] * 45 + [with_look_alike(picture(HERE), beside)] * 20)
    alone = run(tracker, [with_look_alike(picture(), beside)] * 60)
    assert all(result.status is not Status.TRACKING for result in alone)


@pytest.mark.parametrize("zoom", [1, 4])
def test_only_a_bystander_has_an_alibi(zoom):
    here, there = HERE.scaled(zoom, zoom), THERE.scaled(zoom, zoom)
    frames = picture(HERE, THERE), picture(HERE, moved(THERE, -17, 9), Box(150, 20, 48, 48))
    before, after = (View(each.repeat(zoom, 0).repeat(zoom, 1)) for each in frames)
    identity, bystanders = (
        Identity(before, here, np.random.default_rng(0), setting=True),
        Bystanders(before, here),
    )

    def alibi(box):
        return bystanders.likeness(identity, box, identity.look(after, box))

    newcomer = Box(150, 20, 48, 48).scaled(zoom, zoom)
    assert alibi(moved(there, -17 * zoom, 9 * zoom)) > ALIBI > max(alibi(here), alibi(newcomer))


@pytest.mark.parametrize(
    ("boxes", "kin"),
    [
        ((None, moved(THERE, -17, 9)), True),
        ((moved(THERE, -17, 9),), False),
        ((None, moved(HERE, 20)), False),
    ],
    ids=["the bystander", "the target in its place", "it in the target's place"],
)
def test_a_box_is_akin_only_to_a_bystander_that_stood_near_it(boxes, kin):
    before, after, box = View(picture(HERE, THERE)), View(picture(*boxes)), boxes[-1]
    identity = Identity(before, HERE, np.random.default_rng(0), setting=False)
    look, pieces = identity.look(after, box), Pieces(after.image, box)
    assert (Bystanders(before, HERE).kinship(identity, box, look, pieces) > KIN) is kin


@pytest.mark.parametrize("zoom", [0.5, 2])
def test_a_bystander_keeps_its_alibi_in_frames_of_a_new_size(zoom):
    before = View(picture(HERE, THERE))
    after = View(cv2.resize(before.image, None, fx=zoom, fy=zoom))
    identity = Identity(before, HERE, np.random.default_rng(0), setting=True)
    bystanders = Bystanders(before, HERE).rescaled(zoom, zoom)
    own, other = (
        bystanders.likeness(identity, box, identity.look(after, box))
        for box in (HERE.scaled(zoom, zoom), THERE.scaled(zoom, zoom))
    )
    assert other > ALIBI > own


def test_a_tiny_target_has_bystanders_twenty_sizes_away():
    here, there = Box(40, 100, 12, 12), Box(280, 110, 12, 12)
    view = View(picture(here, there))
    identity = Identity(view, here, np.random.default_rng(0), setting=False)
    assert Bystanders(view, here).likeness(identity, there, identity.look(view, there)) > 0.8


def test_the_picture_is_small_whatever_the_frame():
    view = View(np.zeros((2160, 3840, 3), np.uint8))
    tracemalloc.start()
    Bystanders(view, Box(1500, 800, 600, 600))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1e6
