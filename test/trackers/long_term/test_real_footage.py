import numpy as np
import pytest

from tensor_tracker_ros.evaluation.datasets import load_dataset
from tensor_tracker_ros.evaluation.entrant import parse_entrants
from tensor_tracker_ros.evaluation.metrics import score
from tensor_tracker_ros.evaluation.runner import run_sequence
from tensor_tracker_ros.evaluation.stress import RETURNS, Thinned, dropped, gone, occluded, swapped

CROWDS = [
    "Basketball",
    "Bolt",
    "Couple",
    "Crossing",
    "Girl2",
    "Skating1",
    "Walking",
    "Woman",
    "Football1",
    "Jogging-1",
]


def clips(data, names):
    return {each.name: each for each in load_dataset(data / "sequences", names=names).sequences}


def later(clip, start):
    kept = np.arange(len(clip.truth)) >= start
    return Thinned(clip.name, clip.truth[kept], clip.stamps[kept], clip, kept)


@pytest.mark.parametrize("name", ["Jogging-1", "pedestrian2"])
def test_the_default_outlasts_an_occlusion_and_an_absence(data, name):
    scores = score(run_sequence(clips(data, [name])[name], parse_entrants("tensor_dcf")))
    assert scores.success > 0.9
    assert scores.wrong < 0.02


@pytest.mark.parametrize("hidden", [occluded, swapped])
def test_a_hidden_runner_is_not_exchanged_for_one_in_another_lane(data, hidden):
    found = clips(data, ["Bolt", "Car4"])
    (run,) = run_sequence(hidden(found["Bolt"], found["Car4"]), parse_entrants("tensor_dcf"))
    assert run.tracking[:30].mean() > 0.7
    assert score([run]).wrong < 0.02


@pytest.mark.parametrize("name", ["Bolt", "Coupon"])
def test_a_target_is_not_exchanged_for_its_neighbour_when_frames_are_lost(data, name):
    clip = clips(data, [name])[name]
    assert score(run_sequence(dropped(clip, clip), parse_entrants("tensor_dcf"), 4)).wrong == 0


def test_a_team_mate_who_takes_the_targets_pose_is_known_by_his_lane(data):
    bolt = later(clips(data, ["Bolt"])["Bolt"], 50)
    (run,) = run_sequence(bolt, parse_entrants("tensor_dcf"), 1, 35)
    assert score([run]).wrong == 0
    assert run.overlap[-1] > 0.5


@pytest.mark.full
def test_a_target_that_returns_late_is_not_taken_for_whatever_once_stood_there(data):
    (run,) = run_sequence(clips(data, ["pedestrian2"])["pedestrian2"], parse_entrants("ssi_tdt"))
    assert score([run]).regained == 1


@pytest.mark.parametrize(
    ("start", "grey", "cut"), [(137, "Sylvester", 672), (147, "Sylvester", 672), (80, "Dudek", 286)]
)
def test_a_cut_to_a_grey_scene_is_not_taken_for_a_switch_to_grey(data, start, grey, cut):
    found = clips(data, ["Jogging-2", grey])
    sequence = gone(later(found["Jogging-2"], start), later(found[grey], cut), length=RETURNS + 30)
    (run,) = run_sequence(sequence, parse_entrants("tensor_dcf"))
    assert run.tracking[RETURNS - 1]
    assert not run.tracking[RETURNS:].any()


def test_a_box_that_swells_smoothly_onto_the_background_is_not_reported(data):
    found = clips(data, ["Woman", "MountainBike"])
    sequence = swapped(later(found["Woman"], 360), found["MountainBike"])
    (run,) = run_sequence(sequence, parse_entrants("tensor_dcf"), 1, RETURNS)
    assert not run.tracking[RETURNS - 25 :].any()


def test_a_target_found_while_half_hidden_gets_its_full_size_back(data):
    found = clips(data, ["MotorcycleChase", "Basketball"])
    sequence = occluded(later(found["MotorcycleChase"], 215), found["Basketball"])
    (run,) = run_sequence(sequence, parse_entrants("tensor_dcf"), 1, RETURNS + 20)
    assert run.tracking[-1]
    assert run.overlap[-1] > 0.7


def test_an_occluder_that_comes_slowly_is_not_learned(data):
    (run,) = run_sequence(clips(data, ["Lemming"])["Lemming"], parse_entrants("tensor_dcf"), 1, 420)
    assert score([run]).wrong < 0.02
    assert run.tracking[-1]


@pytest.mark.full
@pytest.mark.parametrize("name", ["Basketball", "Lemming"])
def test_no_seed_ends_on_a_team_mate_or_an_occluder(data, name):
    runs = run_sequence(clips(data, [name])[name], parse_entrants("tensor_dcf"), 8)
    assert max(score([run]).wrong for run in runs) < 0.02


@pytest.mark.full
def test_a_team_mate_on_the_targets_earlier_course_seldom_takes_over(data):
    runs = run_sequence(clips(data, ["Basketball"])["Basketball"], parse_entrants("wmil_fct"), 12)
    assert sum(score([run]).wrong > 0.04 for run in runs) <= 3


@pytest.mark.full
@pytest.mark.parametrize("name", ["Jogging-1", "Woman", "Crossing"])
def test_five_minutes_of_other_people_are_never_taken_for_the_target(data, name):
    people = clips(data, CROWDS)
    sequence = gone(people.pop(name), *people.values(), length=RETURNS + 5 * 60 * 30)
    (run,) = run_sequence(sequence, parse_entrants("tensor_dcf:lost_timeout=1000"))
    assert run.tracking[:RETURNS].mean() > 0.9
    assert not run.tracking[RETURNS:].any()
