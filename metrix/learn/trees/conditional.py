"""Hothorn, Hornik and Zeileis's forest of conditional inference trees."""

import numpy as np
from sklearn.utils import check_random_state, gen_batches

from metrix.learn.base import Array, Classifier, Seed, normalised
from metrix.learn.trees.builder import Cuts, Level, RankedData, SplitRule, first_best, grow

_ROWS_AT_ONCE = 200_000
_CRITICAL_VALUE = 1.2816  # the normal distribution's 90% quantile
_MIN_LEAF = 7


class ConditionalForest(Classifier):
    """Bootstrap trees that choose a feature by a test of independence, and only then a cut.

    With more than two classes, a statistic is the largest over the classes' indicators.
    """

    def __init__(
        self, *, n_estimators: int = 500, max_features: int = 5, random_state: Seed = None
    ) -> None:
        self.n_estimators = n_estimators
        self.max_features = max_features
        self.random_state = random_state

    def _fit(self, X: Array, y: Array) -> None:
        random = check_random_state(self.random_state)
        data = RankedData(X, y)
        rule = _Independence(data, self.max_features, random)
        self.batches_ = []
        for batch in gen_batches(self.n_estimators, max(1, _ROWS_AT_ONCE // len(y))):
            samples = list(random.randint(len(y), size=(batch.stop - batch.start, len(y))))
            self.batches_.append((len(samples), grow(data, samples, rule)))

    def _probabilities(self, X: Array) -> Array:
        counts = np.zeros((len(X), len(self.classes_)))
        for tree_count, trees in self.batches_:
            for part in gen_batches(len(X), max(1, _ROWS_AT_ONCE // tree_count)):
                roots, rows = np.mgrid[:tree_count, part]
                leaves = trees.leaves(X, rows.ravel(), roots.ravel())
                counts[part] += trees.counts[leaves.reshape(rows.shape)].sum(axis=0)
        return normalised(counts)


class _Independence(SplitRule):
    min_split = 20

    def __init__(self, data: RankedData, max_features: int, random: np.random.RandomState) -> None:
        self._data, self._max_features, self._random = data, max_features, random

    def min_leaf(self, level: Level) -> Array:
        return np.full(len(level.tree), _MIN_LEAF)

    def columns(self, level: Level) -> Array:
        lots = self._random.random_sample((len(level.tree), self._data.X.shape[1]))
        drawn = np.sort(lots.argsort(axis=1)[:, : self._max_features], axis=1)
        statistics = np.column_stack([self._statistic(level, column) for column in drawn.T])
        best = np.take_along_axis(drawn, statistics.argmax(axis=1)[:, None], axis=1)
        return np.where(statistics.max(axis=1, keepdims=True) > _CRITICAL_VALUE, best, -1)

    def choose(self, level: Level, cuts: Cuts) -> Array:
        counts, share = cuts.left + cuts.right, cuts.left_size / cuts.size
        x_squares = cuts.left_size * (1 - share)
        return first_best(_statistic(cuts.left - counts * share, x_squares, counts), cuts.node)

    def _statistic(self, level: Level, column: Array) -> Array:
        node, (class_count, node_count) = level.node_of_row, level.counts.shape
        x = self._data.X[level.rows, column[node]]
        x -= (np.bincount(node, x) / level.counts.sum(axis=0))[node]
        cell = self._data.y[level.rows] * node_count + node
        products = np.bincount(cell, x, class_count * node_count).reshape(class_count, -1)
        products -= products.sum(axis=0) * normalised(level.counts.T).T  # rounding in the mean
        return _statistic(products, np.bincount(node, x * x), level.counts)


def _statistic(products: Array, x_squares: Array, counts: Array) -> Array:
    """Return sqrt(m - 1) * |r| from centred sums of products and of squares."""
    size = counts.sum(axis=0)
    spread = np.sqrt(x_squares * counts * (1 - counts / size) / (size - 1))
    return np.asarray((np.abs(products) / np.where(spread > 0, spread, np.inf)).max(axis=0))
