"""The states of a track: when to believe a model, when to learn, and when to search."""

import math
from typing import NamedTuple

import numpy as np

from ..box import Box, confined
from ..image import Array
from ..model import Model
from ..result import Result, Status
from .camera import Camera
from .config import CommonConfig
from .identity import Identity, Likeness, Look
from .judge import Evidence, Judge, Weights
from .motion import Motion
from .search import Proposal, Search

# Log odds that a box is on the target.
FOLLOW, HOLD, LEARN, SURE = -2.0, 0.0, 1.0, 2.5
REGAIN, FAR, LONG = 0.3, 1.0, 0.3
CONFIRMATIONS = 2
TILES = 3
VIEW_INTERVAL, SCOUT_INTERVAL = 4, 20
SPREAD = 3.0
PROMISE = -1.0


class Sighting(NamedTuple):
    """A box that the model offered, and what the judge made of it."""

    box: Box
    score: float
    look: Look
    likeness: Likeness
    evidence: Evidence
    odds: float


class LongTerm:
    """Follows a model's target through occlusions and absences."""

    def __init__(
        self,
        model: Model,
        image: Array,
        box: Box,
        config: CommonConfig,
        weights: Weights,
    ) -> None:
        self._model, self._config = model, config
        self._rng = np.random.default_rng(config.seed)
        self._motion, self._camera = Motion(box), Camera(image)
        self._identity = Identity(image, box, self._rng)
        self._judge, self._search = Judge(weights), Search(self._identity)
        self._unseen = self._credit = 0.0
        self._frames = self._confirmed = 0
        self._candidate: Box | None = None
        self._last_seen = box
        for _ in range(3):
            self._scout(image, box)

    def rescale(self, image: Array, across: float, down: float) -> None:
        """Carry the target over to frames of a new size."""
        self._motion.rescale(across, down)
        self._last_seen = self._last_seen.scaled(across, down)
        self._candidate = None
        self._search.restart()
        self._model.resume(image, self._motion.box)

    def step(self, image: Array, elapsed: float, search: float) -> Result:
        if self._unseen >= self._config.lost_timeout:
            return Result(self._motion.box, 0.0, Status.LOST, ended=True)
        self._camera.advance(image)
        local = self._look_ahead(image, elapsed)
        if (
            not self._unseen
            and local.odds > HOLD
            or self._unseen
            and local.odds
            > self._bar(local.box) + (SURE if self._unseen > self._config.coast_time else 0)
        ):
            return self._seen(image, local, elapsed)
        self._unseen += elapsed
        self._identity.doubt()
        if local.odds > FOLLOW and self._unseen <= self._config.coast_time:
            self._motion.observe(Box.around(*local.box.centre, *self._motion.box[2:]), elapsed)
        else:
            self._motion.coast(elapsed)
        self._motion.box = confined(self._motion.box, image.shape[1], image.shape[0])
        found = self._find(image, local, search)
        if found:
            self._model.resume(image, found.box)
            self._motion = Motion(found.box)
            return self._seen(image, found, elapsed)
        status = Status.COASTING if self._unseen <= self._config.coast_time else Status.LOST
        confidence = self._judge.confidence(local.evidence, False, self._unseen)
        return Result(
            self._motion.box, confidence, status, self._unseen >= self._config.lost_timeout
        )

    def _look_ahead(self, image: Array, elapsed: float) -> Sighting:
        """Look where the target was heading; failing that, where a jolt of the camera put it."""
        prior = self._motion.predict(elapsed)
        ahead = self._sight(image, prior)
        if ahead.odds > SURE or not self._model.steerable:
            return ahead
        jolted = self._motion.box.shifted(self._camera.shift())
        if math.dist(jolted.centre, prior.centre) < 0.5 * prior.size:
            return ahead
        other = self._sight(image, jolted)
        return other if other.odds > ahead.odds + 1 else ahead

    def _sight(self, image: Array, prior: Box, steer: bool = True) -> Sighting:
        height, width = image.shape[:2]
        prior = confined(prior, width, height)
        box, score = self._model.locate(image, prior) if steer else (prior, self._judge.usual_score)
        look = self._identity.look(image, box)
        likeness = self._identity.compare(look)
        evidence = self._judge.evidence(score, likeness)
        self._latest = Sighting(box, score, look, likeness, evidence, self._judge.odds(evidence))
        return self._latest

    def _seen(self, image: Array, sighting: Sighting, elapsed: float) -> Result:
        box = confined(sighting.box, image.shape[1], image.shape[0])
        self._motion.observe(box, elapsed)
        if self._unseen:
            self._search.restart()
        elif sighting.odds > LEARN:
            self._learn(image, sighting)
        self._unseen, self._candidate, self._confirmed, self._last_seen = 0.0, None, 0, box
        return Result(box, self._judge.confidence(sighting.evidence, True, 0.0), Status.TRACKING)

    def _learn(self, image: Array, sighting: Sighting) -> None:
        if sighting is self._latest:
            self._model.learn(image, sighting.box)
        self._judge.accustom(sighting.score, sighting.likeness)
        self._frames += 1
        if self._frames % VIEW_INTERVAL == 0:
            self._identity.remember(image, sighting.box, sighting.look)
        if self._frames % SCOUT_INTERVAL == 2 and sighting.odds > SURE:
            self._scout(image, sighting.box)

    def _scout(self, image: Array, target: Box) -> None:
        """Whatever the search finds while the target is seen elsewhere is a rival."""
        for proposal in self._search.onward(image, target):
            if proposal.box.intersection(target).area < 0.1 * min(target.area, proposal.box.area):
                self._identity.reject(proposal.look)

    def _bar(self, box: Box) -> float:
        """The odds needed to take a box for the target: higher the further off and the later."""
        expected = self._motion.box
        reach = expected.size * (0.5 + SPREAD * min(self._unseen, 1.0))
        distance = math.dist(box.centre, expected.centre) / reach
        return REGAIN + FAR * min(distance, 1.0) + LONG * math.log1p(self._unseen / 0.2)

    def _find(self, image: Array, local: Sighting, share: float) -> Sighting | None:
        """The target, once one candidate has cleared the bar in enough frames running."""
        sightings = [local]
        prior = self._candidate or self._best_proposal(image, share)
        if prior:
            sightings.append(self._sight(image, prior, self._model.steerable))
        best = max(sightings, key=lambda each: each.odds - self._bar(each.box))
        margin = best.odds - self._bar(best.box)
        same = self._candidate is not None and best.box.iou(self._candidate) > 0.1
        self._confirmed = (self._confirmed * same + 1) * (margin > 0)
        self._candidate = (
            best.box if margin > 0 or (margin > -2 and not same and best is not local) else None
        )
        return best if self._confirmed >= CONFIRMATIONS else None

    def _best_proposal(self, image: Array, share: float) -> Box | None:
        self._credit += share * TILES
        proposals: list[Proposal] = []
        while self._credit >= 1:
            self._credit -= 1
            look = self._search.onward if proposals else self._search.nearby
            proposals += look(image, self._motion.box)
        promise = lambda each: self._judge.odds(
            self._judge.evidence(0.7 * self._judge.usual_score, each.likeness)
        )
        best = max(proposals, key=promise, default=None)
        return best.box if best and promise(best) > PROMISE else None
