"""The tensor trackers of Gao, Xing, Hu and Maybank (ICCV 2013)."""

from functools import partial

from .config import TensorConfig
from .embedding import fit_tensors, fit_vectors
from .model import TensorModel

MODELS = {
    "ssi_tdt": partial(TensorModel, fit_tensors, "ssi"),
    "tdt": partial(TensorModel, fit_tensors, None),
    "mi_tdt": partial(TensorModel, fit_tensors, "mi"),
    "ssi_vdt": partial(TensorModel, fit_vectors, "ssi"),
}

__all__ = ["MODELS", "TensorConfig"]
