"""Cross-validation inside a training set, which may be tiny or lopsided."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import GroupKFold
from sklearn.utils import check_random_state

from metrix.learn.base import Array, Estimator, Seed

Folds = list[tuple[Array, Array]]
SubsetPredictor = Callable[[Sequence[int]], Array]


def stratified_parts(y: Array, count: int, seed: Seed) -> Array:
    """Deal the rows into parts, class by class. A class may be too small to reach them all."""
    shuffled = check_random_state(seed).permutation(len(y))
    part = np.empty(len(y), dtype=int)
    part[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % count
    return part


def inner_folds(y: Array, count: int, seed: Seed, groups: Array | None = None) -> Folds:
    """Return up to `count` folds that each train on two classes, and keep any groups whole.

    Data that cannot be split so gives one fold, which trains and tests on all rows.
    """
    if groups is not None and (group_count := len(np.unique(groups))) > 1:
        folds = list(GroupKFold(min(count, group_count)).split(y, y, groups))
        if all(len(np.unique(y[train])) > 1 for train, _ in folds):
            return folds
    sizes = np.sort(np.unique(y, return_counts=True)[1])
    count = min(count, sizes[-2] if len(sizes) > 1 else 0)
    if count < 2:
        return [(np.arange(len(y)), np.arange(len(y)))]
    part = stratified_parts(y, count, seed)
    return [(np.flatnonzero(part != at), np.flatnonzero(part == at)) for at in range(count)]


def subset_predictor(estimator: Estimator, X: Array, y: Array, folds: Folds) -> SubsetPredictor:
    """Return a function from columns to each row's label, as predicted while it was held out.

    A learner that can share work between folds or subsets offers its own `subset_predictor`.
    """
    if hasattr(estimator, "subset_predictor"):
        shortcut: SubsetPredictor = estimator.subset_predictor(X, y, folds)
        return shortcut

    def predict(columns: Sequence[int]) -> Array:
        chosen, predicted = X[:, columns], np.empty_like(y)
        for train, test in folds:
            predicted[test] = clone(estimator).fit(chosen[train], y[train]).predict(chosen[test])
        return predicted

    return predict
