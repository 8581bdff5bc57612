"""The launch files and the ros2 command line, wherever those are installed."""

import re
import shutil
import signal

import pytest
import yaml

from ..robot import world
from ..robot.programs import ROI, STAMPS, WALK, running, write_bag
from ..robot.rig import STILL, calibration
from ..ros.harness import START_DEADLINE, Image, TrackArray, image_message, nanoseconds

pytest.importorskip("launch_ros", reason="launch_ros is not installed")
pytestmark = pytest.mark.skipif(not shutil.which("ros2"), reason="ros2cli is not installed")

LAUNCH = ("ros2", "launch", "tensor_tracker_ros")


def finished(ros, *command):
    with running(command, ros.env) as process:
        ros.wait(lambda: process.poll() is not None, "the command to end", START_DEADLINE)
        return process.returncode, process.output()


def test_a_live_camera_is_launched_started_and_echoed_from_the_command_line(ros, tmp_path):
    pytest.importorskip("vision_msgs", reason="vision_msgs is not installed")
    file = tmp_path / "my robot.yaml"
    values = {"tracker": "ct", "range_source": "height", "target_height": 1.7, "frame_timeout": 60}
    file.write_text(yaml.safe_dump({"/**": {"ros__parameters": values}}))
    images = ros.node.create_publisher(Image, "/front/image_raw", 1)
    infos = ros.node.create_publisher(type(calibration()), "/front/camera_info", 1)
    frame = image_message(world.render(STILL, WALK[0])[0])
    timer = ros.node.create_timer(
        0.1, lambda: (infos.publish(calibration()), images.publish(frame))
    )
    arguments = ["image:=/front/image_raw", "tracker:=ssi_tdt", "namespace:=one"]
    arguments += ["pose_topic:=/goal_update"]

    def echoed(topic, kind):
        name = f"/one/tensor_tracker/{topic}"
        output = finished(ros, "ros2", "topic", "echo", "--no-daemon", "--once", name, kind)[1]
        return next(yaml.safe_load_all(output[output.index("header:") :]))

    with running(
        [*LAUNCH, "tracker.launch.py", *arguments, f"params_file:={file}"], ros.env
    ) as node:
        ros.wait(lambda: "ready:" in node.output(), "the node", START_DEADLINE)
        roi = "{{roi: {{x_offset: {}, y_offset: {}, width: {}, height: {}}}}}".format(
            *ROI.split(",")
        )
        service = (
            "/one/tensor_tracker/start_tracking",
            "tensor_tracker_interfaces/srv/StartTracking",
        )
        assert "success=True" in finished(ros, "ros2", "service", "call", *service, roi)[1]
        (track,) = echoed("tracks", "tensor_tracker_interfaces/msg/TrackArray")["tracks"]
        (detection,) = echoed("detections", "vision_msgs/msg/Detection2DArray")["detections"]
        assert ros.node.count_publishers("/goal_update") == 1
        node.send_signal(signal.SIGINT)
        assert node.wait(60) == 0
        assert "finished cleanly" in node.output()
    ros.node.destroy_timer(timer)
    assert (track["tracker"], track["status"]) == ("ssi_tdt", 2)
    assert track["position"]["z"] == pytest.approx(2.5, rel=0.15)
    centre = detection["bbox"]["center"]["position"]
    assert (centre["x"], centre["y"]) == pytest.approx(
        world.person_box(STILL, WALK[0]).centre, abs=3
    )


@pytest.mark.parametrize("compressed", [False, True])
def test_a_bag_is_played_through_the_node_and_the_launch_then_ends(ros, tmp_path, compressed):
    tracks, namespace = [], f"bag_{compressed}"
    ros.node.create_subscription(
        TrackArray, f"/{namespace}/tensor_tracker/tracks", tracks.append, 99
    )
    arguments = [f"bag:={write_bag(tmp_path / 'a drive', compressed)}", f"roi:={ROI}", "rate:=0.3"]
    arguments += [f"namespace:={namespace}", *([] if compressed else ["image:=/front/image_raw"])]
    code, output = finished(ros, *LAUNCH, "tracker.launch.py", *arguments)
    assert (code, output.count("finished cleanly")) == (0, 2)
    assert f"played {len(STAMPS)} frames" in output
    last = next(array for array in tracks if nanoseconds(array.header.stamp) == STAMPS[-1])
    assert (last.tracks[0].status, last.tracks[0].has_bearing) == (2, True)


def test_a_missing_parameter_file_stops_the_launch(ros):
    code, output = finished(ros, *LAUNCH, "tracker.launch.py", "params_file:=no_such.yaml")
    assert code == 1
    assert "no_such.yaml does not exist" in output


@pytest.mark.full
def test_the_demo_launches(ros, tmp_path):
    code, output = finished(ros, *LAUNCH, "demo.launch.py", f"output:={tmp_path / 'out.mp4'}")
    assert (code, output.count("finished cleanly")) == (0, 2)
    assert re.search(r"300 frames: \d+ TRACKING", output)
    assert (tmp_path / "out.mp4").exists()


def test_following_gives_each_server_its_parameters_and_routes_cmd_vel_by_the_monitor(
    ros, tmp_path
):
    """Nav2's programs are replaced by ones that print their arguments, so nothing can drive."""
    for package, program in [
        ("opennav_following", "opennav_following"),
        ("nav2_collision_monitor", "collision_monitor"),
        ("nav2_lifecycle_manager", "lifecycle_manager"),
    ]:
        script = tmp_path / "lib" / package / program
        for path in (tmp_path / "share/ament_index/resource_index/packages" / package, script):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text('#!/bin/sh\necho "$@"\nexec sleep 600\n')
        script.chmod(0o755)
    env = {**ros.env, "AMENT_PREFIX_PATH": f"{tmp_path}:{ros.env['AMENT_PREFIX_PATH']}"}
    with running([*LAUNCH, "follow.launch.py", "image:=/front/image_raw"], env) as launch:
        ros.wait(lambda: "on /front/image_raw" in launch.output(), "the node", START_DEADLINE)
        ros.wait(lambda: ros.node.count_subscribers("/depth"), "follow.yaml's depth input")
        output = launch.output()
    assert re.search(
        r"__node:=following_server .*nav2/follow.yaml.*cmd_vel:=cmd_vel_follow", output
    )
    assert re.search(r"__node:=collision_monitor .*nav2/follow.yaml", output)
