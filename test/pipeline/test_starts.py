import pytest

from tensor_tracker_ros import Box, Status
from tensor_tracker_ros.pipeline import starts
from tensor_tracker_ros.pipeline.detector import Detection, DetectorStarts
from tensor_tracker_ros.pipeline.frame import SECOND, Frame
from tensor_tracker_ros.pipeline.history import Entry, History
from tensor_tracker_ros.pipeline.settings import Settings
from tensor_tracker_ros.pipeline.starts import Request, Starts
from tensor_tracker_ros.pipeline.targets import Targets

from .scenes import HERE, THERE, moved, picture, walk


class Rig:
    """The pipeline as the node turns it."""

    def __init__(self, **settings):
        self.targets = Targets(Settings({"tracker": "wmil_fct", **settings}))
        self.history, self.warnings, self.stamp = History(), [], SECOND
        self.starts = Starts(self.targets, self.history, self.warnings.append, lambda: None)
        self.detector = DetectorStarts(self.targets, self.starts)

    def skip(self, *boxes):
        self.stamp += SECOND // 30
        frame = Frame(picture(*boxes), self.stamp)
        self.history.add(Entry(self.stamp, 0, lambda: frame))
        return frame

    def show(self, *boxes):
        frame = self.skip(*boxes)
        self.targets.update(frame)
        self.starts.on_frame(frame)
        return self.stamp

    def settle(self):
        while self.starts.behind:
            self.starts.catch_up()


def test_a_late_start_gives_the_box_of_a_timely_one():
    timely, late = Rig(), Rig()
    timely.starts.request(Request(HERE))
    stamps = [(timely.show(box), late.show(box))[1] for box in walk(12)]
    assert "catching up on 11 frames" in late.starts.request(Request(HERE, stamp=stamps[0]))
    assert late.targets.primary is None
    late.settle()
    assert late.targets.primary.result == timely.targets.primary.result


def test_a_tracker_slower_than_the_camera_still_catches_up(monkeypatch):
    rig = Rig()
    first = rig.show(HERE)
    rig.show(HERE)
    rig.starts.request(Request(HERE, stamp=first))
    monkeypatch.setattr(starts, "SLICE", 0.0)
    for _ in range(60):
        rig.skip(HERE), rig.skip(HERE)
        rig.starts.catch_up()
    assert not rig.starts.behind
    assert rig.targets.primary.seen


def test_a_loop_does_not_strand_a_late_start():
    rig = Rig()
    stamps = [rig.show(HERE) for _ in range(5)]
    rig.starts.request(Request(HERE, stamp=stamps[2]))
    rig.stamp = 0
    rig.show(HERE)
    rig.settle()
    assert rig.targets.primary.seen


def test_a_late_start_that_is_cancelled_can_still_be_reported():
    rig = Rig()
    first = rig.show(HERE)
    rig.show(HERE)
    rig.starts.request(Request(HERE, stamp=first))
    rig.starts.cancel("target")
    assert (set(rig.targets.ids), rig.starts.ids) == ({"target"}, set())


def test_a_waiting_start_takes_the_first_frame_though_it_was_skipped():
    rig, path = Rig(), walk(15)
    assert "waits up to 5 s for the first frame" in rig.starts.request(Request(HERE))
    for box in path[:-1]:
        rig.skip(box)
    rig.show(path[-1])
    rig.settle()
    assert rig.targets.primary.result.box.iou(path[-1]) > 0.7


def test_a_start_waits_for_a_frame_that_is_on_its_way():
    rig = Rig()
    stamp = rig.show(HERE) + 2 * (SECOND // 30)
    assert "the frame with that stamp" in rig.starts.request(Request(THERE, stamp=stamp))
    rig.show(HERE)
    assert rig.targets.primary is None
    rig.show(THERE)
    assert rig.targets.primary.result.box == THERE
    with pytest.raises(ValueError, match="after the newest frame"):
        rig.starts.request(Request(HERE, stamp=stamp + 6 * SECOND))


def test_a_waiting_start_expires_or_fails_aloud():
    rig = Rig()
    rig.starts.request(Request(HERE, "late"), patience=-1.0)
    rig.starts.request(Request(moved(HERE, 1000), "outside"))
    rig.show(HERE)
    assert not rig.targets.ids
    assert "'late' did not start" in rig.warnings[0]
    assert "outside the 320x240 image" in rig.warnings[1]


def test_waiting_starts_count_towards_the_limit():
    rig = Rig(max_targets=1)
    rig.starts.request(Request(HERE, "a"))
    with pytest.raises(ValueError, match="max_targets"):
        rig.starts.request(Request(HERE, "b"))


def test_detections_are_filtered_and_never_primary():
    rig = Rig(detector_classes="person, dog", primary_id="person_1")
    stamp = rig.show(HERE, THERE)
    detections = [
        Detection(moved(HERE, 3), "person", 0.7),
        Detection(HERE, "person", 0.9),
        Detection(THERE, "car", 0.9),
        Detection(THERE, "dog", 0.4),
    ]
    assert rig.detector.offer(detections, stamp) == []
    assert {target.id: target.result.box for target in rig.targets} == {"person_2": HERE}


def test_a_late_detection_is_compared_with_the_box_of_its_own_frame():
    rig, path = Rig(), walk(20, step=(3, 0))
    rig.starts.request(Request(HERE))
    stamps = [rig.show(box) for box in path]
    assert rig.targets.primary.result.box.iou(path[1]) < 0.1
    rig.detector.offer([Detection(path[1], "person", 0.9)], stamps[1])
    assert {*rig.targets.ids, *rig.starts.ids} == {"target"}


def test_a_detector_leaves_a_place_for_the_primary_and_survives_bad_boxes():
    rig = Rig(max_targets=2)
    stamp = rig.show(HERE, THERE)
    boxes = (Box(float("nan"), 0, 9, 9), HERE, THERE)
    refusals = rig.detector.offer([Detection(box, "", 0.9) for box in boxes], stamp)
    assert "finite" in refusals[0]
    assert "kept for the primary" in refusals[1]
    assert "tracking 'target'" in rig.starts.request(Request(THERE))


def with_a_lost_primary():
    """The primary has been away from HERE for a while, and another patch is THERE."""
    rig = Rig(coast_time=0.1)
    rig.starts.request(Request(HERE))
    for box in [HERE] * 8 + [None] * 14:
        rig.show(box, THERE)
    assert rig.targets.primary.result.status is Status.LOST
    return rig


def until_the_primary_is_found(rig, *boxes):
    for _ in range(30):
        rig.show(*boxes)
        if rig.targets.primary.seen:
            return
    pytest.fail("the primary was not found")


@pytest.mark.parametrize("late", [False, True])
def test_a_detectors_track_gives_way_to_a_lost_target_that_is_found_on_its_object(late):
    rig, back = with_a_lost_primary(), moved(HERE, 70, -60)
    stamp = rig.show(back, THERE)
    if late:
        until_the_primary_is_found(rig, back, THERE)
    rig.detector.offer([Detection(back, "same", 0.9), Detection(THERE, "other", 0.8)], stamp)
    rig.settle()
    until_the_primary_is_found(rig, back, THERE)
    tracks = rig.targets.report(rig.skip()).tracks
    assert {track.id: (track.seen, track.ended, track.duplicate_of) for track in tracks} == {
        "target": (True, False, ""),
        "same_1": (False, True, "target"),
        "other_2": (True, False, ""),
    }


@pytest.mark.parametrize("claim", ["restarted", "made primary"])
def test_a_detectors_track_that_the_user_has_claimed_does_not_give_way(claim):
    rig, back = with_a_lost_primary(), moved(HERE, 70, -60)
    older = rig.targets.primary
    rig.detector.offer([Detection(back, "same", 0.9)], rig.show(back))
    if claim == "restarted":
        rig.starts.request(Request(back, "same_1"))
    else:
        rig.targets.configure(rig.targets.settings.updated({"primary_id": "same_1"}))
    for _ in range(15):
        rig.show(back)
    assert older.result.box.iou(back) > 0.5
    assert [target.seen for target in rig.targets] == [True, True]


def test_targets_that_were_seen_apart_may_overlap_later():
    rig = with_a_lost_primary()
    rig.detector.offer([Detection(THERE, "other", 0.9)], rig.stamp)
    until_the_primary_is_found(rig, HERE, THERE)
    rig.starts.request(Request(THERE))
    rig.show(HERE, THERE)
    assert [target.seen for target in rig.targets] == [True, True]
