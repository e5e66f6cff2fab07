"""Quinlan's C4.5 for numeric features, as in Weka's J48."""

from collections.abc import Sequence

import numpy as np

from metrix.learn.base import Array, Classifier, normalised
from metrix.learn.folds import Folds, SubsetPredictor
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
from metrix.learn.trees.pessimistic import prune_pessimistically
from metrix.learn.trees.structure import Trees

_AVERAGE_GAIN_SLACK = 1e-3


class C45(Classifier):
    """A tree split by gain ratio and pruned by estimated errors; lower `confidence` prunes more."""

    def __init__(self, *, confidence: float = 0.25, min_leaf: int = 2) -> None:
        self.confidence = confidence
        self.min_leaf = min_leaf

    def subset_predictor(self, X: Array, y: Array, folds: Folds) -> SubsetPredictor:
        """Grow all folds' trees together; see `metrix.learn.folds.subset_predictor`."""
        held_out = np.concatenate([test for _, test in folds])
        roots = np.repeat(np.arange(len(folds)), [len(test) for _, test in folds])
        ranked = RankedData(X, y)

        def predict(columns: Sequence[int]) -> Array:
            data, predicted = ranked.with_columns(columns), np.empty_like(y)
            trees = self.grow_pruned(data, [train for train, _ in folds])
            predicted[held_out] = trees.counts[trees.leaves(data.X, held_out, roots)].argmax(axis=1)
            return predicted

        return predict

    def grow_pruned(self, data: RankedData, samples: Sequence[Array]) -> Trees:
        """Return a finished tree for each sample of distinct row numbers."""
        trees = grow(data, samples, _GainRatio(self.min_leaf))
        prune_pessimistically(trees, data.X, data.y, samples, self.confidence)
        return trees

    def _fit(self, X: Array, y: Array) -> None:
        self.tree_ = self.grow_pruned(RankedData(X, y), [np.arange(len(y))]).tree()

    def _probabilities(self, X: Array) -> Array:
        return normalised(self.tree_.counts[self.tree_.leaves(X)])


class _GainRatio(SplitRule):
    def __init__(self, min_leaf: int) -> None:
        self._min_leaf = min_leaf
        self.min_split = 2 * min_leaf

    def min_leaf(self, level: Level) -> Array:
        tenth = level.counts.sum(axis=0) / (10 * len(level.counts))
        return np.asarray(np.maximum(np.minimum(tenth, 25), self._min_leaf))

    def choose(self, level: Level, cuts: Cuts) -> Array:
        after = cuts.entropy_after()
        best = first_best(-after, cuts.pair)
        before = total_entropy(level.counts, level.counts.sum(axis=0))[cuts.node[best]]
        cost_of_threshold = np.log2(np.bincount(cuts.pair)[cuts.pair[best]])
        gain = (before - cost_of_threshold) / cuts.size[best] - after[best]
        best, gain = best[gain > TOLERANCE], gain[gain > TOLERANCE]
        if not best.size:
            return np.asarray(best)
        node, size, left = cuts.node[best], cuts.size[best], cuts.left_size[best]
        average = np.bincount(node, gain)[node] / np.bincount(node)[node]
        ratio = gain * size / total_entropy(np.array([left, size - left]), size)
        ratio[gain < average - _AVERAGE_GAIN_SLACK] = 0
        return np.asarray(best[first_best(ratio, node)])
