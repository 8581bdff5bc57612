import numpy as np
import pytest

from tensor_tracker_ros import Box, Status, create_tracker
from tensor_tracker_ros.trackers.correlation import CorrelationConfig
from tensor_tracker_ros.trackers.correlation.model import CorrelationModel
from tensor_tracker_ros.trackers.long_term.camera import View
from tensor_tracker_ros.trackers.long_term.motion import Motion
from tensor_tracker_ros.trackers.long_term.referee import Referee
from tensor_tracker_ros.trackers.long_term.search import _slide
from tensor_tracker_ros.trackers.long_term.wanderer import LIFE, Wanderer

from ...pipeline.scenes import HERE, THERE, moved, picture, texture, walk, walker
from ..every import main_trackers, run, started


def statuses(results):
    return {result.status for result in results}


@main_trackers
def test_a_target_that_returns_elsewhere_is_found_within_15_frames(name):
    tracker = started(name, picture(HERE), HERE)
    run(tracker, [picture(HERE)] * 10 + [picture()] * 40)
    result = run(tracker, [picture(THERE)] * 15)[-1]
    assert result.status is Status.TRACKING
    assert result.box.iou(THERE) > 0.7


@main_trackers
def test_a_twin_that_was_seen_beside_the_target_is_not_taken_for_it(name):
    twin_alone = picture(THERE)
    both = twin_alone.copy()
    both[80:128, 60:108] = picture(HERE)[80:128, 60:108]
    tracker = started(name, both, HERE)
    assert statuses(run(tracker, [both] * 20)) == {Status.TRACKING}
    assert Status.TRACKING not in statuses(run(tracker, [twin_alone] * 90))


@main_trackers
def test_strangers_are_not_taken_for_the_target(name):
    tracker = started(name, picture(HERE), HERE)
    run(tracker, [picture(HERE)] * 10)
    strangers = (picture(*[None] * (1 + index // 6), HERE, THERE) for index in range(90))
    assert Status.TRACKING not in statuses(run(tracker, strangers))


@pytest.mark.parametrize("other_shirt", [(40, 150, 40), (50, 50, 180)], ids=["unlike", "alike"])
@pytest.mark.parametrize("behind", [True, False])
def test_when_two_people_cross_it_stays_on_its_own(other_shirt, behind):
    tracker = create_tracker()
    for frame in range(90):
        image = picture()
        people = [(60 + 2 * frame, (40, 40, 190), frame), (260 - 2 * frame, other_shirt, frame + 4)]
        boxes = {each: walker(image, *each) for each in (people if behind else people[::-1])}
        own = boxes[people[0]]
        result = tracker.update(image) if frame else tracker.init(image, own)
        assert result.status is not Status.TRACKING or result.box.iou(own) > 0.1
    assert result.status is Status.TRACKING
    assert result.box.iou(own) > 0.5


def test_what_was_learned_from_an_occluder_is_dropped():
    tracker = started("tensor_dcf", picture(HERE), HERE)
    run(tracker, [picture(HERE)] * 10)
    covers = [Box(x, 70, 70, 70) for x in (*range(-20, 50, 5), *[50] * 20, *range(50, 240, 5))]
    results = run(tracker, [picture(HERE, cover) for cover in covers])
    assert all(r.box.iou(HERE) > 0.3 for r in results if r.status is Status.TRACKING)
    assert results[-1].status is Status.TRACKING


def with_stranger(image):
    """The target's colours at HERE, in another layout."""
    patch = picture(HERE)[80:128, 60:108]
    image[80:128, 60:108] = 0.3 * patch + 0.7 * patch[::-1, ::-1]
    return image


@pytest.mark.parametrize("followed", [2, 20])
def test_a_stranger_in_the_same_clothes_does_not_wear_the_memory_down(followed):
    tracker = started("tensor_dcf", picture(HERE), HERE)
    run(tracker, [picture(HERE)] * followed)
    results = run(tracker, [with_stranger(picture())] * 100)
    assert Status.TRACKING not in statuses(results)
    assert results[-1].confidence < results[0].confidence + 0.1


def test_a_stranger_that_the_model_holds_does_not_keep_the_target_out():
    tracker = started("tensor_dcf", picture(HERE), HERE)
    held = run(tracker, [picture(HERE)] * 20 + [with_stranger(picture())] * 45)[-1]
    assert held.box.iou(HERE) > 0.5
    back = run(tracker, [with_stranger(picture(THERE))] * 6)[-1]
    assert back.status is Status.TRACKING
    assert back.box.iou(THERE) > 0.7


def test_a_find_too_weak_to_be_vouched_for_is_followed_but_not_reported(monkeypatch):
    monkeypatch.setattr(Referee, "vouches", lambda *_, **__: False)
    tracker = started("tensor_dcf", picture(HERE), HERE)
    run(tracker, [picture(HERE)] * 10 + [picture()] * 20)
    boxes = walk(30, THERE, (-2, 0))
    results = run(tracker, map(picture, boxes))
    assert statuses(results) == {Status.LOST}
    assert results[-1].box.iou(boxes[-1]) > 0.7


def test_a_twin_that_arrives_as_the_target_fades_is_not_taken_for_it():
    twin_at = moved(HERE, 110)
    tracker = started("tensor_dcf", picture(HERE), HERE)
    run(tracker, [picture(HERE)] * 32)
    results = []
    for faded in np.interp(range(70), (0, 10), (0.25, 1)):
        image = ((1 - faded) * picture(HERE) + faded * picture()).astype(np.uint8)
        image[:, 150:] = picture(twin_at)[:, 150:]
        results.append(tracker.update(image))
    assert all(r.box.iou(HERE) > 0.3 for r in results if r.status is Status.TRACKING)


def test_coasting_and_ending_go_by_the_stamps():
    tracker = create_tracker(coast_time=1.0, lost_timeout=3.0)
    tracker.init(picture(HERE), HERE, stamp=100.0)
    results = [tracker.update(picture(), stamp) for stamp in (100.9, 101.1, 102.9, 103.1)]
    assert [r.status for r in results] == [Status.COASTING] + 3 * [Status.LOST]
    assert [r.ended for r in results] == [False, False, False, True]
    assert all(r.ended and r.confidence == 0 for r in run(tracker, [picture(HERE)] * 10))


def test_the_box_coasts_along_the_course():
    boxes = walk(36, step=(3, 0))
    tracker = started("tensor_dcf", picture(HERE), HERE)
    run(tracker, map(picture, boxes[:30]))
    result = run(tracker, [picture()] * 6)[-1]
    assert result.status is Status.COASTING
    assert result.box.x == pytest.approx(boxes[-1].x, abs=7)


def test_a_gap_in_the_stamps_lengthens_the_prediction():
    world, box = texture(5, 1400, 240, 30) // 3 + 85, Box(20, 100, 24, 24)
    tracker = create_tracker()
    for frame in (*range(20), 27):
        image, place = world.copy(), moved(box, 12 * frame)
        image[100:124, place.x : place.x + 24] = texture(1, 24, 24, 5)
        result = (tracker.update if frame else tracker.init)(
            image, *[box] * (not frame), frame / 30
        )
    assert result.status is Status.TRACKING
    assert result.box.iou(place) > 0.7


def test_no_search_is_made_without_a_share_of_the_budget():
    tracker = started("tensor_dcf", picture(HERE), HERE)
    run(tracker, [picture(HERE)] * 5 + [picture()] * 40)
    assert statuses(tracker.update(picture(THERE), search=0) for _ in range(20)) == {Status.LOST}
    assert run(tracker, [picture(THERE)] * 15)[-1].status is Status.TRACKING


def test_the_detector_slides_as_the_plain_statement_does():
    rng = np.random.default_rng(0)
    cells, weights = rng.random((9, 12, 32), np.float32), rng.random((3, 5, 32), np.float32)
    windows = np.lib.stride_tricks.sliding_window_view(cells, weights.shape)[:, :, 0]
    np.testing.assert_allclose(_slide(cells, weights), np.tensordot(windows, weights, 3), rtol=1e-5)


def test_a_target_is_not_lost_when_the_light_turns_green():
    boxes = walk(60, step=(2, 0))
    tracker = started("tensor_dcf", picture(HERE), HERE)
    tints = np.interp(range(60), (15, 21), (1, 0.1))
    images = (
        (picture(box) * (tint, 1, tint)).astype(np.uint8)
        for box, tint in zip(boxes, tints, strict=True)
    )
    results = run(tracker, images)
    assert Status.LOST not in statuses(results)
    assert statuses(results[30:]) == {Status.TRACKING}
    assert results[-1].box.iou(boxes[-1]) > 0.7


def test_a_wanderer_follows_for_its_life_and_leaves_its_model_alone():
    model = CorrelationModel(CorrelationConfig(), np.random.default_rng(0))
    model.start(picture(HERE), HERE)
    before = model.locate(picture(HERE), HERE)
    wanderer = Wanderer(model, Motion(HERE))
    for box in walk(30, step=(3, 1)):
        assert not wanderer.spent
        assert wanderer.step(View(picture(box)), LIFE / 29.5).iou(box) > 0.7
    assert wanderer.spent
    assert model.locate(picture(HERE), HERE) == before
