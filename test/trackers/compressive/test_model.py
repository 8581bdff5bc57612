"""The four trackers as wholes, without the long-term layer."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros import Box, create_tracker
from tensor_tracker_ros.evaluation.datasets import load_dataset
from tensor_tracker_ros.evaluation.entrant import parse_entrants
from tensor_tracker_ros.evaluation.metrics import score
from tensor_tracker_ros.evaluation.runner import run_dataset
from tensor_tracker_ros.trackers.compressive import MODELS, CompressiveConfig, variants
from tensor_tracker_ros.trackers.compressive.search import disc

from .literal import PARAMETERS, PUBLISHED, log_ratios, moments, texture, warped

SCENE = texture(320, 240)
BOX = Box(130.0, 95.0, 60.0, 50.0)


def started(name="wmil_fct", image=SCENE, box=BOX, **options):
    tracker = create_tracker(name, long_term=False, **options)
    tracker.init(image, box)
    return tracker


def test_the_parameter_file_holds_section_4_1_and_leaves_nothing_to_our_defaults():
    assert PARAMETERS["long_term"] is False
    assert set(PUBLISHED) == set(CompressiveConfig.options())
    c = CompressiveConfig(**PUBLISHED)
    assert (c.positive_radius, c.negative_inner_radius, c.negative_outer_radius) == (4, 8, 30)
    assert (c.coarse_radius, c.coarse_step, c.fine_radius, c.fine_step) == (25, 4, 10, 1)
    assert (c.features, c.selected, c.negatives, c.retention) == (100, 100, 50, 0.85)


@pytest.mark.parametrize("name", ["wmil_fct", "fct"])
def test_a_published_step_is_algorithm_1_on_the_images_own_pixels(name):
    first = np.ascontiguousarray(SCENE[:, :, 1])
    noise = np.random.default_rng(0).normal(0, 8, first.shape)
    second = np.clip(np.roll(first, (-6, 13), (0, 1)) + noise, 0, 255).astype(np.uint8)
    model = MODELS[name](CompressiveConfig(**PUBLISHED), np.random.default_rng(0))
    model.start(first, BOX)
    features, corner = model._features, np.array((130, 95)) - model._template.margin

    def measured(image, shifts):
        placed = features.rectangles + np.tile(corner + shifts, 2)[:, None]
        sums = [[image[top:low, left:right].sum() for left, top, right, low in p] for p in placed]
        return np.add.reduceat((sums * features.weights).T, features.starts[:-1])

    weights = np.exp(-np.hypot(*disc(4).T)) if name == "wmil_fct" else np.ones(45)
    positive = moments(measured(first, disc(4)), weights / weights.sum())
    np.testing.assert_allclose(model._bayes.positive[0], positive[0], rtol=1e-4, atol=0.5)
    negative = model._bayes.negative[0], np.sqrt(model._bayes.negative[1])
    best = np.zeros(2, int)
    for shifts in (disc(25, 4), disc(10)):
        response = log_ratios(measured(second, best + shifts), positive, negative).sum(axis=0)
        best += shifts[response.argmax()]
    assert model.locate(second, BOX).box == (130 + best[0], 95 + best[1], 60, 50)
    assert tuple(best) == (13, -6)


@pytest.mark.parametrize(
    ("child", "parent", "exchanged"),
    [
        (variants.fct, variants.wmil_fct, {"weigh", "selected"}),
        (variants.ct, variants.fct, {"search"}),
        (variants.wmil, variants.ct, {"select", "features", "selected"}),
    ],
)
def test_each_baseline_exchanges_only_the_named_parts(child, parent, exchanged):
    config = CompressiveConfig(wmil_features=150)
    ours, theirs = (
        parts._replace(search=parts.search.reach)._asdict()
        for parts in (child(config), parent(config))
    )
    assert {name for name in ours if ours[name] != theirs[name]} == exchanged


@pytest.mark.parametrize("options", [{}, PUBLISHED], ids=["defaults", "published"])
@pytest.mark.parametrize("name", MODELS)
def test_every_variant_follows_a_moving_target(name, options):
    tracker = started(name, **options)
    for i in range(1, 16):
        result = tracker.update(np.roll(SCENE, (-2 * i, 5 * i), (0, 1)))
    assert result.box.iou(Box(205, 65, 60, 50)) > 0.75


@given(st.floats(-30, 30), st.floats(-30, 30))
def test_alignment_finds_the_position_between_template_pixels(across, down):
    x, y = started().update(warped(SCENE, BOX.centre, across, down)).box.centre
    assert np.hypot(x - 160 - across, y - 120 - down) < 0.6  # A template pixel spans 2.7.


@pytest.mark.parametrize("rate", [0.98, 0.995, 1.005, 1.02])
def test_the_box_follows_the_targets_size(rate):
    tracker = started()
    for i in range(1, 41):
        result = tracker.update(warped(SCENE, BOX.centre, scale=rate**i))
    assert result.box.width == pytest.approx(BOX.width * rate**40, rel=0.1)


def test_fading_contrast_is_not_taken_for_a_change_of_size():
    tracker = started()
    for contrast in np.linspace(1, 0.3, 80):
        result = tracker.update(cv2.convertScaleAbs(SCENE, None, contrast, 128 * (1 - contrast)))
    assert result.box.iou(BOX) > 0.93


def test_a_frame_eight_times_as_large_gives_the_same_track():
    large = cv2.resize(SCENE, None, fx=8, fy=8)
    tracker = started(image=large, box=BOX.scaled(8, 8))
    found = tracker.update(np.roll(large, 8 * 35, axis=1)).box
    assert found.iou(Box(165, 95, 60, 50).scaled(8, 8)) > 0.95


@pytest.mark.parametrize("box", [(600, 300, 12, 12), (100, 300, 500, 10), (5, 5, 1270, 710)])
def test_a_still_scene_keeps_any_box_within_a_pixel(box):
    scene = texture(1280, 720, grain=16)
    tracker = started(image=scene, box=box)
    boxes = [tracker.update(scene).box for _ in range(1000)]
    assert np.abs(np.subtract(boxes, box)).max() < 1


def test_the_score_falls_when_the_target_is_hidden_but_not_when_colour_goes():
    def score_on(image):
        return started().update(image).confidence

    hidden = SCENE.copy()
    hidden[85:155, 120:200] = texture(80, 70, seed=1)
    assert score_on(SCENE) > 0.9
    assert score_on(cv2.cvtColor(SCENE, cv2.COLOR_BGR2GRAY)) > 0.75
    assert max(score_on(hidden), score_on(np.zeros_like(SCENE))) < 0.5


@pytest.mark.parametrize("options", [{}, PUBLISHED], ids=["defaults", "published"])
@pytest.mark.parametrize("name", MODELS)
def test_black_white_and_noise_frames_leave_the_results_finite(name, options):
    black = np.zeros_like(SCENE)
    noise = np.random.default_rng(0).integers(0, 256, SCENE.shape, np.uint8)
    for first in (SCENE, black):
        tracker = started(name, first, **options)
        for image in (black, noise, black + 255, SCENE[:, :, 0]) * 3:
            result = tracker.update(image)
            assert np.isfinite(result.box).all()
            assert 0 <= result.confidence <= 1


def test_looking_elsewhere_teaches_nothing():
    plain, curious = (
        MODELS["wmil_fct"](CompressiveConfig(), np.random.default_rng(0)) for _ in "ab"
    )
    plain.start(SCENE, BOX)
    curious.start(SCENE, BOX)
    curious.locate(SCENE, Box(-20.0, 200.0, 90.0, 70.0))
    moved = np.roll(SCENE, 7, axis=1)
    assert curious.locate(moved, BOX) == plain.locate(moved, BOX)


@given(
    st.sampled_from(list(MODELS)),
    st.fixed_dictionaries(
        {
            "template_size": st.integers(0, 40),
            "channels": st.sampled_from(["grey", "gradient_colour"]),
            "context": st.floats(0, 1),
            "features": st.integers(1, 40),
            "selected": st.integers(1, 40),
            "largest_rectangle": st.floats(0.01, 1),
            "positive_radius": st.floats(0.5, 3),
            "negative_outer_radius": st.floats(4, 40),
            "coarse_radius": st.floats(2, 12),
            "coarse_step": st.integers(1, 32),
            "fine_step": st.integers(1, 8),
            "retention": st.floats(0, 1),
            "align": st.booleans(),
        }
    ),
    st.tuples(st.floats(0, 300), st.floats(0, 220), st.floats(4.5, 320), st.floats(4.5, 240)),
)
def test_any_valid_settings_give_finite_and_repeatable_results(name, options, box):
    frames = [np.roll(SCENE, 9 * i, axis=1) for i in range(3)]
    first, second = (list(map(started(name, box=box, **options).update, frames)) for _ in "ab")
    assert first == second
    assert np.isfinite([(*result.box, result.confidence) for result in first]).all()


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"fewest_rectangles": 3}, "most_rectangles must be at least 3"),
        ({"positive_radius": 5}, "negative_inner_radius must be at least 5"),
        ({"negative_inner_radius": 16}, "negative_outer_radius must be at least 17"),
    ],
)
def test_settings_that_contradict_each_other_are_named(options, named):
    with pytest.raises(ValueError, match=named):
        create_tracker("wmil_fct", **options)


def benchmark(data, seeds, suites=(), names=()):
    dataset = load_dataset(data / "sequences", list(suites), list(names))
    return run_dataset(dataset, parse_entrants("wmil_fct:long_term=false"), seeds)


def test_every_seed_follows_the_deer(data):
    assert min(score([run]).success for run in benchmark(data, 5, names=["Deer"])) >= 0.9


@pytest.mark.full
def test_the_defaults_beat_the_paper_on_its_own_clips(data):
    scores = score(benchmark(data, 5, suites=["wmil_fct"]))
    assert scores.success >= 0.85
    assert scores.centre_error <= 10
