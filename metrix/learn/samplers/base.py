"""The skeleton of a sampler."""

from typing import Any, ClassVar

import numpy as np
from imblearn.base import BaseSampler
from scipy.sparse import issparse
from sklearn.utils import Tags

from metrix.learn.base import Array


class Sampler(BaseSampler):
    """A sampler with its own rule for how many rows there should be."""

    _sampling_type = "bypass"
    _parameter_constraints: ClassVar[dict[str, object]] = {}
    sampling_strategy = "auto"

    def __init__(self) -> None:
        pass


class RowPicker(Sampler):
    """Makes no new rows: a subclass has `_pick`, and `sample_indices_` says which it took."""

    def _fit_resample(self, X: Any, y: Array) -> tuple[Array, Array]:
        dense = np.asarray(X.toarray() if issparse(X) else X, dtype=np.float64)
        self.sample_indices_ = self._pick(dense, np.unique(y, return_inverse=True)[1])
        return X[self.sample_indices_], y[self.sample_indices_]

    def _pick(self, X: Array, y: Array) -> Array:
        raise NotImplementedError

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.sampler_tags.sample_indices = True
        return tags
