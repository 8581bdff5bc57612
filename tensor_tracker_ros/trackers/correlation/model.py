"""`tensor_dcf`: a correlation filter on the feature tensor, with colour and shape."""

import math
from typing import NamedTuple

import numpy as np

from ..box import Box
from ..features import CELL, extract, grid_shape
from ..image import Array, window
from ..model import Estimate, Model
from . import colour, shape
from .colour import ColourModel
from .config import CorrelationConfig
from .filter import GRID, OFFSETS, Example, Filter, spectrum_of
from .margins import Margins
from .peak import find_peak, runner_up
from .shape import Pose, ShapeFilter

SIDE = 8.0
"""Cells along the side of a square target."""
FIRST_STEPS = 30
MEMORY, MEMORY_INTERVAL = 16, 12
"""How many frames are kept for rehearsal, and how many pass between them."""
UPRIGHT, PROPORTIONED = 0.25, 0.02
"""How far each frame's starting guess leans back to upright, and to the first box's aspect."""
TILT = 0.3
"""Radians. A smaller angle that is not growing is more often a stride or a shadow than a turn."""
TURN_INTERVAL, SPINNING = 4, 0.4
"""Rotation is sought in every fourth frame, and in every frame while it exceeds this many steps."""

_CLOSENESS = np.exp(-0.5 * (OFFSETS / SIDE) ** 2)
_PRIOR = 0.5 + 0.5 * np.outer(_CLOSENESS, _CLOSENESS)
"""A far peak must be twice as high as one at the predicted place: it may be a look-alike."""


class _Look(NamedTuple):
    """What `locate` found, kept for `learn`."""

    spectrum: Array
    colours: Array
    response: Array
    offset: tuple[float, float]
    pose: Pose
    adjusted: list[ShapeFilter]


class CorrelationModel(Model):
    """The window stretches and turns with the target, which so always fills the same cells."""

    tenacious = True

    def __init__(self, config: CorrelationConfig, rng: np.random.Generator) -> None:
        self._config = config
        self._rng = rng
        self._frames = 0

    def start(self, image: Array, box: Box) -> None:
        self._pose = Pose(box, 0.0)
        self._aspect = box.width / box.height
        self._cells = grid_shape(box, SIDE)
        self._filter = Filter(*self._cells)
        self._colour = ColourModel(*self._cells)
        spectrum, colours = self._observe(image, self._pose)
        self._memory = [Example(spectrum, self._filter.label(0, 0))]
        for _ in range(FIRST_STEPS):
            self._filter.learn(self._memory[0], 2.0)
        self._colour.learn(colours, 0, 0, 1.0)
        self._margins = Margins(self._colour, image, box)
        changes = [shape.SCALE] + [shape.ASPECT] * self._config.aspect
        self._sizes = [ShapeFilter(change, image, self._pose) for change in changes]
        turns = [shape.ROTATION] * self._config.rotation
        self._turn = [ShapeFilter(change, image, self._pose) for change in turns]

    def locate(self, image: Array, prior: Box) -> Estimate:
        pose = self._placed(self._margins.removed(prior))
        spectrum, colours = self._observe(image, pose)
        response = self._filter.respond(spectrum)
        share = self._config.colour_weight
        mixed = (1 - share) * response + share * self._colour.respond(colours)
        dx, dy, height = find_peak(mixed, _PRIOR)
        pose = self._shifted(pose, dx, dy)
        due = self._due()
        for each in due:
            pose = each.adjust(image, pose)
        self._look = _Look(spectrum, colours, response, (dx, dy), pose, due)
        rest = runner_up(mixed, dx, dy, *self._cells)
        box = self._margins.applied(pose.upright)
        return Estimate(box, min(max(height, 1e-3), 1.0), rest)

    def learn(self, image: Array, box: Box) -> None:
        look = self._look
        self._pose = look.pose
        example = Example(look.spectrum, self._filter.label(*look.offset))
        self._filter.learn(example, self._config.learning_rate, look.response)
        self._colour.learn(look.colours, *look.offset, colour.RATE)
        for each in look.adjusted:
            each.learn(shape.RATE)
        self._frames += 1
        self._rehearse(example)
        self._margins.learn(image, look.pose.upright, measure=bool(self._frames % 2))

    @property
    def _spinning(self) -> bool:
        return any(abs(each.steps) > SPINNING for each in self._turn)

    def _due(self) -> list[ShapeFilter]:
        """The shape filters take turns, since shape changes more slowly than position."""
        turn = self._turn if self._spinning or not self._frames % TURN_INTERVAL else []
        return [*turn, self._sizes[self._frames % len(self._sizes)]]

    def _rehearse(self, example: Example) -> None:
        """Remember some frames, always the first, and relearn one of them every other frame."""
        if self._frames % MEMORY_INTERVAL == 0:
            if len(self._memory) == MEMORY:
                del self._memory[self._rng.integers(1, MEMORY)]
            self._memory.append(example)
        if self._frames % 2:
            recalled = self._memory[self._rng.integers(len(self._memory))]
            self._filter.learn(recalled, 2 * self._config.replay)

    def _observe(self, image: Array, pose: Pose) -> tuple[Array, Array]:
        columns, rows = self._cells
        region = pose.box.grown(GRID / columns, GRID / rows)
        cells, colours = extract(window(image, region, GRID * CELL, GRID * CELL, pose.angle))
        return spectrum_of(cells), colours

    def _placed(self, prior: Box) -> Pose:
        """The last pose, moved and stretched so that its upright box is the prior."""
        (box, angle), upright = self._pose, self._pose.upright
        across, down = prior.width / upright.width, prior.height / upright.height
        lying = math.sin(angle) ** 2
        width = box.width * across ** (1 - lying) * down**lying
        height = box.height * down ** (1 - lying) * across**lying
        pull = (self._aspect * height / width) ** (PROPORTIONED / 2)
        angle = math.remainder(angle, math.tau)
        angle *= 1 - UPRIGHT * (abs(angle) < TILT and not self._spinning)
        return Pose(prior.resized(width * pull, height / pull), angle)

    def _shifted(self, pose: Pose, dx: float, dy: float) -> Pose:
        box, (columns, rows) = pose.box, self._cells
        u, v = dx * box.width / columns, dy * box.height / rows
        cos, sin = math.cos(pose.angle), math.sin(pose.angle)
        moved = box._replace(x=box.x + cos * u - sin * v, y=box.y + sin * u + cos * v)
        return Pose(moved, pose.angle)
