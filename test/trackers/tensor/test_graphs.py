import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.trackers.tensor.graphs import affinity, laplacians

from . import literal

SEEDS = st.integers(0, 2**16)
COUNTS = st.tuples(st.integers(0, 4), st.integers(2, 14), st.integers(2, 12), st.integers(0, 4))


@given(SEEDS)
def test_affinities_are_equations_3_and_4(seed):
    x, y = literal.labelled(seed, shape=(6,))
    expected = literal.affinities(x, y)
    for side, sparse in ((y > 0, False), (y < 0, True)):
        apart = ~np.eye(side.sum(), dtype=bool)  # A loop adds nothing to a Laplacian.
        found = affinity(x[side], sparse)[apart]
        np.testing.assert_allclose(found, expected[np.ix_(side, side)][apart], atol=1e-4)
        assert (found == 0).any() == sparse


@given(SEEDS, COUNTS)
def test_laplacians_are_those_of_equations_2_and_5(seed, counts):
    x, y = literal.labelled(seed, counts)
    expected = [np.diag(w.sum(axis=1)) - w for w in literal.graphs(x, y)]
    np.testing.assert_allclose(laplacians(x, y), expected, atol=1e-5)


def test_copies_have_affinity_one_although_their_sigma_is_zero():
    x, _ = literal.labelled(0, shape=(6,))
    x[1:12] = x[1]
    weights = affinity(x, sparse=False)
    assert (weights[1:12, 1:12] == 1).all()
    assert weights[1:12, 12:].max() < 1e-9
