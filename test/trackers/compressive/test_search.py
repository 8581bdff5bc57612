"""The sample sets and the search of Algorithm 1."""

from itertools import product
from math import hypot

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.trackers.compressive import CompressiveConfig
from tensor_tracker_ros.trackers.compressive.search import coarse_to_fine, dense, disc, ring

from .literal import PUBLISHED


def test_a_radius_of_four_gives_the_papers_45_positives():
    assert len(disc(PUBLISHED["positive_radius"])) == 45


@given(st.integers(1, 8), st.floats(9, 20), st.integers(1, 5))
def test_radii_are_strict(inner, outer, step):
    grid = list(product(range(-20, 21), repeat=2))
    on_steps = [(x, y) for x, y in grid if x % step == y % step == 0]
    assert sorted(map(tuple, disc(outer, step))) == [p for p in on_steps if hypot(*p) < outer]
    assert sorted(map(tuple, ring(inner, outer))) == [p for p in grid if inner < hypot(*p) < outer]


@pytest.mark.parametrize(("make", "samples"), [(coarse_to_fine, 121 + 305), (dense, 1941)])
@given(peak=st.tuples(st.integers(-17, 17), st.integers(-17, 17)))
def test_a_search_finds_the_peak_within_its_reach(make, samples, peak):
    search, tried = make(CompressiveConfig(**PUBLISHED)), []

    def hill(shifts):
        tried.extend(shifts)
        return -np.hypot(*(shifts - peak).T)

    assert tuple(search.best(hill)) == peak
    assert len(tried) == samples
    assert np.abs(tried).max() <= search.reach


@pytest.mark.parametrize(("penalty", "winner"), [(0.0, (15, 0)), (0.3, (0, 3))])
def test_the_motion_penalty_prefers_the_nearer_of_two_look_alikes(penalty, winner):
    def twins(shifts):
        return (shifts == (0, 3)).all(axis=1) + 1.1 * (shifts == (15, 0)).all(axis=1)

    assert tuple(coarse_to_fine(CompressiveConfig(motion_penalty=penalty)).best(twins)) == winner
