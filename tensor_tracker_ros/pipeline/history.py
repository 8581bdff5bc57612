"""Past frames, on which a late ROI can start."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from .frame import SECOND, Frame

ENTRY_BYTES = 4096
"""What a frame costs besides its pixels, so that tiny frames are bounded too."""


class Entry(NamedTuple):
    """A frame as it arrived. Most are never needed again, so it is decoded only on demand."""

    time: int
    nbytes: int
    load: Callable[[], Frame]


class History:
    """Frames in order of time, numbered so that dropping old ones moves none."""

    def __init__(self) -> None:
        self.first = 0
        """The number of the oldest frame."""
        self.nbytes = 0
        self._entries: deque[Entry] = deque()

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, number: int) -> Entry:
        return self._entries[number - self.first]

    @property
    def last(self) -> int:
        """The number of the newest frame."""
        return self.first + len(self) - 1

    def add(self, entry: Entry) -> None:
        """Keep a frame. If time has run back, as when a bag loops, the later ones are void."""
        while self._entries and entry.time < self._entries[-1].time:
            self.nbytes -= self._entries.pop().nbytes + ENTRY_BYTES
        self._entries.append(entry)
        self.nbytes += entry.nbytes + ENTRY_BYTES

    def trim(self, limit: float) -> None:
        """Drop the oldest frames down to a limit in bytes, but never the newest."""
        while self.nbytes > limit and len(self) > 1:
            self.nbytes -= self._entries.popleft().nbytes + ENTRY_BYTES
            self.first += 1

    def find(self, time: int) -> int:
        """The number of the frame nearest to a time. Raises ValueError if that is too old."""
        oldest, newest = self._entries[0].time, self._entries[-1].time
        if time < oldest:
            raise ValueError(
                f"the stamp is {(newest - time) / SECOND:.3f} s before the newest frame, older "
                f"than the buffer, which reaches back {(newest - oldest) / SECOND:.3f} s: "
                "send it sooner or raise buffer_megabytes"
            )
        after = min(bisect_left(self._entries, time, key=lambda entry: entry.time), len(self) - 1)
        nearby = (max(after - 1, 0), after)
        return self.first + min(nearby, key=lambda at: abs(self._entries[at].time - time))
