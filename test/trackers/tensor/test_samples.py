import numpy as np

from tensor_tracker_ros.trackers.tensor import TensorConfig
from tensor_tracker_ros.trackers.tensor.samples import Positives, Samples, negative_states

from .literal import PUBLISHED

TARGET, UNIT = np.array((100, 80, 3.0, 3.5)), np.array((20, 30))


def kept_after(frames, config):
    """The positives, where every element of a frame's sample is that frame's number."""

    def sample(frame):
        return Samples(np.full((1, 2, 2), frame, "f"), np.full((1, 3), frame, "f"))

    positives = Positives(config, sample(0))
    for frame in range(1, frames + 1):
        positives.add(sample(frame))
    tensors, descriptors = positives.samples
    np.testing.assert_array_equal(tensors[:, 0, 0], descriptors[:, 0])
    return sorted(descriptors[:, 0])


def test_the_published_positives_are_the_first_result_and_the_latest_forty():
    assert kept_after(100, TensorConfig(**PUBLISHED)) == [0] * 10 + list(range(61, 101))


def test_positives_average_over_their_period_and_at_their_rates():
    config = TensorConfig(first_positives=1, averaged_positives=2, recent_positives=2)
    ages = np.arange(30)
    means = [(rate * (1 - rate) ** ages * (30 - ages)).sum() for rate in (0.005, 0.01)]
    np.testing.assert_allclose(kept_after(30, config), (0, *means, 15.5, 25.5), rtol=1e-5)


def test_the_published_negatives_surround_the_target_at_its_own_size():
    rng = np.random.default_rng(0)
    offsets = negative_states(TensorConfig(**PUBLISHED), TARGET, UNIT, TARGET[None], rng) - TARGET
    x, y = (offsets[:, :2] / UNIT).T
    assert len(offsets) == 100
    assert not offsets[:, 2:].any()
    assert np.hypot(x, y).min() > 0.24
    assert np.histogram(np.arctan2(y, x), 8, (-np.pi, np.pi))[0].min() >= 10


def test_hard_negatives_are_the_best_particles_that_are_off_the_target():
    ranked = TARGET + np.outer((0, 2, 15, -3, -12, 18), (1, 0, 0, 0))
    config, rng = TensorConfig(hard_negatives=2), np.random.default_rng(0)
    states = negative_states(config, TARGET, UNIT, ranked, rng)
    np.testing.assert_array_equal(states[-2:], ranked[[2, 4]])
    assert (states[:, 2:] != TARGET[2:]).any(axis=1).sum() == 8
