import cv2
import pytest

from tensor_tracker_ros import Box, Status
from tensor_tracker_ros.trackers.long_term.calibration import WEIGHTS
from tensor_tracker_ros.trackers.long_term.judge import Judge
from tensor_tracker_ros.trackers.long_term.memory import Sighting
from tensor_tracker_ros.trackers.long_term.referee import APPEALS, DENIALS, Referee

from ...pipeline.scenes import HERE, THERE, moved, picture
from ..every import run, started
from .test_hold import COVERED, PLAIN

FOREIGN = COVERED._replace(palette_kept=-0.4)
SPECK = HERE.resized(10, 10)


def vouched(referee, odds, box=HERE, *, slipped=True, look_alike=None, evidence=PLAIN):
    """The verdict on a box with these log odds, which its score alone decides."""
    judge = Judge(WEIGHTS["correlation"]._replace(regain=(1.0,) + (0.0,) * len(PLAIN)))
    judge.accustom(PLAIN)
    if look_alike is not None:
        judge.beware(PLAIN._replace(score=look_alike))
    sighting = Sighting(box, evidence._replace(score=odds), None, None, odds)
    return referee.vouches(judge, sighting, slipped=slipped)


def waiting(home=HERE, seconds=2.0):
    referee = Referee(home)
    referee.wait(seconds, contested=False)
    return referee


def test_a_slip_raises_the_bar_most_in_its_first_moments():
    assert vouched(waiting(seconds=0.1), 0.0, slipped=False)
    assert not vouched(waiting(), 0.0)
    assert vouched(waiting(), 2.0)
    assert not vouched(waiting(seconds=0.1), 2.0)


def test_a_look_alike_must_be_outdone_most_of_all_away_from_the_last_sure_place():
    assert not vouched(waiting(), 3.0, look_alike=3.0)
    assert vouched(waiting(), 4.5, look_alike=3.0)
    assert not vouched(waiting(), 4.5, THERE, look_alike=3.0)
    assert vouched(waiting(), 6.0, THERE, look_alike=3.0)


def test_a_box_far_from_the_last_sure_place_needs_more_evidence_than_one_beside_it():
    assert vouched(waiting(), 2.0, moved(HERE, 55))
    assert not vouched(waiting(), 2.0, moved(HERE, 250))
    assert vouched(waiting(), 3.0, moved(HERE, 2500))


def test_a_change_of_size_needs_more_evidence():
    assert vouched(waiting(), 2.0, HERE.grown(1.1))
    assert not vouched(waiting(), 2.0, HERE.grown(2))
    assert vouched(waiting(), 4.0, HERE.grown(2))


def test_a_tiny_find_elsewhere_needs_more_evidence_even_once_it_has_drifted_home():
    referee, elsewhere = waiting(SPECK), THERE.resized(10, 10)
    assert vouched(referee, 2.5, SPECK)
    assert not vouched(referee, 2.5, elsewhere)
    referee.restart(elsewhere)
    assert not vouched(referee, 2.5, SPECK)
    assert vouched(referee, 4.0, SPECK)


def test_only_a_run_of_damning_verdicts_condemns_a_box():
    referee = waiting()
    for odds in [-9.0] * (DENIALS - 1) + [-2.0] + [-9.0] * (DENIALS - 1):
        vouched(referee, odds, evidence=FOREIGN)
        assert not referee.condemns
    vouched(referee, -9.0, evidence=FOREIGN)
    assert referee.condemns


@pytest.mark.parametrize(
    "evidence", [COVERED, PLAIN._replace(palette_kept=-0.4)], ids=["turned", "lit anew"]
)
def test_a_box_that_keeps_the_colours_or_the_layout_is_not_condemned(evidence):
    referee = waiting()
    for _ in range(DENIALS):
        vouched(referee, -9.0, evidence=evidence)
    assert not referee.condemns


def test_the_refusals_of_one_box_are_not_held_against_the_next():
    referee = waiting()
    for _ in range(APPEALS):
        vouched(referee, 0.0)
        referee.wait(0.03, contested=True)
    assert not referee.hears_appeals
    referee.wait(0.03, contested=False)
    assert referee.hears_appeals


@pytest.mark.parametrize("side", [32, 72])
def test_a_target_that_returns_nearer_or_further_gets_a_box_of_its_new_size(side):
    back, box = picture(), Box(50, 70, side, side)
    back[70 : 70 + side, 50 : 50 + side] = cv2.resize(picture(HERE)[80:128, 60:108], (side, side))
    tracker = started("tensor_dcf", picture(HERE), HERE)
    result = run(tracker, [picture(HERE)] * 20 + [picture()] * 30 + [back] * 15)[-1]
    assert result.status is Status.TRACKING
    assert result.box.iou(box) > 0.75
