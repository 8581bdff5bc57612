"""The boxes that start targets, and when."""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from ...pipeline.config import parse_box
from ...trackers.box import Box

SYNTAX = re.compile(
    r"(?:(?P<id>[^=]+)=)?(?P<box>[^@]*)(?:@\s*(?:(?P<frame>\d+)|(?P<seconds>\d*\.?\d+)\s*s))?"
)
SLACK = 5e-4
"""Seconds by which a frame may precede a typed time, which is usually rounded."""


class Moment(NamedTuple):
    """The first frame whose number, and whose time since the first frame, have reached these."""

    frame: int = 0
    seconds: float = 0.0

    def has_come(self, frame: int, seconds: float) -> bool:
        return frame >= self.frame and (not self.seconds or seconds >= self.seconds - SLACK)

    def __str__(self) -> str:
        return f"{self.seconds:g} s" if self.seconds else f"frame {self.frame}"


class Roi(NamedTuple):
    id: str
    box: Box
    start: Moment


def parse_rois(texts: Sequence[str], start: Moment, primary_id: str) -> list[Roi]:
    """From `[ID=]X,Y,W,H[@FRAME|@SECONDSs]`. An id that comes again is restarted."""
    rois = named([_roi(text, start) for text in texts], primary_id)
    for one, other in itertools.combinations(rois, 2):
        if (one.id, one.start) == (other.id, other.start):
            raise ValueError(f"{one.id!r} has two boxes at {one.start}")
    return rois


def named(rois: list[Roi], primary_id: str) -> list[Roi]:
    """Give ids to those without: the primary's, then target2, target3 and so on."""
    taken = {roi.id for roi in rois}
    names = itertools.chain([primary_id], (f"target{number}" for number in itertools.count(2)))
    free = (name for name in names if name not in taken)
    return [roi._replace(id=roi.id or next(free)) for roi in rois]


def _roi(text: str, start: Moment) -> Roi:
    parts = SYNTAX.fullmatch(text.strip())
    if parts is None:
        raise ValueError(f"in {text!r}, @ takes a frame, as in @120, or a time, as in @4.5s")
    if parts["frame"] or parts["seconds"]:
        start = Moment(int(parts["frame"] or 0), float(parts["seconds"] or 0))
    return Roi((parts["id"] or "").strip(), parse_box(parts["box"]), start)
