"""Parameters at run time."""

from importlib.util import find_spec

import pytest
from rcl_interfaces.srv import DescribeParameters, GetParameters

from tensor_tracker_ros.pipeline.settings import OPTIONS

from ..pipeline.scenes import HERE, THERE, picture

BOTH = picture(HERE, THERE)


def test_every_setting_has_its_description_and_range(node):
    request = DescribeParameters.Request(names=list(OPTIONS))
    descriptors = node.call(DescribeParameters, "~/describe_parameters", request).descriptors
    for descriptor, option in zip(descriptors, OPTIONS.values(), strict=True):
        assert descriptor.description == option.description
        ranges = [*descriptor.integer_range, *descriptor.floating_point_range]
        limits = [(option.low, option.high)] if option.high is not None else []
        assert [(each.from_value, each.to_value) for each in ranges] == limits


def test_a_bad_change_is_named_and_nothing_of_it_applies(node):
    for values, reason in [
        ({"tracker": "ssi"}, "unknown tracker"),
        ({"tracker": "nanotrack"}, "Nano"),
        ({"lost_timeout": -1.0}, "lost_timeout"),
        ({"lost_timeout": -1}, "lost_timeout must be from"),
        ({"lost_timeout": float("nan")}, "lost_timeout"),
        ({"long_term": "no"}, "long_term must be true or false"),
        ({"frame_mode": None}, "frame_mode"),
        ({"range_source": "height"}, "needs target_height"),
        ({"click_topic": "two words"}, "click_topic is not a topic name"),
        ({"initial_roi": "1,2,30,40"}, "read-only"),
        ({"lost_timout": 3.0}, "'lost_timout': did you mean 'lost_timeout'"),
    ]:
        result = node.set(seed=5, **values)
        assert not result.successful
        assert reason.lower() in result.reason.lower()
    reply = node.call(GetParameters, "~/get_parameters", GetParameters.Request(names=["seed"]))
    assert reply.values[0].integer_value == 0


def test_a_change_applies_to_new_targets_and_spares_running_ones(node):
    node.step(BOTH)
    node.start(HERE, tracker="fct")
    assert node.set(tracker="ct", primary_id="second", lost_timeout=5).successful
    node.start(THERE, "second")
    tracks = [(t.id, t.tracker, t.primary, t.status) for t in node.step(BOTH).tracks]
    assert tracks == [("target", "fct", False, 2), ("second", "ct", True, 2)]


@pytest.mark.skipif(find_spec("tf2_ros") is not None, reason="tf2_ros is installed")
def test_a_change_that_this_installation_cannot_make_is_undone(node):
    result = node.set(fixed_frame="odom", max_targets=1)
    assert "needs tf2_ros" in result.reason
    node.start(HERE), node.start(THERE, "second")
    array = node.step(BOTH)
    assert (array.position_frame, len(array.tracks)) == ("camera", 2)
