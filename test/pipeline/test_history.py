import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.pipeline.history import ENTRY_BYTES, Entry, History


def history_of(times, nbytes=0):
    history = History()
    for time in times:
        history.add(Entry(time, nbytes, None))
    return history


@given(st.lists(st.integers(0, 50_000), min_size=1), st.integers(0, 200_000))
def test_it_keeps_the_newest_frames_that_fit(sizes, limit):
    history = History()
    for time, size in enumerate(sizes):
        history.add(Entry(time, size, None))
        history.trim(limit)
    kept = sum(sizes[history.first :]) + ENTRY_BYTES * len(history)
    assert history.nbytes == kept
    assert kept <= limit or len(history) == 1
    assert history.first == 0 or kept + sizes[history.first - 1] + ENTRY_BYTES > limit
    assert history[history.last].time == len(sizes) - 1


@given(st.sets(st.integers(1, 1000), min_size=1), st.integers(0, 1100))
def test_it_finds_the_nearest_frame(times, offset):
    history, wanted = history_of(sorted(times)), min(times) + offset
    assert abs(history[history.find(wanted)].time - wanted) == min(abs(t - wanted) for t in times)


def test_a_time_before_the_oldest_frame_is_refused():
    with pytest.raises(ValueError, match=r"older than the buffer, which reaches back 2\.000 s"):
        history_of([5 * 10**9, 7 * 10**9]).find(10**9)


@pytest.mark.parametrize(("time", "kept"), [(5, [5]), (29, [10, 20, 29])])
def test_a_step_back_in_time_voids_the_later_frames(time, kept):
    history = history_of([10, 20, 30, time], nbytes=1)
    assert [history[number].time for number in range(history.first, history.last + 1)] == kept
    assert history.nbytes == len(kept) * (1 + ENTRY_BYTES)
