"""Wang et al.'s tracker and its three baselines. Each is a neighbour with some parts exchanged."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..model import Model
from ..spot import SpotChecked
from .bags import boosted, even_weights, instance_weights, ranked
from .config import CompressiveConfig
from .model import CompressiveModel, Parts
from .search import coarse_to_fine, dense


def wmil_fct(config: CompressiveConfig) -> Parts:
    """Weighted positives, features ranked by the bag gradient, and a coarse-to-fine search."""
    return Parts(coarse_to_fine(config), instance_weights, ranked, config.features, config.selected)


def fct(config: CompressiveConfig) -> Parts:
    """`wmil_fct` without multiple-instance learning: equal positives, and every feature votes."""
    return wmil_fct(config)._replace(weigh=even_weights, selected=config.features)


def ct(config: CompressiveConfig) -> Parts:
    """`fct` with a dense search."""
    return fct(config)._replace(search=dense(config))


def wmil(config: CompressiveConfig) -> Parts:
    """`ct` with a few features boosted from a pool by the weighted bag likelihood."""
    return ct(config)._replace(
        select=boosted, features=config.wmil_features, selected=config.wmil_selected
    )


def _model(
    variant: Callable[[CompressiveConfig], Parts],
    config: CompressiveConfig,
    rng: np.random.Generator,
) -> Model:
    model = CompressiveModel(config, rng, variant(config))
    return model if config.channels == "grey" else SpotChecked(model)


MODELS = {variant.__name__: partial(_model, variant) for variant in (wmil_fct, fct, ct, wmil)}
