"""Kohavi's decision table."""

from collections.abc import Sequence

import numpy as np

from metrix.learn.base import Array, Classifier, normalised
from metrix.learn.discretize import MDLDiscretizer
from metrix.learn.information import tables
from metrix.learn.search import Subset, best_first


class DecisionTable(Classifier):
    """Looks a row up by a few features' MDL bins, chosen for their leave-one-out accuracy."""

    def _fit(self, X: Array, y: Array) -> None:
        self.discretizer_ = MDLDiscretizer().fit(X, y)
        bins = self.discretizer_.transform(X)

        def merits(subset: Subset, others: list[int]) -> Sequence[float]:
            cell = _cells(bins[:, list(subset)])[1]
            return [_left_out_accuracy(cell * (bins.max() + 1) + bins[:, c], y) for c in others]

        self.columns_ = list(
            best_first(X.shape[1], merits, _left_out_accuracy(np.zeros_like(y), y))
        )
        keys, cell = _cells(bins[:, self.columns_])
        counts = tables(cell[:, None], y)[0]
        self.table_ = dict(zip(map(tuple, keys.tolist()), normalised(counts + 1), strict=True))
        self.prior_ = normalised(np.bincount(y))

    def _probabilities(self, X: Array) -> Array:
        keys = self.discretizer_.transform(X)[:, self.columns_].tolist()
        return np.array([self.table_.get(tuple(key), self.prior_) for key in keys])


def _cells(bins: Array) -> tuple[Array, Array]:
    keys, cell = np.unique(bins, axis=0, return_inverse=True)
    return keys, cell.ravel()


def _left_out_accuracy(cell: Array, y: Array) -> float:
    others = tables(cell[:, None], y)[0][cell]
    others[np.arange(len(y)), y] -= 1
    predicted = np.where(others.any(axis=1), others.argmax(axis=1), np.bincount(y).argmax())
    return float(np.mean(predicted == y))
