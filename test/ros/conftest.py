"""One probe for all tests, and one node for those that need no process of their own."""

import pytest

from tensor_tracker_ros.pipeline.settings import Settings

PATIENT = {"frame_timeout": 3600.0}
"""A busy machine may pause a test for longer than the default timeout."""


@pytest.fixture(scope="session")
def ros():
    from .harness import Ros

    with Ros() as probe:
        yield probe


@pytest.fixture(scope="session")
def shared_node(ros):
    from .harness import NodeProcess

    with NodeProcess(ros, PATIENT) as process:
        yield process.ready()


@pytest.fixture
def node(shared_node):
    """A connected node with default settings, no targets, and no memory of earlier frames."""
    logged = len(shared_node.log)
    yield shared_node.connect()
    log = shared_node.log[logged:]
    print(log)
    defaults = Settings(PATIENT).values
    del defaults["autostart"], defaults["initial_roi"]
    shared_node.reset(**defaults, use_sim_time=False)
    assert "Traceback" not in log
