import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros import Result, Status, Tracker
from tensor_tracker_ros.pipeline.frame import SECOND, Frame
from tensor_tracker_ros.pipeline.settings import Settings
from tensor_tracker_ros.pipeline.targets import Targets

from .scenes import HERE, THERE, picture

FRAME = Frame(picture(HERE, THERE), SECOND + 5, "camera")


def started(*ids, frame=FRAME, **settings):
    targets = Targets(Settings({"tracker": "ct", **settings}))
    for id in ids:
        targets.start(frame, HERE, id)
    return targets


def test_an_ended_track_is_reported_once_and_frees_its_place():
    targets = started("a", max_targets=1)
    with pytest.raises(ValueError, match="max_targets is 1"):
        targets.start(FRAME, THERE, "b")
    targets.give_up(["a"], ended=True)
    assert [(t.id, t.ended, t.confidence) for t in targets.report(FRAME).tracks] == [("a", True, 0)]
    targets.start(FRAME, THERE, "b")
    assert [(t.id, t.primary) for t in targets.report(FRAME).tracks] == [("b", False)]


def test_a_refused_restart_keeps_the_target():
    targets = started("")
    with pytest.raises(ValueError, match="minimum"):
        targets.start(FRAME, (0, 0, 1, 1))
    assert targets.primary.result.box == HERE


@given(st.sets(st.sampled_from(["target", "a", "b", "c"]), min_size=1))
def test_lost_targets_share_one_budget(lost):
    targets, spent = started("a", "target", "b", "c"), []
    with pytest.MonkeyPatch.context() as patch:
        for target in targets:

            def update(image, stamp, search, id=target.id):
                spent[-1][id] = search
                return Result(HERE, 0.0, Status.LOST if id in lost else Status.TRACKING)

            patch.setattr(target._tracker, "update", update)
        targets.give_up(lost, ended=False)
        for _ in range(3):
            spent.append({})
            targets.update(FRAME)
    assert all(sum(shares.values()) == 1 for shares in spent)
    assert {id for shares in spent for id, share in shares.items() if share} == lost
    assert "target" not in lost or all(shares["target"] >= 0.5 for shares in spent)


def test_unstamped_frames_are_timed_by_arrival_but_never_closer_than_a_period(monkeypatch):
    stamps = []
    targets = started("", frame=Frame(FRAME.image, arrival=SECOND))
    monkeypatch.setattr(
        Tracker,
        "update",
        lambda _, image, stamp, search: stamps.append(stamp) or targets.primary.result,
    )
    for arrival in (3 * SECOND, 3 * SECOND + 1):
        targets.update(Frame(FRAME.image, arrival=arrival))
    assert stamps[1] - stamps[0] == pytest.approx(1 / 30)
    assert stamps[0] == pytest.approx(2, abs=0.04)
