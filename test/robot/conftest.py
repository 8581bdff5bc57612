"""A node with the shipped following parameters, on simulated time."""

import pytest

from ..ros.conftest import ros
from .follower import CONFIG

__all__ = ["ros"]


@pytest.fixture(scope="session")
def launch_node(ros):
    from ..ros.harness import NodeProcess

    arguments = ["--params-file", str(CONFIG / "follow.yaml")]
    return lambda: NodeProcess(ros, {"use_sim_time": True}, arguments)


@pytest.fixture(scope="package")
def following_node(launch_node):
    with launch_node() as process:
        yield process.ready()


@pytest.fixture
def node(following_node):
    """The node with no targets, no calibration and no memory of earlier frames."""
    yield following_node
    following_node.disconnect()
    assert following_node.transition("deactivate")
    assert following_node.set(fixed_frame="", range_source="depth").successful
    assert following_node.transition("activate")
    assert "Traceback" not in following_node.log
