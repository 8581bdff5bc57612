"""The states of a track: when to believe a model, when to learn, and when to search.

An occlusion and a change of appearance look alike at first, so on a doubt the memory forks. The
live memory keeps following and learning, which is right if the target has changed. The trusted
one, from before the doubt, searches the frame, which is right if the target is hidden. If the live
one loses its grip or the trusted one finds the target, all that was learned meanwhile is dropped.
"""

import copy
import math

import numpy as np

from ..box import Box, confined
from ..image import Array
from ..model import Model
from ..result import Result, Status
from .bystanders import Bystanders
from .camera import View
from .config import CommonConfig
from .finder import CROSSING, Finder, Question
from .hold import GLIMPSE, GRIP, HOLD, RESUME, SURE, SWITCH, Hold
from .identity import Identity
from .judge import Evidence, Judge, Weights
from .memory import ALIBI, DISTINCT, Memory, Sighting
from .motion import Motion
from .pieces import Pieces
from .referee import Referee
from .search import Proposal
from .wanderer import Wanderer

LEEWAY = 0.1
"""After a leap, a box must be this much more like the target than like any bystander."""
CROWDED = 1.0
"""The judge's caution above which it applies to a leap, which blur may make look poor."""
JOLT = 0.5
"""The least fall in log odds, in one frame, for which the camera is suspected."""
BRIEF = 0.3
"""Seconds for which a target that cannot be followed is expected back on its course."""
PATIENCE = 2.5
"""Seconds after which an unfamiliar appearance, followed with no slip, is taken for the target."""
FRESH, FRESH_IF_TENACIOUS = 1.0, 0.2
"""Seconds for which one copy of the memory serves for every doubt. It may hold an occluder."""
FAINT = -3.0
"""The rough log odds below which a weak box is not worth a second opinion."""
AGREED = 0.5
"""The overlap below which the trusted memory has vouched for another box than the live one's."""
UNEASY, SLIPPED, ADRIFT = 0.05, 0.12, 0.34
"""The search's share of its budget in a doubt: with no slip, after one, and with no good box."""
VIEW_INTERVAL = 4
"""Frames between views added to the memory, and between checks on a steady target."""
KNOWN = 64
"""Frames of following after which that interval doubles."""
PICTURE_INTERVAL = 8
"""Frames between pictures of the bystanders."""
YOUNG = 15
"""With fewer frames than this behind it, the trusted memory lets a BRIEF fade pass."""
EARLY_SCOUTS, SCOUT_INTERVAL = (4, 10, 18, 28), 80
"""The frames of following in which the search looks for rivals."""


class LongTerm:
    """Follows a model's target through occlusions and absences."""

    def __init__(
        self, model: Model, image: Array, box: Box, config: CommonConfig, weights: Weights
    ) -> None:
        view = View(image)
        rng = np.random.default_rng(config.seed)
        identity = Identity(view, box, rng, setting=weights.heed("setting"))
        self._live = self._trusted = Memory(model, identity, Judge(weights), Bystanders(view, box))
        self._config = config
        self._motion, self._finder = Motion(box), Finder(identity)
        self._course = Motion(box)
        self._referee = Referee(box)
        self._wanderer: Wanderer | None = None
        self._thumbnail = view.thumbnail
        self._steady: Sighting | None = None
        self._hold = Hold()
        self._frames = 0
        # Seconds since the target was beyond doubt, reported as seen, followed; and since the fork.
        self._unsure = self._unseen = self._detached = self._forked = 0.0
        for _ in range(3):
            self._finder.scout(self._live, view, box)

    def rescale(self, image: Array, across: float, down: float) -> None:
        """Carry the target over to frames of a new size."""
        self._motion.rescale(across, down)
        self._course.rescale(across, down)
        self._referee.home, self._wanderer = self._referee.home.scaled(across, down), None
        self._finder.restart()
        self._live.model.resume(image, self._motion.box)
        self._live.bystanders, self._trusted.bystanders = [
            each.bystanders.rescaled(across, down) for each in (self._live, self._trusted)
        ]

    def step(self, image: Array, elapsed: float, search: float) -> Result:
        if self._unseen >= self._config.lost_timeout:
            return Result(self._motion.box, 0.0, Status.LOST, ended=True)
        view = View(image, self._thumbnail)
        self._referee.wait(elapsed, contested=self._unseen > 0 and not self._detached)
        act = self._seek if self._detached > BRIEF else self._track
        box, confidence, seen = act(view, elapsed, search)
        self._thumbnail = view.thumbnail
        self._unseen = 0.0 if seen else self._unseen + elapsed
        box = box.clipped(view.width, view.height)
        if seen:
            return Result(box, confidence, Status.TRACKING)
        status = Status.COASTING if self._unseen <= self._config.coast_time else Status.LOST
        return Result(box, confidence, status, self._unseen >= self._config.lost_timeout)

    def _track(self, view: View, elapsed: float, search: float) -> tuple[Box, float, bool]:
        local, odds, learnable = self._sight(view, elapsed)
        known = self._weigh_doubt(local, odds, elapsed)
        self._hold = self._hold.after(
            self._live.model, local.evidence, odds, unsure=self._unsure > 0, unseen=self._unseen > 0
        )
        seen, evidence, better = self._review(view, local, known)
        if better:
            return self._regain(view, better)
        if odds > GRIP:
            self._follow(local.box, odds, elapsed)
            if learnable:
                self._live.model.learn(view.image, local.box)
        else:
            if not self._wanderer and self._live.model.tenacious:
                self._wanderer = Wanderer(self._live.model, self._motion)
            self._coast(view, elapsed)
        if seen and self._hold.slipped:
            self._wanderer, self._hold = None, self._hold._replace(slipped=odds <= HOLD)
        if self._hold.unbroken or (seen and odds > RESUME):
            self._remember(view, local)
        hint = self._hint(view, elapsed)
        self._steady = None if self._unsure else local
        if not self._unsure:
            self._referee.settle(local.box)
        if not (seen or self._unseen or self._hold.slipped):
            # The target is still in the box as it fades, so any other like it is a rival.
            self._finder.scout(self._trusted, view, local.box)
        if self._unsure:
            question, share = self._question(local._replace(evidence=known), hint)
            if found := self._finder.find(self._trusted, view, question, search * share):
                return self._regain(view, found)
            seen = seen and not self._finder.candidate  # Two claims, and no verdict yet.
        box = hint.box if hint and GLIMPSE < odds <= GRIP else self._motion.box
        return box, self._live.judge.confidence(evidence, seen, self._detached), seen

    def _review(
        self, view: View, local: Sighting, known: Evidence
    ) -> tuple[bool, Evidence, Sighting | None]:
        """Whether the live box is seen, on what evidence, and any box that is to replace it."""
        hold, referee = self._hold, self._referee
        if self._unsure and (resized := referee.resized(self._trusted, view, local.box)):
            return False, known, resized
        seen = hold.odds > (RESUME if self._is_broken else HOLD)
        if not self._needs_second_opinion(seen, known):
            # A tenacious model soon learns anything, so its own score would inflate the confidence.
            inflated = hold.odds > GRIP and self._is_overruled and self._live.model.tenacious
            rated = self._trusted.sight(view, local.box) if inflated else local
            return seen, rated.evidence, None
        second = self._trusted.inspect(view, local.box)
        # A trusted model that leaps away has found something that the search must confirm.
        if not second.box.apart(local.box) and self._vouches(second):
            if hold.tainted or second.box.iou(local.box) < AGREED:
                return False, known, second
            if self._is_stale:
                self._unsure = 0.0
            return True, local.evidence, None
        if referee.condemns:
            self._hold = hold._replace(unbroken=False, slipped=True)
        if referee.condemns or self._is_overruled:
            return False, second.evidence, None
        return seen, local.evidence, None

    def _sight(self, view: View, elapsed: float) -> tuple[Sighting, float, bool]:
        """What the live model finds, its log odds, and whether the model can learn from it."""
        prior = self._motion.predict(elapsed)
        local, learnable = self._look_ahead(view, prior)
        odds = self._live.judge.stays(local.evidence)
        leapt = local.box.apart(prior)
        switched = self._steady and self._steady.look.in_colour != local.look.in_colour
        if switched and odds > SWITCH and view.continues and not leapt:
            self._live.identity.adopt(local.look, Pieces(view.image, local.box))
            self._live.judge.expect(local.evidence.score)
        if odds > GRIP and leapt and self._is_stranger(view, local):
            odds = GRIP
        return local, odds, learnable

    def _look_ahead(self, view: View, prior: Box) -> tuple[Sighting, bool]:
        """Look where the target was heading; failing that, where a jolt of the camera put it.

        Also says whether the sighting is the model's latest, the only one it can learn from.
        """
        memory = self._live
        due = _is_view_due(self._frames + 1)
        ahead = memory.sight(view, prior, None if due else self._steady)
        odds = memory.judge.stays(ahead.evidence)
        if odds > min(RESUME, max(self._hold.odds - JOLT, GRIP)) or not memory.model.steerable:
            return ahead, True
        jolted = self._motion.box.shifted(view.shift)
        if math.dist(jolted.centre, prior.centre) < 0.5 * prior.size:
            return ahead, True
        other = memory.sight(view, jolted)
        better = memory.judge.stays(other.evidence) > odds + 1 and other.evidence.rival > DISTINCT
        return (other, True) if better else (ahead, False)

    def _is_stranger(self, view: View, leap: Sighting) -> bool:
        """When its target is hidden, a model leaps to the next best thing within its reach."""
        memory = self._trusted if self._unsure else self._live
        leap = memory.scrutinised(view, leap)
        if not leap.box.apart(self._motion.box.shifted(view.shift)):
            # A jolt blurs the target, so then only a clear match with a bystander counts.
            return memory.unmasks(view, leap, ALIBI, -LEEWAY)
        outdone = memory.judge.caution > max(memory.judge.afresh(leap.evidence), CROWDED)
        return memory.unmasks(view, leap, 0, -LEEWAY) or outdone

    def _weigh_doubt(self, local: Sighting, odds: float, elapsed: float) -> Evidence:
        """Begin, prolong or end a doubt. Gives the evidence as the trusted memory sees it."""
        known = (self._trusted.glimpse(local.box, local.look) if self._unsure else local).evidence
        self._forked += elapsed
        self._course.extrapolate(elapsed)
        if odds > SURE and not self._unseen and (known.familiar or self._unsure > PATIENCE):
            self._unsure = 0.0
            return known
        if not self._unsure:
            self._finder.restart()
            fresh = FRESH_IF_TENACIOUS if self._live.model.tenacious else FRESH
            if self._trusted is self._live or self._forked > fresh:
                self._trusted, self._forked = self._live.fork(), 0.0
                self._course = copy.copy(self._motion)
        self._unsure += elapsed
        return known

    @property
    def _is_broken(self) -> bool:
        """The target is unseen, and not just because it has turned or been lit anew."""
        return self._unseen > 0 and not self._hold.unbroken

    @property
    def _is_overruled(self) -> bool:
        """The live model's word is not enough for the target to be seen again."""
        grace = BRIEF if self._frames < YOUNG else 0.0
        return self._is_broken and (self._hold.slipped or grace < self._unseen <= PATIENCE)

    @property
    def _is_stale(self) -> bool:
        """A runner is never beyond doubt for long, so the trusted memory may end a doubt early."""
        due = self._live.model.tenacious and self._forked > FRESH_IF_TENACIOUS
        uncontested = self._hold.odds > RESUME and not self._finder.candidate
        return due and uncontested and self._unsure > 0

    def _needs_second_opinion(self, seen: bool, known: Evidence) -> bool:
        """After a slip, the trusted memory may also know a box of which the live one is unsure."""
        if seen:
            return self._is_overruled or self._hold.tainted or self._is_stale
        followed = self._hold.slipped and self._hold.odds > GRIP
        heard = followed and self._referee.hears_appeals
        return heard and self._trusted.judge.roughly(known) > FAINT

    def _vouches(self, sighting: Sighting) -> bool:
        """Whether the trusted memory takes a box for the target."""
        return self._referee.vouches(self._trusted.judge, sighting, slipped=self._hold.slipped)

    def _question(self, local: Sighting, hint: Proposal | None) -> tuple[Question, float]:
        """What to ask of the search during a doubt, and its share of the budget."""
        hold, place = self._hold, self._motion.box
        taken = local.box if hold.odds > GRIP else None
        if self._live.model.tenacious and hold.slipped and self._unseen > BRIEF:
            # Such a model keeps hold of anything, which must not keep the target out.
            home = self._referee.home
            return Question(place, self._unseen, hint=hint, taken=taken, home=home), ADRIFT
        if not taken:
            return Question(place, self._unsure, hint=hint), ADRIFT
        expected = self._course.box if self._unsure < CROSSING else place
        share = SLIPPED if hold.slipped else UNEASY
        return Question(expected, self._unsure, local, hint=hint, taken=taken), share

    def _follow(self, box: Box, odds: float, elapsed: float) -> None:
        if odds < SURE:
            # A half-hidden target would drag the box out of shape.
            last = self._motion.box
            growth = (box.size / last.size) ** (1 if odds > RESUME else 0.5)
            box = box.resized(last.width * growth, last.height * growth)
        self._motion.observe(box, elapsed)
        self._detached = 0.0

    def _remember(self, view: View, local: Sighting) -> None:
        self._live.judge.accustom(local.evidence)
        self._frames += 1
        if _is_view_due(self._frames):
            self._live.identity.remember(local.look, Pieces(view.image, local.box))
        if not self._unsure and not self._frames % PICTURE_INTERVAL:
            self._live.bystanders = Bystanders(view, local.box)
        if not self._unseen and (self._frames in EARLY_SCOUTS or not self._frames % SCOUT_INTERVAL):
            self._finder.scout(self._live, view, local.box)

    def _coast(self, view: View, elapsed: float) -> None:
        self._motion.coast(elapsed)
        self._motion.box = confined(self._motion.box, view.width, view.height)
        self._detached += elapsed

    def _seek(self, view: View, elapsed: float, search: float) -> tuple[Box, float, bool]:
        self._live = self._trusted
        self._coast(view, elapsed)
        hint = self._hint(view, elapsed)
        home = self._referee.home
        question = Question(self._motion.box, self._detached, lost=True, hint=hint, home=home)
        if found := self._finder.find(self._trusted, view, question, search):
            return self._regain(view, found)
        guess, judge = self._finder.candidate, self._trusted.judge
        if hint and (guess is None or judge.afresh(guess.evidence) < 0):
            guess = self._trusted.glimpse(*hint)
        if guess is None:
            return self._motion.box, 0.0, False
        return guess.box, judge.confidence(guess.evidence, False, self._detached), False

    def _hint(self, view: View, elapsed: float) -> Proposal | None:
        """Where the wanderer has got to, if there is one."""
        if not self._wanderer:
            return None
        box = self._wanderer.step(view, elapsed)
        if self._wanderer.spent:
            self._wanderer = None
        return Proposal(box, self._trusted.identity.look(view, box))

    def _regain(self, view: View, found: Sighting) -> tuple[Box, float, bool]:
        """Go on from what the trusted memory found. A weak match stays unseen for now."""
        self._live = self._trusted
        self._live.model.resume(view.image, found.box)
        if found.box.apart(self._motion.box):
            self._hold = self._hold._replace(slipped=True)  # It may be anything, as after a slip.
        self._motion, self._wanderer = Motion(found.box), None
        self._unsure = self._detached = 0.0
        self._referee.restart(found.box)
        seen = self._vouches(found)
        self._hold = self._hold._replace(unbroken=self._hold.unbroken and seen, slipped=True)
        return found.box, self._live.judge.confidence(found.evidence, seen, 0.0), seen


def _is_view_due(frames: int) -> bool:
    return not frames % (VIEW_INTERVAL if frames < KNOWN else 2 * VIEW_INTERVAL)
