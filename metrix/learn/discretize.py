"""Fayyad and Irani's discretisation by minimum description length (MDL)."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from metrix.learn.base import Array, training_data
from metrix.learn.trees.builder import (
    TOLERANCE,
    Cuts,
    Level,
    RankedData,
    SplitRule,
    first_best,
    grow,
    total_entropy,
)
from metrix.learn.trees.structure import LEAF


class MDLDiscretizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Replaces each value by the number of its bin. A feature that tells nothing gets one bin."""

    def fit(self, X: Any, y: Any) -> Self:
        """Find the cut points."""
        X, labels, _ = training_data(self, X, y)
        self.cut_points_ = cut_points(X, labels, charge_per_row=True)
        return self

    def transform(self, X: Any) -> Array:
        """Return the bins, counted from 0."""
        check_is_fitted(self)
        return _bins(validate_data(self, X, dtype=np.float64, reset=False), self.cut_points_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = []
        return tags


def mdl_bins(X: Array, y: Array) -> Array:
    """Return the training rows' bins, as the selectors use them."""
    return _bins(X, cut_points(X, y, charge_per_row=False))


def cut_points(X: Array, y: Array, *, charge_per_row: bool) -> list[Array]:
    """Return each column's cut points, in order.

    A cut must pay for naming its place: among all the rows, or else among the distinct values.
    """
    trees = grow(RankedData(X, y), [np.arange(len(y))] * X.shape[1], _MDL(charge_per_row))
    is_cut = trees.children_left != LEAF
    feature, threshold = trees.feature[is_cut], trees.threshold[is_cut]
    return [np.sort(threshold[feature == column]) for column in range(X.shape[1])]


def _bins(X: Array, points: list[Array]) -> Array:
    return np.column_stack([cuts.searchsorted(x) for cuts, x in zip(points, X.T, strict=True)])


class _MDL(SplitRule):
    """Tree number i cuts column number i."""

    def __init__(self, charge_per_row: bool) -> None:
        self._charge_per_row = charge_per_row

    def columns(self, level: Level) -> Array:
        return level.tree[:, None]

    def choose(self, level: Level, cuts: Cuts) -> Array:
        after = cuts.entropy_after()
        best = first_best(-after, cuts.node)
        size, left, right = cuts.size[best], cuts.left[:, best], cuts.right[:, best]
        sides = (left + right, left, right)
        h, h1, h2 = (total_entropy(side, side.sum(axis=0)) / side.sum(axis=0) for side in sides)
        k, k1, k2 = (np.count_nonzero(side, axis=0) for side in sides)
        places = size - 1 if self._charge_per_row else np.bincount(cuts.node)[cuts.node[best]]
        cost = np.log2(places) + np.log2(3.0**k - 2) - (k * h - k1 * h1 - k2 * h2)
        return np.asarray(best[h - after[best] > np.maximum(cost / size, TOLERANCE)])
