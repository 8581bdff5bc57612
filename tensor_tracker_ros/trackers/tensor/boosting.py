"""Algorithm 2, and the two rules by which it can label unlabelled samples."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..image import Array
from .classifier import Verdict
from .covariance import similarities

MAX_ODDS = 1e4
"""Bounds Eq. 10, which is infinite for a classifier that makes no mistake."""

MIN_ALPHA = 1e-3
"""The weight of a first classifier that is no better than chance."""


class Opinion(NamedTuple):
    """What a rule makes of each unlabelled sample."""

    p: Array
    """The evidence that it is the target."""
    q: Array
    """The evidence that it is background."""
    priority: Array
    """The samples with the most are pseudo-labelled."""


Rule = Callable[[Array, Verdict], Opinion]
"""Takes H, and the verdict of the classifiers so far."""


def semi_boost(labels: Array, descriptors: Array) -> Rule:
    """Eq. 8 and Eq. 9: prefer the samples on which H most contradicts their look-alikes.

    `descriptors` holds those of the labelled samples and then those of the unlabelled.
    """
    known = len(labels)
    similar = similarities(descriptors)[known:]
    to_positives = similar[:, :known] @ (labels > 0).astype(np.float32)
    to_negatives = similar[:, :known] @ (labels < 0).astype(np.float32)
    among = similar[:, known:] * (known / len(similar) / 2)

    def opinion(votes: Array, ensemble: Verdict) -> Opinion:
        up, down = np.exp(votes), np.exp(-votes)
        p = down * (to_positives * down + among @ up)
        q = up * (to_negatives * up + among @ down)
        return Opinion(p, q, np.abs(p - q))

    return opinion


def assemble(labels: Array, descriptors: Array) -> Rule:
    """ASSEMBLE: believe the ensemble, and prefer the samples of which it is surest."""

    def opinion(votes: Array, ensemble: Verdict) -> Opinion:
        cost = np.exp(-np.abs(votes))
        return Opinion(
            cost * ensemble.positive, cost * ~ensemble.positive, np.abs(ensemble.margins)
        )

    return opinion


def classifier_weight(opinion: Opinion, positive: Array) -> float:
    """Eq. 10: the alpha that minimises F, for a classifier that says yes where `positive`."""
    right = float(np.where(positive, opinion.p, opinion.q).sum())
    wrong = float(np.where(positive, opinion.q, opinion.p).sum())
    floor = (right + wrong) / MAX_ODDS
    return math.log(max(right, floor) / max(wrong, floor)) / 4 if floor else 0.0


def improve(
    first: Verdict,
    rule: Rule,
    retrain: Callable[[Array, Array], Verdict],
    rounds: int,
    share: float,
) -> Array:
    """Algorithm 2: the margins of the unlabelled samples, averaged with the alphas as weights.

    `first` is the verdict of h0. `retrain` takes the indices of the chosen samples and their
    labels, +2 or -2, and returns a new classifier's. One no better than chance ends the rounds.
    """
    margins, latest = first.margins, first
    votes = np.zeros_like(margins)
    total = alpha = max(classifier_weight(rule(votes, first), first.positive), MIN_ALPHA)
    for _ in range(rounds):
        votes = votes + np.where(latest.positive, alpha, -alpha).astype(np.float32)
        opinion = rule(votes, Verdict(margins, votes > 0))
        chosen = np.argsort(-opinion.priority, kind="stable")[: math.ceil(share * len(margins))]
        latest = retrain(chosen, np.where(opinion.p[chosen] > opinion.q[chosen], 2, -2))
        alpha = classifier_weight(opinion, latest.positive)
        if alpha <= 0:
            break
        total += alpha
        margins = margins + alpha / total * (latest.margins - margins)
    return margins
