"""The skeleton of a sampler."""

import numpy as np
from imblearn.base import BaseSampler
from sklearn.utils import Tags, check_array

from metrix.learn.base import Array


class Sampler(BaseSampler):
    """A dense sampler with its own rule for how many rows there should be."""

    _sampling_type = "bypass"
    _parameter_constraints: dict[str, object] = {}  # noqa: RUF012
    sampling_strategy = "auto"

    def __init__(self) -> None:
        pass

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = False
        return tags


class RowPicker(Sampler):
    """Makes no new rows: a subclass has `_pick`, and `sample_indices_` says which it took."""

    def _fit_resample(self, X: Array, y: Array) -> tuple[Array, Array]:
        labels = np.unique(y, return_inverse=True)[1]
        self.sample_indices_ = self._pick(check_array(X, dtype=np.float64), labels)
        return X[self.sample_indices_], y[self.sample_indices_]

    def _pick(self, X: Array, y: Array) -> Array:
        raise NotImplementedError


def keeps_every_class(y: Array, kept: Array) -> bool:
    """Whether the rows `kept` still hold each class of `y`."""
    return len(np.unique(y[kept])) == len(np.unique(y))
