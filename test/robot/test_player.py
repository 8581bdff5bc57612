"""The bag player, against the real node."""

import sys

import pytest

from ..ros.harness import Image, NodeProcess, TrackArray, box_of, nanoseconds
from . import world
from .programs import ROI, STAMPS, WALK, running, write_bag
from .rig import STILL

PLAYER = (sys.executable, "-m", "tensor_tracker_ros.ros.player")


@pytest.fixture(scope="module")
def bag(tmp_path_factory):
    return write_bag(tmp_path_factory.mktemp("bags") / "drive")


def test_a_bag_waits_for_the_node_and_plays_its_camera_alone(ros, bag):
    parameters = {"initial_roi": ROI, "frame_mode": "every", "range_source": "depth"}
    with NodeProcess(ros, {**parameters, "autostart": False, "use_sim_time": True}) as node:
        command = [*PLAYER, bag, "--image=front/image_raw", "--depth=/front/depth", "--clock"]
        command += ["--rate=100", "--ros-args", "-r", f"__ns:={node.namespace}"]
        with running([*command, "-r", "tracks:=tensor_tracker/tracks"], ros.env) as player:
            viewed = node.listen(Image, "image")
            assert node.transition("configure")
            tracks = node.listen(TrackArray, "~/tracks")
            assert not viewed
            published = ros.node.get_publisher_names_and_types_by_node("bag_player", node.namespace)
            assert node.transition("activate")
            assert node.wait(lambda: player.poll() is not None and len(tracks) >= len(STAMPS))
            assert player.returncode == 0

    topics = {name.rpartition("/")[2] for name, _ in published} - {"rosout", "parameter_events"}
    assert topics == {"image", "camera_info", "depth", "clock"}
    assert [nanoseconds(array.header.stamp) for array in tracks[: len(STAMPS)]] == STAMPS
    last = tracks[len(STAMPS) - 1].tracks[0]
    assert world.person_box(STILL, WALK[-1]).iou(world.Box(*box_of(last))) > 0.6
    assert last.position.z == pytest.approx(2.5)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [([], "/front/image_raw ("), (["--depth=/cmd_vel"], "no sensor_msgs/msg/Image on /cmd_vel")],
)
def test_an_ambiguous_image_or_a_topic_of_another_type_is_refused(ros, bag, arguments, reason):
    with running([*PLAYER, bag, *arguments], ros.env) as player:
        assert player.wait(60) == 1
        assert reason in player.output()
        assert "Traceback" not in player.output()
