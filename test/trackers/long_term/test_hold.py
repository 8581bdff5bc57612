from types import SimpleNamespace

import pytest

from tensor_tracker_ros.trackers.long_term.calibration import WEIGHTS
from tensor_tracker_ros.trackers.long_term.hold import GRIP, SHOCK, Hold
from tensor_tracker_ros.trackers.long_term.judge import (
    CONCLUSIVE,
    RETRY,
    VOUCHED,
    WARY,
    Evidence,
    Judge,
)

FILTER = SimpleNamespace(tenacious=True, steerable=True)
PLAIN = Evidence(0.5, 1.0, 0.7, 1.0, 0.95, 0.0, 0.2, 0.6, 0.5, 0.9, 0.9, 0.5, 0.4)
COVERED = PLAIN._replace(layout=0.1, layout_kept=0.15)


def after(*frames, unseen=False):
    hold = Hold(odds=8.0)
    for evidence, odds in frames:
        hold = hold.after(FILTER, evidence, odds, unsure=True, unseen=unseen)
    return hold


def test_a_slow_fall_is_a_turn_and_a_sudden_one_a_slip():
    assert after((PLAIN, 6.0), (PLAIN, 4.0), (PLAIN, 2.0)) == Hold(2.0)
    assert after((PLAIN, 7.9 - SHOCK)) == Hold(7.9 - SHOCK, unbroken=False, slipped=True)


def test_a_lost_grip_is_a_slip_however_sure_the_model_becomes():
    odds = 6.0, 4.0, 2.0, GRIP, 2.0, 9.0
    hold = after(*((PLAIN, each) for each in odds), unseen=True)
    assert hold.slipped
    assert not hold.unbroken


def test_a_model_that_followed_a_covered_target_is_tainted_until_it_is_seen():
    hold = after((COVERED, 7.0), (PLAIN, 7.0), unseen=True)
    assert hold.tainted
    assert not hold.after(FILTER, PLAIN, 7.0, unsure=False, unseen=False).tainted


def judging(odds):
    """A judge that gives these log odds to any box found afresh."""
    return Judge(WEIGHTS["correlation"]._replace(regain=(0.0,) * len(PLAIN) + (odds,)))


@pytest.mark.parametrize(
    ("odds", "slipped", "astray", "vouched"),
    [
        (VOUCHED + 0.1, False, True, True),
        (VOUCHED + 0.1, True, False, False),
        (WARY * CONCLUSIVE + 0.1, True, False, True),
        (WARY * CONCLUSIVE + 0.1, True, True, False),
        (CONCLUSIVE + 0.1, True, True, True),
    ],
)
def test_a_known_look_alike_raises_the_bar_after_a_slip(odds, slipped, astray, vouched):
    judge = judging(odds)
    judge.accustom(PLAIN)
    assert judge.vouches(PLAIN, 0, slipped=slipped, astray=astray)
    judge.beware(PLAIN)
    assert judge.vouches(PLAIN, 0, slipped=slipped, astray=astray) is vouched


def test_refusals_raise_the_bar_after_a_slip_but_never_out_of_reach():
    marginal = judging(VOUCHED + 10.5 * RETRY)
    assert marginal.vouches(PLAIN, 10, slipped=True, astray=False)
    assert not marginal.vouches(PLAIN, 11, slipped=True, astray=False)
    assert marginal.vouches(PLAIN, 1000, slipped=False, astray=False)
    assert judging(VOUCHED + 2).vouches(PLAIN, 1000, slipped=True, astray=False)


def test_an_unseen_box_is_never_rated_as_high_as_a_seen_one():
    judge, perfect = Judge(WEIGHTS["correlation"]), PLAIN._replace(clarity=1.0, rival=0.3)
    assert judge.confidence(perfect, False, 0.0) < 0.8 < judge.confidence(PLAIN, True, 0.0)
