"""Real video over DDS gives the boxes of the Python API."""

import numpy as np
import pytest

from tensor_tracker_ros import Box, create_tracker
from tensor_tracker_ros.evaluation.datasets import load_dataset

from .harness import SECOND, box_of, only


@pytest.mark.parametrize("tracker", ["ssi_tdt", "wmil_fct"])
@pytest.mark.parametrize("name", ["Deer", "FaceOcc2"])
def test_the_node_gives_the_boxes_of_the_api(data, node, name, tracker):
    clip = only(load_dataset(data / "sequences", names=[name]).sequences)
    frames, first = clip.frames(), [round(value) for value in clip.truth[0]]
    assert node.set(tracker=tracker, seed=3).successful
    reference, image = create_tracker(tracker, seed=3), next(frames)
    node.step(image)
    assert node.start(first).success
    reference.init(image, first, stamp=node.stamp / SECOND)

    overlaps = []
    for image, truth in zip(frames, clip.truth[1:], strict=True):
        known, stamp = len(node.tracks), node.send(image)
        expected = reference.update(image, stamp=stamp / SECOND)
        track = only(node.tracks_at(stamp, known).tracks)
        assert (box_of(track), track.confidence, track.status) == (
            expected.box,
            expected.confidence,
            expected.status,
        )
        overlaps.append(box_of(track).iou(Box(*truth)))
    if (name, tracker) == ("Deer", "wmil_fct"):
        assert np.mean(np.greater(overlaps, 0.5)) >= 0.9
