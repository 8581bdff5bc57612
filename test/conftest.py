"""Fixtures for every test."""

import os
from pathlib import Path

import cv2
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")
cv2.setNumThreads(1)


@pytest.fixture(scope="session")
def data():
    """The folder that holds sequences/ and bags/."""
    folder = os.environ.get("TENSOR_TRACKER_DATA", "")
    if not folder or not Path(folder, "sequences").is_dir():
        pytest.skip("TENSOR_TRACKER_DATA does not name a folder with sequences/ and bags/")
    return Path(folder)
