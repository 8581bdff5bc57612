"""Harder sequences made from ordinary ones: the target is hidden or gone, or frames are lost."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import compress, cycle, islice

import cv2
import numpy as np

from ..trackers.box import Box
from ..trackers.image import Array, as_colour, window
from .sequence import Dataset, Sequence

LENGTH = 150
"""Frames taken from the start of each sequence."""
SHORTEST = 100
"""Sequences with fewer frames have no room for an absence, and are left out."""
LEAVES, RETURNS, TRANSIT = 35, 70, 10
"""The frames at which the target starts to go and to come back, and how many each move takes."""
MOVES = LEAVES, LEAVES + TRANSIT, RETURNS, RETURNS + TRANSIT
VISIBLE = 0.3
"""The target counts as absent when less than this share of it shows."""


@dataclass(frozen=True, eq=False)
class Overlaid:
    """A sequence whose frames are shifted over a still from other footage, or covered by one."""

    name: str
    truth: Array
    stamps: Array
    base: Sequence
    other: Sequence
    shifts: Array
    """N x 2: how far each frame moves."""
    covers: Array
    """N x 4: the box that the still covers in each frame. All have one size."""
    part: Box | None = None
    """The part of the still that covers, if not all of it."""

    def frames(self) -> Iterator[Array]:
        still = as_colour(next(self.other.frames()))
        for index, frame in enumerate(islice(self.base.frames(), len(self.truth))):
            if index == 0:
                backdrop = cv2.resize(still, frame.shape[1::-1], interpolation=cv2.INTER_AREA)
                size = self.covers[0, 2:].tolist()
                cover = (
                    window(still, self.part, *size)
                    if self.part
                    else cv2.resize(still, size, interpolation=cv2.INTER_AREA)
                )
            view = _pasted(backdrop.copy(), as_colour(frame), *self.shifts[index])
            yield _pasted(view, cover, *self.covers[index, :2])


@dataclass(frozen=True, eq=False)
class Thinned:
    """A sequence that has lost some of its frames."""

    name: str
    truth: Array
    stamps: Array
    base: Sequence
    kept: Array

    def frames(self) -> Iterator[Array]:
        return compress(self.base.frames(), self.kept)


@dataclass(frozen=True, eq=False)
class Replaced:
    """A sequence that gives way for good to other footage, which repeats as often as it must."""

    name: str
    truth: Array
    stamps: Array
    base: Sequence
    others: list[Sequence]

    def frames(self) -> Iterator[Array]:
        size = tuple(_frame_size(self.base).tolist())
        yield from islice(self.base.frames(), RETURNS)
        later = (frame for other in cycle(self.others) for frame in other.frames())
        yield from (cv2.resize(frame, size) for frame in islice(later, len(self.truth) - RETURNS))


def occluded(base: Sequence, other: Sequence) -> Sequence:
    """A panel slides over the target, stays with it, and leaves on the other side."""
    covers = _covers(base, 1.6, slice(LEAVES, RETURNS + TRANSIT))
    covers[:, 0] += covers[:, 2] * np.interp(np.arange(len(covers)), MOVES, (-1, 0, 0, 1))
    covers[: LEAVES - 5, :2] = covers[RETURNS + TRANSIT + 5 :, :2] = -covers[0, 2:]
    return _overlaid("occluded", base, other, np.zeros((len(covers), 2)), covers)


def swapped(base: Sequence, other: Sequence) -> Sequence:
    """Another sequence's target takes the target's place, in the same surroundings."""
    covers = _covers(base, 1.2, slice(LEAVES, RETURNS))
    covers[:LEAVES, :2] = covers[RETURNS:, :2] = -covers[0, 2:]
    covered = _overlaid("swapped", base, other, np.zeros((len(covers), 2)), covers)
    return replace(covered, part=Box(*other.truth[0]).grown(1.2))


def looked_away(base: Sequence, other: Sequence) -> Sequence:
    """The camera pans to another scene, and back."""
    frames = np.arange(len(base.truth[:LENGTH]))
    turned = np.sin(np.interp(frames, MOVES, (0, 1, 1, 0)) * np.pi / 2) ** 2
    return _overlaid("away", base, other, np.outer(turned, (_frame_size(base)[0], 0)))


def moved(base: Sequence, other: Sequence) -> Sequence:
    """The picture cuts to another scene, and comes back with the target somewhere else."""
    size = _frame_size(base)
    later = base.truth[RETURNS:LENGTH]
    middle = (later[:, :2] + later[:, 2:] / 2).mean(axis=0)
    shifts = np.zeros((len(base.truth[:LENGTH]), 2))
    shifts[LEAVES:RETURNS] = size
    shifts[RETURNS:] = np.where(middle < size / 2, 0.3, -0.3) * size
    return _overlaid("elsewhere", base, other, shifts)


def gone(base: Sequence, *others: Sequence, length: int = LENGTH) -> Sequence:
    """The picture cuts to other footage, and the target never comes back."""
    truth = np.full((length, 4), np.nan)
    truth[:RETURNS] = base.truth[:RETURNS]
    stamps = np.arange(length) * (base.stamps[1] - base.stamps[0])
    return Replaced(f"{base.name}/gone", truth, stamps, base, list(others))


def dropped(base: Sequence, other: Sequence) -> Sequence:
    """Each frame but the first is lost with a probability of one half."""
    kept = np.random.default_rng(zlib.crc32(base.name.encode())).random(len(base.truth)) < 0.5
    kept[0], kept[2 * LENGTH :] = True, False
    kept = kept[: np.flatnonzero(kept)[-1] + 1]
    chosen = np.flatnonzero(kept)
    return Thinned(f"{base.name}/dropped", base.truth[chosen], base.stamps[chosen], base, kept)


STRESSES: dict[str, Callable[[Sequence, Sequence], Sequence]] = {
    "occluded": occluded,
    "swapped": swapped,
    "away": looked_away,
    "elsewhere": moved,
    "dropped": dropped,
    "gone": gone,
}


def stressed(dataset: Dataset) -> Dataset:
    """One suite for each kind of stress, from the sequences in which the target never leaves."""
    bases = [
        each
        for each in dataset.sequences
        if len(each.truth) >= SHORTEST and not np.isnan(each.truth).any()
    ]
    if len(bases) < 2:
        raise ValueError(
            f"stress tests need two sequences of {SHORTEST} frames or more in which the target is "
            f"never absent, and the dataset has {len(bases)}"
        )
    # Neighbours in a list are often cut from one video, so the other footage comes from afar.
    others = bases[len(bases) // 2 :] + bases[: len(bases) // 2]
    parts = [Dataset.of(kind, list(map(make, bases, others))) for kind, make in STRESSES.items()]
    return Dataset(
        [each for part in parts for each in part.sequences],
        {suite: members for part in parts for suite, members in part.suites.items()},
    )


def _covers(base: Sequence, growth: float, frames: slice) -> Array:
    """Boxes of one size, centred on the target, that exceed it by `growth` in these frames."""
    truth = base.truth[:LENGTH]
    size = np.ceil(growth * truth[frames, 2:].max(axis=0))
    corners = truth[:, :2] + (truth[:, 2:] - size) / 2
    return np.column_stack((corners, np.broadcast_to(size, corners.shape)))


def _overlaid(
    kind: str, base: Sequence, other: Sequence, shifts: Array, covers: Array | None = None
) -> Overlaid:
    shifts = np.round(shifts).astype(int)
    covers = np.tile((-1, -1, 1, 1), (len(shifts), 1)) if covers is None else covers.astype(int)
    width, height = _frame_size(base)
    truth = np.full((len(shifts), 4), np.nan)
    for index, (shift, cover) in enumerate(zip(shifts, covers, strict=True)):
        whole = Box(*(base.truth[index, :2] + shift), *base.truth[index, 2:])
        inside = whole.clipped(width, height)
        if inside.area - inside.intersection(Box(*cover)).area >= VISIBLE * whole.area:
            truth[index] = inside
    stamps = base.stamps[: len(truth)]
    return Overlaid(f"{base.name}/{kind}", truth, stamps, base, other, shifts, covers)


def _frame_size(sequence: Sequence) -> Array:
    return np.array(next(sequence.frames()).shape[1::-1])


def _pasted(canvas: Array, image: Array, x: int, y: int) -> Array:
    place = Box(x, y, *image.shape[1::-1]).clipped(*canvas.shape[1::-1])
    left, top, width, height = map(int, place)
    if width and height:
        part = image[top - y : top - y + height, left - x : left - x + width]
        canvas[top : top + height, left : left + width] = part
    return canvas
