"""Two hosts, made of network namespaces joined by one link. Making them needs root."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from ..ros.harness import NODE_COMMAND, START_DEADLINE
from .follower import CONFIG
from .programs import ROI, running, write_bag

pytestmark = pytest.mark.full
PROFILE = str(CONFIG / "fastdds_large_images.xml")


def ip(host, command):
    return subprocess.check_output(["ip", "-n", host, *command.split()], text=True)


def on(host, *command):
    return ["ip", "netns", "exec", host, *command]


def camera(host, reliable=True):
    return on(
        host, sys.executable, "-c", f"import {__package__}.remote_camera as c; c.main({reliable})"
    )


def tracker(host):
    parameters = ["-p", f"initial_roi:='{ROI}'", "-p", "lost_timeout:=600"]
    return on(host, *NODE_COMMAND, "--ros-args", *parameters)


def packets_sent(host):
    return int(
        subprocess.check_output(on(host, "cat", "/sys/class/net/link0/statistics/tx_packets"))
    )


def seen_since(process, moment):
    return any(
        int(stamp) > moment for stamp in re.findall(r"status 2 at (\d+)\n", process.output())
    )


@pytest.fixture
def hosts(ros):
    names = [f"tensor-tracker-{os.getpid()}-{side}" for side in ("camera", "robot")]
    with ExitStack() as stack:
        for name in names:
            if not shutil.which("ip") or subprocess.call(["ip", "netns", "add", name]):
                pytest.skip("network namespaces need root and iproute2")
            stack.callback(subprocess.check_call, ["ip", "netns", "delete", name])
        ip(names[0], f"link add link0 type veth peer name link0 netns {names[1]}")
        for number, name in enumerate(names, 1):
            ip(name, "link set link0 addrgenmode none")  # IPv6 would send packets of its own.
            ip(name, f"address add 192.0.2.{number}/24 dev link0")
            ip(name, "link set lo up")
            ip(name, "link set link0 up")
        # A link runs up to a second later, and Fast DDS uses only those that run when it starts.
        ros.wait(lambda: all("state UP" in ip(name, "link show") for name in names), "the link")
        yield names


@pytest.fixture
def subnet(ros):
    """Discovery as on a robot. The namespaces reach nothing but each other."""
    return {**ros.env, "ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET", "ROS_LOCALHOST_ONLY": ""}


@pytest.mark.parametrize("reliable", [True, False])
def test_the_node_recovers_unaided_when_a_cut_link_is_restored(ros, hosts, subnet, reliable):
    env = {**subnet, "FASTRTPS_DEFAULT_PROFILES_FILE": PROFILE}
    with running(tracker(hosts[1]), env) as node, running(camera(hosts[0], reliable), env) as feed:
        ros.wait(lambda: seen_since(feed, 0), "tracks across the link", START_DEADLINE)
        for outage in (3, 30):  # After 20 s, Fast DDS forgets the other host altogether.
            cut = time.time()
            ip(hosts[0], "link set link0 down")
            ros.spin(outage)
            assert not seen_since(feed, cut)
            restored = time.time()
            ip(hosts[0], "link set link0 up")
            ros.wait(lambda: seen_since(feed, restored - 1), "tracks again", 60)  # noqa: B023
            print(f"tracking again {time.time() - restored:.1f} s after a cut of {outage} s")
        assert node.poll() is None
        assert "Traceback" not in node.output()


def test_the_profile_respects_the_localhost_setting(ros, hosts):
    env = {**ros.env, "FASTRTPS_DEFAULT_PROFILES_FILE": PROFILE}
    with running(tracker(hosts[0]), env), running(camera(hosts[0]), env) as feed:
        ros.wait(lambda: seen_since(feed, 0), "tracks", START_DEADLINE)
    assert packets_sent(hosts[0]) == 0


def test_the_demo_and_the_player_stay_on_loopback_whatever_the_shell_says(
    ros, hosts, subnet, tmp_path
):
    env = {**subnet, "ROS_STATIC_PEERS": "192.0.2.2"}
    program = on(hosts[0], sys.executable, "-m")
    bag = write_bag(tmp_path / "drive", compressed=True)
    with (
        running([*program, "tensor_tracker_ros.ros.player", bag], env) as player,
        running([*program, "tensor_tracker_ros.ros.demo"], env, tmp_path) as demo,
    ):
        assert demo.wait(START_DEADLINE) == 0
        assert "waiting for the tracker" in player.output()
    assert (tmp_path / "demo.mp4").stat().st_size > 100_000
    assert packets_sent(hosts[0]) == 0
    with running(camera(hosts[0]), env):
        ros.wait(lambda: packets_sent(hosts[0]), "an ordinary node's packets")
