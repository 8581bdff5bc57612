"""Many frames, with restarts, losses, bad frames, loops and changes of size."""

import re
from pathlib import Path

import numpy as np

from ...pipeline.scenes import HERE, THERE, picture, walk
from ..harness import SECOND, image_message, nanoseconds

SOAK_PARAMETERS = {"frame_mode": "every", "lost_timeout": 1.2}
EPISODE = 1000
AHEAD = 8
"""Frames that may be on their way, so that the node never waits for the camera."""


def memory(node, field):
    """Megabytes, from the kernel's account of the process."""
    status = Path(f"/proc/{node.process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) * 1024 / 1e6


def soak(node, count):
    """The node's private memory after each episode, its peak resident size, and its diagnostics."""
    path = walk(25) + walk(25)[::-1]
    plain = [image_message(picture(box, THERE)) for box in path]
    large = image_message(picture(HERE, THERE).repeat(2, 0).repeat(2, 1))
    gone, black = image_message(picture()), image_message(np.zeros_like(picture()))
    malformed = image_message(picture(), step=7)
    episode = [*plain * 8, *[gone] * 40, *plain * 5, *[black] * 40, *[large] * 20, *plain * 4]
    readings = []
    node.connect()
    for number in range(count // EPISODE):
        if number % 10 == 9:
            node.stamp -= 40 * SECOND
        first = _send(node, plain[:20])
        assert node.start(HERE, stamp=first).success
        assert node.start(THERE, f"other{number}").success
        _send(node, plain[20:])
        assert node.stop(f"other{number}").success
        for start in range(0, len(episode), 50):
            _send(node, episode[start : start + 50], malformed)
            if start == 500:
                assert node.start(path[-1]).success
        readings.append(memory(node, "RssAnon"))
    status = node.diagnosis()
    peak = memory(node, "VmHWM")
    assert "Traceback" not in node.log
    assert "raised" not in node.log
    assert node.end() == 0
    return readings, peak, status


def _send(node, messages, bad=None):
    """Publish frames as fast as they are processed. Returns the stamp of the first."""
    node.tracks.clear()
    if bad is not None:
        node.send(bad)
    stamps = []
    for message in messages:
        stamps.append(node.send(message))
        node.wait(lambda: len(node.tracks) + AHEAD > len(stamps), "the node to keep up")
    node.wait(lambda: node.tracks and nanoseconds(node.tracks[-1].header.stamp) >= stamps[-1])
    return stamps[0]
