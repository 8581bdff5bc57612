import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros import create_tracker
from tensor_tracker_ros.pipeline.config import StartConfig, TargetsConfig, parse_box
from tensor_tracker_ros.pipeline.settings import OPTIONS, PREFIXES, Settings
from tensor_tracker_ros.trackers.catalogue import TRACKERS


def test_no_two_configs_claim_one_name():
    assert len(OPTIONS) == sum(len(config.options()) for config in PREFIXES)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"traker": "ct"}, "'traker': did you mean 'tracker'"),
        ({"tracker": "wmil_ftc"}, "did you mean 'wmil_fct'"),
        ({"weights": "here"}, "nanotrack.weights"),
        ({"max_targets": 0}, "max_targets must be from 1 to 256"),
        ({"frame_timeout": "soon"}, "frame_timeout must be a number"),
        ({"frame_mode": "all"}, "one of newest, every"),
        ({"primary_id": ""}, "must not be empty"),
        ({"initial_roi": None}, "initial_roi has no value"),
        ({"range_source": "height"}, "needs target_height"),
    ],
)
def test_a_bad_setting_is_named(values, message):
    with pytest.raises(ValueError, match=message):
        Settings(values)


def test_an_update_leaves_the_original_alone():
    first = Settings({"max_targets": 2})
    second = first.updated({"tracker": "ct"})
    assert (second[TargetsConfig].tracker, second[TargetsConfig].max_targets) == ("ct", 2)
    assert first[TargetsConfig].tracker != "ct"


@pytest.mark.parametrize("name", [name for name, family in TRACKERS.items() if family.ours])
def test_the_options_make_each_tracker(name):
    assert create_tracker(name, **Settings({"seed": 7}).tracker_options(name)).config.seed == 7


def test_a_list_or_a_lone_class_number_serves_for_text():
    config = Settings({"initial_roi": [1, 2, 30, 40.5], "detector_classes": 0})[StartConfig]
    assert (config.initial_roi, config.detector_classes) == ("1,2,30,40.5", "0")


@given(
    st.tuples(*[st.floats(-1e4, 1e4)] * 4),
    st.sampled_from([",", ", ", " ", "\t", ";"]),
    st.sampled_from(["{}", "[{}]", "({})", " {}\r\n"]),
)
def test_a_box_is_read_however_it_is_typed(box, separator, frame):
    assert parse_box(frame.format(separator.join(map(repr, box)))) == box


@pytest.mark.parametrize("text", ["", "1,2,3", "1,2,3,4,5", "a,b,c,d"])
def test_a_bad_box_is_shown(text):
    with pytest.raises(ValueError, match=f"four numbers.*{text!r}"):
        parse_box(text)
