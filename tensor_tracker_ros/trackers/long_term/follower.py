"""The states of a track: when to believe a model, when to learn, and when to search."""

import math

import numpy as np

from ..box import Box, confined
from ..image import Array
from ..model import Model
from ..result import Result, Status
from .camera import View
from .config import CommonConfig
from .finder import Finder, Question
from .identity import Identity
from .judge import Judge, Weights
from .memory import Memory, Sighting
from .motion import Motion

GRIP, HOLD, RESUME, SURE = 0.0, 3.0, 4.0, 6.0
FAMILIAR = 0.55
BRIEF, PATIENCE = 0.3, 2.5
VIEW_INTERVAL, SCOUT_INTERVAL = 4, 24
SHALLOW, LEARN, RESIZE, CERTAIN, RIVAL, WATCH = 1.0, 4.0, 0.5, 7.0, 0.1, 0.12


class LongTerm:
    """Follows a model's target through occlusions and absences."""

    def __init__(
        self, model: Model, image: Array, box: Box, config: CommonConfig, weights: Weights
    ) -> None:
        view = View(image)
        identity = Identity(view, box, np.random.default_rng(config.seed))
        self._live = self._trusted = Memory(model, identity, Judge(weights))
        self._config = config
        self._motion, self._finder = Motion(box), Finder(identity)
        self._thumbnail = view.thumbnail
        self._unsure = self._unseen = self._detached = self._lowest = 0.0
        self._frames = 0
        for _ in range(3):
            self._finder.scout(identity, view, box)

    def rescale(self, image: Array, across: float, down: float) -> None:
        """Carry the target over to frames of a new size."""
        self._motion.rescale(across, down)
        self._finder.restart()
        self._live.model.resume(image, self._motion.box)

    def step(self, image: Array, elapsed: float, search: float) -> Result:
        if self._unseen >= self._config.lost_timeout:
            return Result(self._motion.box, 0.0, Status.LOST, ended=True)
        view = View(image)
        previous, self._thumbnail = self._thumbnail, view.thumbnail
        if self._detached > BRIEF:
            return self._seek(view, elapsed, search)
        local = self._look_ahead(view, previous, elapsed)
        odds = self._live.judge.stays(local.evidence) if local.in_view else -math.inf
        incumbent = self._weigh_doubt(local, odds, elapsed)
        known = (incumbent or local).evidence
        recognised = known.layout_kept > FAMILIAR and known.rival > RIVAL
        self._lowest = min(self._lowest, odds) if self._unseen else odds
        excused = recognised or self._lowest > SHALLOW or self._unseen > PATIENCE
        seen = odds > ((RESUME if excused else CERTAIN) if self._unseen else HOLD)
        if odds > GRIP:
            self._follow(view, local, elapsed, odds)
        else:
            self._coast(view, elapsed)
        if seen and odds > LEARN:
            self._learn(view, local)
        if incumbent:
            question = Question(self._motion.box, self._unsure, incumbent if odds > GRIP else None)
            if found := self._finder.find(
                self._trusted, view, question, search * (WATCH if seen else 0.67), []
            ):
                return self._regain(view, found)
        confidence = self._live.judge.confidence(local.evidence, seen, self._detached)
        return self._result(view, self._motion.box, confidence, 0.0 if seen else elapsed)

    def _look_ahead(self, view: View, previous: Array, elapsed: float) -> Sighting:
        """Look where the target was heading; failing that, where a jolt of the camera put it."""
        prior = self._motion.predict(elapsed)
        ahead = self._latest = self._live.sight(view, prior)
        odds = self._live.judge.stays(ahead.evidence)
        if odds > RESUME or not self._live.model.steerable:
            return ahead
        jolted = self._motion.box.shifted(view.shift_from(previous))
        if math.dist(jolted.centre, prior.centre) < 0.5 * prior.size:
            return ahead
        other = self._latest = self._live.sight(view, jolted)
        return other if self._live.judge.stays(other.evidence) > odds + 1 else ahead

    def _weigh_doubt(self, local: Sighting, odds: float, elapsed: float) -> Sighting | None:
        """While there is doubt, keep the memory from before it; give the sighting by that memory."""
        evidence = local.evidence
        if self._unsure:
            evidence = self._trusted.judge.evidence(
                self._trusted.judge.presumed(local.box),
                self._trusted.identity.compare(local.look),
                1.0,
            )
        if odds > SURE and (evidence.layout_kept > FAMILIAR or self._unsure > PATIENCE):
            self._trusted, self._unsure = self._live, 0.0
            self._finder.forget()
            return None
        if not self._unsure:
            self._trusted = self._live.copy()
            self._trusted.identity.doubt()
            self._finder.restart()
        self._unsure += elapsed
        return local._replace(evidence=evidence)

    def _follow(self, view: View, local: Sighting, elapsed: float, odds: float) -> None:
        box, last = local.box, self._motion.box
        if odds < SURE:
            growth = (box.size / last.size) ** (1 if odds > RESUME else RESIZE)
            box = Box.around(*box.centre, last.width * growth, last.height * growth)
        self._motion.observe(box, elapsed)
        self._detached = 0.0
        if local is self._latest:
            self._live.model.learn(view.image, local.box)

    def _learn(self, view: View, local: Sighting) -> None:
        self._live.judge.accustom(local.evidence)
        self._frames += 1
        if self._frames % VIEW_INTERVAL == 0:
            self._live.identity.remember(local.look)
        if self._frames % (SCOUT_INTERVAL if self._frames > 40 else 6) == 2 and not self._unsure:
            self._finder.scout(self._live.identity, view, local.box)

    def _coast(self, view: View, elapsed: float) -> None:
        self._motion.coast(elapsed)
        self._motion.box = confined(self._motion.box, view.width, view.height)
        self._detached += elapsed

    def _seek(self, view: View, elapsed: float, search: float) -> Result:
        self._live = memory = self._trusted
        self._coast(view, elapsed)
        self._unsure += elapsed
        expected = self._motion.box
        looks = (
            []
            if self._finder.candidate and memory.model.steerable
            else [memory.sight(view, expected)]
        )
        question = Question(expected, self._detached)
        if found := self._finder.find(memory, view, question, search, looks):
            return self._regain(view, found)
        guess = self._finder.candidate
        if guess is None:
            return self._result(view, expected, 0.01, elapsed)
        return self._result(
            view, guess.box, memory.judge.confidence(guess.evidence, False, self._detached), elapsed
        )

    def _regain(self, view: View, found: Sighting) -> Result:
        self._live = self._trusted
        self._live.model.resume(view.image, found.box)
        self._motion = Motion(found.box)
        self._finder.forget()
        self._unsure = self._detached = 0.0
        return self._result(
            view, found.box, self._live.judge.confidence(found.evidence, True, 0), 0.0
        )

    def _result(self, view: View, box: Box, confidence: float, unseen: float) -> Result:
        self._unseen = self._unseen + unseen if unseen else 0.0
        box = box.clipped(view.width, view.height)
        if not unseen:
            return Result(box, confidence, Status.TRACKING)
        status = Status.COASTING if self._unseen <= self._config.coast_time else Status.LOST
        return Result(box, confidence, status, self._unseen >= self._config.lost_timeout)
