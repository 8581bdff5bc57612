"""A simulated robot follows a person by `~/target_pose` alone, in a closed loop."""

import math
import signal

import numpy as np
import pytest

from tensor_tracker_ros.pipeline.frame import SECOND
from tensor_tracker_ros.pipeline.parameter_file import load_settings

from ..ros.harness import PERIOD, set_stamp
from . import world
from .follower import CONFIG, CYCLE, NAV2, SERVER, Follower
from .rig import Rig, in_millimetres

# isort: split
from rosgraph_msgs.msg import Clock

SOURCES = {
    "depth": {"range_source": "depth"},
    "ground": {"range_source": "ground", "camera_height": world.CAMERA_HEIGHT},
    "height": {"range_source": "height", "target_height": world.PERSON_HEIGHT},
}
FRAME = PERIOD / SECOND
STOP_WITHIN = 0.7


class Loop:
    """The camera runs at 30 Hz, and each pose reaches the controller one frame after its stamp."""

    def __init__(self, node, source):
        self.rig, self.robot = Rig(node, **SOURCES[source]), Follower()
        self.person = np.array((3.0, 0.3))
        self.visible = self.filming = True
        self.excess = 0.0
        """The most by which a pose has put the person too far away, as a share of the truth."""
        self._clock = node.publisher(Clock, "/clock")
        self.rig.start(self.person)
        self._now = node.stamp / SECOND

    @property
    def distance(self):
        return math.dist(self.person, self.robot.pose[:2])

    def frame(self, velocity):
        """Advance by one frame, in which the person moves at this velocity."""
        node, (x, y, yaw), pose = self.rig.node, self.robot.pose, None
        self.person = self.person + FRAME * np.array(velocity)
        clock = Clock()
        set_stamp(clock.clock, node.stamp + PERIOD)
        self._clock.publish(clock)
        if self.filming:
            image, depth = world.render(self.robot.pose, self.person if self.visible else None)
            pose = self.rig.step(image, in_millimetres(depth))[1]
        else:
            node.stamp += PERIOD
            node.ros.spin(0.01)
        while self._now < node.stamp / SECOND + FRAME:
            self._now += CYCLE
            self.robot.cycle(self._now)
        if pose is not None:
            ahead, left = pose.pose.position.z, -pose.pose.position.x
            offset = complex(ahead, left) * complex(math.cos(yaw), math.sin(yaw))
            self.robot.detect((x + offset.real, y + offset.imag), node.stamp / SECOND)
            self.excess = max(self.excess, abs(offset) / math.dist(self.person, (x, y)) - 1)

    def get_up_to_speed(self):
        for _ in range(20):
            self.frame((0.5, 0))
        assert self.robot.speed > 0.45

    def time_to_stop(self):
        """Seconds from the last good frame until the base is at rest for good, rounded up."""
        moving = []
        for _ in range(round((STOP_WITHIN + 1) / FRAME)):
            self.frame((0.5, 0))
            moving.append(bool(self.robot.speed or any(self.robot.command)))
        assert self.rig.pose_stamps() == self.rig.ranged_stamps()
        seconds = (np.flatnonzero(moving)[-1] + 3) * FRAME
        print(f"at rest after {seconds:.2f} s")
        return seconds


def test_the_shipped_parameters_are_safe():
    monitor = NAV2["/**/collision_monitor"]["ros__parameters"]
    assert SERVER["detection_timeout"] <= 0.5
    assert SERVER["controller"]["v_linear_max"] <= 0.5
    assert monitor["cmd_vel_out_topic"] == "cmd_vel" != monitor["cmd_vel_in_topic"]
    assert load_settings(CONFIG / "follow.yaml").values["lost_timeout"] == 10


@pytest.mark.parametrize(
    "source", ["depth", "height", pytest.param("ground", marks=pytest.mark.full)]
)
def test_the_robot_follows_a_person_round_a_bend(node, source):
    loop, distances = Loop(node, source), []
    for heading in np.linspace(0, 1.3, 210):
        loop.frame((0.35 * math.cos(heading), 0.35 * math.sin(heading)))
        distances.append(loop.distance)
    print(f"from {max(distances):.2f} m to {distances[-1]:.2f} m")
    assert 1.2 < min(distances) <= distances[-1] < 2.0
    assert abs(math.atan2(*world.relative(loop.robot.pose, loop.person)[::-1])) < 0.3
    assert loop.robot.pose[2] > 0.3


@pytest.mark.parametrize("source", SOURCES)
def test_the_robot_stops_when_the_person_vanishes(node, source):
    loop = Loop(node, source)
    loop.get_up_to_speed()
    loop.visible = False
    assert loop.time_to_stop() <= STOP_WITHIN


def test_the_robot_stops_when_the_camera_stalls(node):
    loop = Loop(node, "depth")
    loop.get_up_to_speed()
    loop.filming = False
    assert loop.time_to_stop() <= STOP_WITHIN
    node.wait(lambda: node.tracks[-1].tracks[0].status == 0, "LOST")
    assert loop.rig.pose_stamps() == loop.rig.ranged_stamps()


def test_the_robot_stops_when_the_node_dies(launch_node):
    with launch_node() as node:
        loop = Loop(node.ready(), "depth")
        loop.get_up_to_speed()
        node.end(signal.SIGKILL)
        loop.filming = False
        assert loop.time_to_stop() <= STOP_WITHIN


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("pace", [pytest.param(0.5, marks=pytest.mark.full), 1.2])
def test_the_robot_never_advances_on_a_person_who_walks_up(node, source, pace):
    loop, close = Loop(node, source), 0
    while close < 30:
        close += loop.distance <= 0.4
        towards = (loop.robot.pose[:2] - loop.person) / loop.distance
        loop.frame((0, 0) if close else pace * towards)
        if loop.distance < 1.2:
            assert loop.robot.command[0] == 0, f"advanced at {loop.distance:.2f} m"
    print(f"the range was at most {loop.excess:.0%} too far")
    assert loop.excess < 0.25
