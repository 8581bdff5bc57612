"""The tensor trackers of Gao, Xing, Hu and Maybank (ICCV 2013). See docs/ssi-tdt.md."""

from functools import partial

import numpy as np

from ..model import Model
from ..spot import SpotChecked
from .boosting import assemble, semi_boost
from .config import TensorConfig
from .covariance import describe
from .embedding import fit_tensors, fit_vectors
from .model import TensorModel, Variant

VARIANTS = {
    "ssi_tdt": Variant(fit_tensors, semi_boost, describe),
    "tdt": Variant(fit_tensors),
    "mi_tdt": Variant(fit_tensors, assemble),
    "ssi_vdt": Variant(fit_vectors, semi_boost, describe),
}


def _model(variant: Variant, config: TensorConfig, rng: np.random.Generator) -> Model:
    model = TensorModel(variant, config, rng)
    return model if config.features == "grey" else SpotChecked(model)


MODELS = {name: partial(_model, variant) for name, variant in VARIANTS.items()}

__all__ = ["MODELS", "TensorConfig"]
