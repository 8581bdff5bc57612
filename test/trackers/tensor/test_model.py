"""The four trackers as wholes, without the long-term layer."""

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numba.core.dispatcher import Dispatcher

from tensor_tracker_ros import Box, create_tracker
from tensor_tracker_ros.evaluation.datasets import load_dataset
from tensor_tracker_ros.evaluation.entrant import parse_entrants
from tensor_tracker_ros.evaluation.metrics import score
from tensor_tracker_ros.evaluation.runner import run_dataset
from tensor_tracker_ros.trackers import tensor
from tensor_tracker_ros.trackers.tensor import MODELS, VARIANTS, TensorConfig

from ...pipeline.scenes import HERE, moved, picture, texture, walk
from .literal import PARAMETERS, PUBLISHED

STILL = picture(HERE)
BLACK = np.zeros_like(STILL)
NOISE = np.random.default_rng(0).integers(0, 256, STILL.shape, np.uint8)


def started(name="ssi_tdt", image=STILL, box=HERE, **options):
    tracker = create_tracker(name, long_term=False, **options)
    tracker.init(image, box)
    return tracker


def test_the_parameter_file_holds_section_3_and_leaves_nothing_to_our_defaults():
    assert PARAMETERS["long_term"] is False
    assert set(PUBLISHED) | {"channel_rank"} == set(TensorConfig.options())


def test_a_published_frame_has_the_papers_sample_counts():
    fits, described = [], []

    def fit(samples, labels, start, **settings):
        counts = [np.count_nonzero(part) for part in (labels == 1, labels == -1, abs(labels) == 2)]
        fits.append((samples.shape, counts, start, settings["ranks"], settings["alternations"]))
        return tensor.fit_tensors(samples, labels, start, **settings)

    def describe(patches):
        described.append(patches.shape)
        return tensor.describe(patches)

    variant = VARIANTS["ssi_tdt"]._replace(fit=fit, describe=describe)
    model = tensor.TensorModel(variant, TensorConfig(**PUBLISHED), np.random.default_rng(0))
    model.start(STILL, HERE)
    assert fits[-1] == ((150, 32, 32), [50, 100, 0], None, (2, 2), 3)
    fits.clear()
    model.locate(picture(moved(HERE, 3)), HERE)
    assert fits == [((210, 32, 32), [50, 100, 60], None, (2, 2), 3)] * 2
    assert described[-1] == (600, 32, 32)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("options", [{}, PUBLISHED], ids=["defaults", "published"])
def test_a_moving_patch_is_followed(name, options):
    tracker = started(name, **options)
    for box in walk(8, step=(3, 2))[1:]:
        result = tracker.update(picture(box))
        assert result.box.iou(box) > 0.7
        assert result.confidence > 0.3


def test_the_ablations_differ_and_a_seed_repeats():
    def boxes(name, seed):
        # A weighted mean of the particles shows any change in their margins.
        tracker = started(name, seed=seed, **PUBLISHED | {"temperature": 0.1, "particles": 200})
        return tuple(tracker.update(picture(box)).box for box in walk(4)[1:])

    assert len({boxes(name, 0) for name in MODELS} | {boxes("ssi_tdt", 1)}) == 5
    assert boxes("ssi_tdt", 0) == boxes("ssi_tdt", 0)


@pytest.mark.parametrize("rate", [0.985, 1.015])
def test_a_zoom_is_followed(rate):
    tracker = started()
    for frame in range(1, 31):
        zoom = cv2.getRotationMatrix2D(HERE.centre, 0, rate**frame)
        result = tracker.update(cv2.warpAffine(STILL, zoom, (320, 240)))
    assert result.box.size == pytest.approx(HERE.size * rate**30, rel=0.08)


@pytest.mark.parametrize("hidden", [picture(None), picture(None, HERE), BLACK, NOISE])
def test_the_score_falls_when_the_target_is_hidden_and_looking_learns_nothing(hidden):
    model = MODELS["ssi_tdt"](TensorConfig(), np.random.default_rng(0))
    model.start(STILL, HERE)
    assert max(model.locate(hidden, HERE).score for _ in range(3)) < 0.5
    assert model.locate(STILL, HERE).score == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("frames", [100, pytest.param(1000, marks=pytest.mark.full)])
@pytest.mark.parametrize("grain", [0, 3])
def test_a_still_scene_keeps_its_box(frames, grain):
    tracker, rng = started(), np.random.default_rng(0)
    for _ in range(frames):
        frame = cv2.add(STILL, rng.integers(0, grain + 1, STILL.shape, np.uint8))
        np.testing.assert_allclose(tracker.update(frame).box, HERE, atol=1 if grain else 0.01)


@pytest.mark.parametrize("box", [Box(300, 350, 500, 10), Box(6, 6, 1268, 708), Box(90, 90, 12, 12)])
def test_boxes_of_extreme_shape_and_size_are_followed(box):
    scene = texture(1, 1280, 720, max(int(box.height) // 8, 4))
    tracker = started(image=scene, box=box)
    for frame in range(1, 6):
        result = tracker.update(np.roll(scene, (frame, 2 * frame), (0, 1)))
    assert result.box.iou(moved(box, 10, 5)) > 0.75


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("first", [STILL, BLACK], ids=["textured", "black"])
def test_black_and_noise_frames_give_finite_boxes(name, first):
    tracker = started(name, first)
    for frame in [BLACK] * 6 + [NOISE, BLACK + 255, NOISE[::-1], STILL]:
        result = tracker.update(frame)
        assert np.isfinite(result.box).all()
        assert 0 <= result.confidence <= 1


def test_the_target_is_kept_when_frames_turn_grey_and_back():
    tracker = started()
    for index, box in enumerate(walk(16)):
        frame = cv2.cvtColor(picture(box), cv2.COLOR_BGR2GRAY) if index // 4 % 2 else picture(box)
        assert tracker.update(frame).box.iou(box) > 0.8


def test_read_only_and_grey_frames_compile_nothing_new():
    def compiled():
        modules = [part for part in vars(tensor).values() if isinstance(part, type(tensor))]
        members = [member for module in modules for member in vars(module).values()]
        return sum(len(member.signatures) for member in members if isinstance(member, Dispatcher))

    started().update(STILL)
    before = compiled()
    for frame in (STILL.copy(), STILL[..., 0].copy()):
        frame.flags.writeable = False
        for name in MODELS:
            started(name, frame, Box(20, 30, 200, 9)).update(frame)
    assert compiled() == before > 0


def any_value(option):
    if option.choices or isinstance(option.default, bool):
        return st.sampled_from(option.choices or (False, True))
    if isinstance(option.default, float):
        return st.floats(option.low, option.high)
    return st.integers(option.low, min(option.high, option.low + 11))


@settings(max_examples=40)
@given(
    st.sampled_from(sorted(MODELS)),
    st.fixed_dictionaries({key: any_value(o) for key, o in TensorConfig.options().items()}),
)
def test_any_allowed_settings_give_finite_boxes(name, options):
    tracker = started(name, **options)
    for frame in (picture(moved(HERE, 2)), BLACK, STILL):
        result = tracker.update(frame)
        assert np.isfinite([*result.box, result.confidence]).all()


def test_real_clips_with_fast_motion_and_a_change_of_size(data):
    dataset = load_dataset(data / "sequences", (), ("Deer", "CarScale"))
    runs = run_dataset(dataset, parse_entrants("ssi_tdt:long_term=false"), 1, 1)
    assert min(score([run]).success for run in runs) >= 0.8


@pytest.mark.full
def test_the_defaults_succeed_on_nine_frames_in_ten_of_the_papers_clips(data):
    dataset = load_dataset(data / "sequences", ("ssi_tdt",), ())
    runs = run_dataset(dataset, parse_entrants("ssi_tdt:long_term=false"), 5, 1)
    assert score(runs).success >= 0.9
