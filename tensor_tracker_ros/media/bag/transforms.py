"""A bag's tf tree, which answers as tf2 does: by interpolation, and never by extrapolation."""

import bisect
import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .reader import nanoseconds

MEMORY = 10 * 10**9
"""Nanoseconds for which a transform is kept."""
Vector = tuple[float, ...]


class Transform(NamedTuple):
    """The pose of a frame in its parent. The quaternion is x, y, z, w."""

    shift: Vector = (0.0, 0.0, 0.0)
    turn: Vector = (0.0, 0.0, 0.0, 1.0)

    def after(self, inner: "Transform") -> "Transform":
        moved = _product(_product(self.turn, (*inner.shift, 0.0)), _conjugate(self.turn))
        return Transform(_blend(self.shift, 1, moved[:3], 1), _product(self.turn, inner.turn))

    def inverse(self) -> "Transform":
        back = Transform(tuple(-value for value in self.shift))
        return Transform(turn=_conjugate(self.turn)).after(back)

    def towards(self, other: "Transform", share: float) -> "Transform":
        """A share of the way to another, turning evenly by the shorter arc."""
        cosine = sum(a * b for a, b in zip(self.turn, other.turn, strict=True))
        angle = max(math.acos(min(abs(cosine), 1.0)), 1e-9)
        near, far = (math.sin(angle * part) / math.sin(angle) for part in (1 - share, share))
        return Transform(
            _blend(self.shift, 1 - share, other.shift, share),
            _blend(self.turn, near, other.turn, math.copysign(far, cosine)),
        )


@dataclass
class _Link:
    parent: str
    static: bool
    times: list[int] = field(default_factory=list)
    transforms: list[Transform] = field(default_factory=list)

    def add(self, time: int, transform: Transform) -> None:
        index = bisect.bisect(self.times, time)
        self.times.insert(index, time)
        self.transforms.insert(index, transform)
        stale = bisect.bisect_left(self.times, self.times[-1] - MEMORY)
        del self.times[:stale], self.transforms[:stale]

    def at(self, time: int) -> Transform | None:
        index = 0 if self.static else bisect.bisect_left(self.times, time)
        if self.static or self.times[index : index + 1] == [time]:
            return self.transforms[index]
        if not 0 < index < len(self.times):
            return None
        before, after = self.times[index - 1 : index + 1]
        share = (time - before) / (after - before)
        return self.transforms[index - 1].towards(self.transforms[index], share)


class TransformTree:
    def __init__(self) -> None:
        self._links: dict[str, _Link] = {}

    def add(self, message: Any, static: bool) -> None:
        """Take a TFMessage. Transforms that are not finite rotations and shifts are left out."""
        for each in message.transforms:
            shift, turn = each.transform.translation, each.transform.rotation
            transform = Transform((shift.x, shift.y, shift.z), (turn.x, turn.y, turn.z, turn.w))
            norm = math.hypot(*transform.turn)
            if not (abs(norm - 1) < 0.01 and math.isfinite(sum(transform.shift))):
                continue
            child, parent = each.child_frame_id.lstrip("/"), each.header.frame_id.lstrip("/")
            time, link = nanoseconds(each.header.stamp), self._links.get(child)
            if static or not link or link.parent != parent or time < link.times[-1] - MEMORY:
                link = self._links[child] = _Link(parent, static)
            link.add(time, transform._replace(turn=tuple(v / norm for v in transform.turn)))

    def pose(self, frame: str, within: str, time: int) -> Transform | None:
        """The pose of one frame within another, or None if the tree does not say at that time."""
        ours, theirs = self._ancestors(frame.lstrip("/"), time), self._ancestors(within, time)
        shared = next((name for name in ours if name in theirs), None)
        return None if shared is None else theirs[shared].inverse().after(ours[shared])

    def _ancestors(self, frame: str, time: int) -> dict[str, Transform]:
        """The pose of a frame in itself and in each frame above it, as far up as it is known."""
        poses = {frame: Transform()}
        while (link := self._links.get(frame)) and link.parent not in poses:
            if (step := link.at(time)) is None:
                break
            poses[link.parent], frame = step.after(poses[frame]), link.parent
        return poses


def _blend(a: Vector, weight_a: float, b: Vector, weight_b: float) -> Vector:
    return tuple(weight_a * p + weight_b * q for p, q in zip(a, b, strict=True))


def _conjugate(turn: Vector) -> Vector:
    return -turn[0], -turn[1], -turn[2], turn[3]


def _product(p: Vector, q: Vector) -> Vector:
    (a, b, c, d), (x, y, z, w) = p, q
    return (
        d * x + a * w + b * z - c * y,
        d * y + b * w + c * x - a * z,
        d * z + c * w + a * y - b * x,
        d * w - a * x - b * y - c * z,
    )
