"""The skeleton of a selector."""

from collections.abc import Sequence
from math import ceil, log2
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from metrix.learn.base import Array, training_data

Columns = Sequence[int] | Array


def log_size(column_count: int) -> int:
    """Return how many of so many features the studies keep: log2, rounded up."""
    return max(1, ceil(log2(column_count)))


def ranking(scores: Array) -> Array:
    """Return the columns, best first. Ties go to the earlier column."""
    return np.argsort(-scores, kind="stable")


class Selector(SelectorMixin, BaseEstimator):
    """Checks input; a subclass has `_select`. `selected_` lists the columns, best first."""

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Choose the features. Inner folds keep the rows of each of any `groups` together."""
        X, labels, _ = training_data(self, X, y)
        groups = None if groups is None else np.asarray(groups)
        self.selected_ = np.asarray(self._select(X, labels, groups), dtype=int)
        return self

    def _select(self, X: Array, y: Array, groups: Array | None) -> Columns:
        raise NotImplementedError

    def _get_support_mask(self) -> Array:
        check_is_fitted(self)
        return np.isin(np.arange(self.n_features_in_), self.selected_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
