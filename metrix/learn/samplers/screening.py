"""Samplers that drop rows for their features: outliers, duplicates, and rows unlike a target."""

import numpy as np
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import MinMaxScaler

from metrix.learn.base import Array
from metrix.learn.samplers.base import RowPicker


class IQRFilter(RowPicker):
    """Drops rows with a feature more than `factor` interquartile ranges outside the quartiles.

    Features whose range is 0 are skipped. A class that would vanish keeps its rows.
    """

    def __init__(self, *, factor: float = 1.5) -> None:
        self.factor = factor

    def _pick(self, X: Array, y: Array) -> Array:
        low, high = np.quantile(X, [0.25, 0.75], axis=0)
        reach = np.where(high > low, self.factor * (high - low), np.inf)
        inside = ((low - reach <= X) & (high + reach >= X)).all(axis=1)
        return np.flatnonzero(inside | ~np.isin(y, y[inside]))


class DuplicateFilter(RowPicker):
    """Keeps the first of rows that are equal in features and label."""

    def _pick(self, X: Array, y: Array) -> Array:
        return np.sort(np.unique(np.column_stack([X, y]), axis=0, return_index=True)[1])


class NearestNeighbourFilter(RowPicker):
    """Turhan et al.'s filter: keeps the rows that are among the nearest to a row of `target`.

    `target` holds the features, never the labels, of the project to predict. Without it, all
    rows stay.
    """

    def __init__(self, target: Array | None = None, *, n_neighbors: int = 10) -> None:
        self.target = target
        self.n_neighbors = n_neighbors

    def _pick(self, X: Array, y: Array) -> Array:
        if self.target is None:
            return np.arange(len(y))
        return nearest_rows(X, np.asarray(self.target), self.n_neighbors, "euclidean")


def nearest_rows(source: Array, target: Array, count: int, metric: str) -> Array:
    """Return the source rows that are among the `count` nearest to any target row."""
    scaler = MinMaxScaler().fit(source)
    index = NearestNeighbors(n_neighbors=min(count, len(source)), metric=metric)
    index.fit(scaler.transform(source))
    return np.unique(index.kneighbors(scaler.transform(target), return_distance=False))
