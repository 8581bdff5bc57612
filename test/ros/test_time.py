"""Stalls, simulated time, missing stamps and loops."""

import pytest
from diagnostic_msgs.msg import DiagnosticStatus
from rosgraph_msgs.msg import Clock
from std_msgs.msg import Float32

from tensor_tracker_ros import Status

from ..pipeline.scenes import HERE, picture, walk
from .harness import SECOND, box_of, nanoseconds, only, set_stamp

IMAGE = picture(HERE)


def is_lost(node):
    return any(track.status == Status.LOST for track in node.tracks[-1].tracks)


@pytest.mark.parametrize("stall", ["silence", "one stamp", "malformed"])
def test_without_usable_frames_targets_are_lost_until_frames_return(node, stall):
    confidences = node.listen(Float32, "~/confidence")
    node.start(HERE)
    node.step(IMAGE)
    assert node.set(frame_timeout=0.2).successful

    def stalled():
        if stall == "one stamp":
            node.send(IMAGE, node.stamp)
        elif stall == "malformed":
            node.send(IMAGE, step=1)
        return is_lost(node) and confidences and confidences[-1].data == 0

    node.wait(stalled)
    seen, lost = node.tracks
    track = only(lost.tracks)
    assert (track.confidence, track.ended, track.last_seen) == (0, False, seen.header.stamp)
    assert nanoseconds(lost.header.stamp) - nanoseconds(seen.header.stamp) >= 0.2 * SECOND
    assert only(node.step(IMAGE).tracks).status == Status.TRACKING


def test_the_diagnostics_go_stale_when_frames_stop(node):
    node.step(IMAGE)
    assert node.set(frame_timeout=0.2).successful
    status = node.diagnosis(until=lambda status: status.level == DiagnosticStatus.STALE)
    assert "has paused" in status.message


def test_the_timeout_follows_simulated_time(node):
    assert node.set(use_sim_time=True, frame_timeout=0.1).successful
    clock = node.publisher(Clock, "/clock")

    def tell(seconds):
        message = Clock()
        set_stamp(message.clock, round(seconds * SECOND))
        clock.publish(message)
        node.ros.spin(0.3)

    node.start(HERE)
    node.step(IMAGE)
    for seconds in (500.0, 500.05, 460.0):  # The clock begins, pauses and loops.
        tell(seconds)
        assert not is_lost(node)
    node.wait(lambda: tell(node.stamp / SECOND + len(node.tracks)) or is_lost(node))


def test_frames_without_stamps_are_all_new(node):
    path = walk(8)
    node.start(HERE)
    tracks = [only(node.step(picture(box), stamp=0).tracks) for box in path]
    assert tracks[-1].status == Status.TRACKING
    assert box_of(tracks[-1]).iou(path[-1]) > 0.7


def test_a_looping_bag_is_followed_and_voids_the_buffer(node):
    path = walk(10)
    node.start(HERE)
    node.follow(map(picture, path[:5]))
    before = node.stamp
    node.stamp -= 40 * SECOND
    tracks = node.follow(map(picture, path[5:]))
    assert all(track.status == Status.TRACKING for track in tracks)
    assert box_of(tracks[-1]).iou(path[-1]) > 0.7
    assert not node.start(HERE, "stale", stamp=before).success
