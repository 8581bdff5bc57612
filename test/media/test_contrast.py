import numpy as np
import pytest

from tensor_tracker_ros.media.contrast import SteadyContrast

ROOM = np.tile(np.linspace(7000, 7300, 160).astype(np.uint16), (120, 1))


def test_a_narrow_range_is_stretched_despite_dead_and_hot_pixels():
    frame = ROOM.copy()
    frame[::40, ::40], frame[20::40, 20::40] = 0, 65535
    row = SteadyContrast().to_8_bits(frame)[1]
    assert row == pytest.approx(np.linspace(0, 255, 160), abs=4)


@pytest.mark.parametrize("heat", [7600, 9000, 40000])
def test_something_hot_coming_into_view_does_not_make_the_rest_jump(heat):
    contrast, hot = SteadyContrast(), ROOM.copy()
    hot[:30, :30] = heat
    frames = [ROOM] * 5 + [hot] * 60 + [ROOM, hot] * 10 + [ROOM] * 60
    wall = np.array([contrast.to_8_bits(frame)[100, 80] for frame in frames], int)
    assert np.abs(np.diff(wall)).max() <= 6
    assert wall.min() > 30


def test_slow_drift_is_followed():
    contrast = SteadyContrast()
    for drift in range(600):
        shown = contrast.to_8_bits(ROOM + np.uint16(drift // 2))
    assert int(shown[0, 80]) == pytest.approx(128, abs=30)


@pytest.mark.parametrize("before", [ROOM + np.uint16(3000), (ROOM - np.uint16(7000)) * 200])
def test_a_change_of_mode_is_followed_at_once(before):
    contrast = SteadyContrast()
    contrast.to_8_bits(before)
    assert np.array_equal(contrast.to_8_bits(ROOM), SteadyContrast().to_8_bits(ROOM))


def test_a_blank_wall_does_not_become_noise():
    noise = np.random.default_rng(0).integers(7000, 7004, ROOM.shape, np.uint16)
    assert np.ptp(SteadyContrast().to_8_bits(noise)) < 16
