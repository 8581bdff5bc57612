"""Every tracker as a test parameter, and a way to run one."""

import ctypes
import os

import cv2
import pytest

from tensor_tracker_ros import create_tracker
from tensor_tracker_ros.trackers.catalogue import TRACKERS

MAIN = ("tensor_dcf", "ssi_tdt", "wmil_fct")
WEIGHTS = os.environ.get("TENSOR_TRACKER_NANOTRACK", "")


def _marks(name):
    marks = [] if name in MAIN else [pytest.mark.full]
    if name == "nanotrack":
        return [
            *marks,
            pytest.mark.skipif(not WEIGHTS, reason="TENSOR_TRACKER_NANOTRACK is not set"),
        ]
    absent = not TRACKERS[name].ours and not hasattr(cv2, f"Tracker{name.upper()}_create")
    return [*marks, pytest.mark.skipif(absent, reason="needs opencv-contrib")]


every_tracker = pytest.mark.parametrize(
    "name", [pytest.param(name, marks=_marks(name)) for name in TRACKERS]
)
main_trackers = pytest.mark.parametrize("name", MAIN)


def excuse(name, *names):
    """Some cases fail inside OpenCV's own trackers, whose boxes the layer can only judge."""
    if name in names:
        pytest.xfail(f"a limit of OpenCV's {name}")


def started(name, image, box, **options):
    # OpenCV's MIL draws from C's generator, so it would depend on the tests that ran before.
    ctypes.CDLL(None).srand(1)
    tracker = create_tracker(
        name, **options, **({"weights": WEIGHTS} if name == "nanotrack" else {})
    )
    tracker.init(image, box)
    return tracker


def run(tracker, images):
    return [tracker.update(image) for image in images]
