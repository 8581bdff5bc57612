import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation, Slerp

from tensor_tracker_ros.media.bag.transforms import TransformTree

from .bags import tf

SECOND = 10**9


def matrix(shift, turn):
    return np.block([[Rotation.from_quat(turn).as_matrix(), np.c_[list(shift)]], [np.eye(4)[3]]])


@given(seed=st.integers(0, 1000), time=st.integers(100, 200))
def test_a_pose_across_the_tree_is_the_product_of_its_links(seed, time):
    rng = np.random.default_rng(seed)
    shifts, turns = rng.normal(size=(4, 3)), Rotation.from_quat(rng.normal(size=(4, 4)))
    early, late, mount, dock = zip(shifts, turns.as_quat(), strict=True)
    tree = TransformTree()
    tree.add(tf("odom", "base", 200, *late), static=False)
    tree.add(tf("/odom", "base", 100, *early), static=False)
    tree.add(tf("base", "camera", 0, *mount), static=True)
    tree.add(tf("odom", "dock", 0, *dock), static=True)

    share = (time - 100) / 100
    base = shifts[0] + share * (shifts[1] - shifts[0]), Slerp([0, 1], turns[:2])(share).as_quat()
    expected = np.linalg.inv(matrix(*dock)) @ matrix(*base) @ matrix(*mount)
    np.testing.assert_allclose(matrix(*tree.pose("/camera", "dock", time)), expected, atol=1e-9)


def test_nothing_is_extrapolated_or_remembered_for_long():
    tree = TransformTree()
    tree.add(tf("base", "camera", 0, (0, 0, 1)), static=True)
    for second in range(1, 31):
        tree.add(tf("odom", "base", second * SECOND, (second, 0, 0)), static=False)
    assert tree.pose("camera", "odom", 30 * SECOND).shift == pytest.approx((30, 0, 1))
    assert tree.pose("camera", "odom", 30 * SECOND + 1) is None
    assert tree.pose("camera", "odom", 5 * SECOND) is None
    assert tree.pose("camera", "map", 30 * SECOND) is None
    assert tree.pose("camera", "base", 99 * SECOND).shift == pytest.approx((0, 0, 1))
