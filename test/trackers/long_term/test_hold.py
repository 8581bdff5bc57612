from types import SimpleNamespace

from tensor_tracker_ros.trackers.long_term.calibration import WEIGHTS
from tensor_tracker_ros.trackers.long_term.hold import GRIP, SHOCK, Hold
from tensor_tracker_ros.trackers.long_term.judge import Evidence, Judge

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


def test_an_unseen_box_is_never_rated_as_high_as_a_seen_one():
    judge, perfect = Judge(WEIGHTS["correlation"]), PLAIN._replace(clarity=1.0, rival=0.3)
    assert judge.confidence(perfect, False, 0.0) < 0.8 < judge.confidence(PLAIN, True, 0.0)
