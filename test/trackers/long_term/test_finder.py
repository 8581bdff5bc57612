import numpy as np
import pytest

from tensor_tracker_ros.trackers.correlation import CorrelationConfig
from tensor_tracker_ros.trackers.correlation.model import CorrelationModel
from tensor_tracker_ros.trackers.long_term.bystanders import Bystanders
from tensor_tracker_ros.trackers.long_term.calibration import WEIGHTS
from tensor_tracker_ros.trackers.long_term.camera import View
from tensor_tracker_ros.trackers.long_term.finder import Finder, Question
from tensor_tracker_ros.trackers.long_term.identity import Identity
from tensor_tracker_ros.trackers.long_term.judge import CONCLUSIVE, Judge
from tensor_tracker_ros.trackers.long_term.memory import Memory

from ...pipeline.scenes import HERE, THERE, picture


def memory_of(view, box):
    rng = np.random.default_rng(0)
    model = CorrelationModel(CorrelationConfig(), rng)
    model.start(view.image, box)
    identity = Identity(view, box, rng, setting=True)
    memory = Memory(model, identity, Judge(WEIGHTS["correlation"]), Bystanders(view, box))
    memory.judge.accustom(memory.sight(view, box).evidence)
    return memory


@pytest.mark.parametrize("twins", [False, True])
def test_only_two_things_that_pass_for_the_target_at_once_prove_a_look_alike(twins):
    memory, image = memory_of(View(picture(HERE)), HERE), picture(THERE)
    if twins:
        image[80:128, 60:108] = picture(HERE)[80:128, 60:108]
    finder = Finder(memory.identity)
    for _ in range(6):
        finder.find(memory, View(image), Question(HERE, 2.0, lost=True), 1.0)
    assert memory.judge.rivalry == (CONCLUSIVE if twins else -np.inf)
