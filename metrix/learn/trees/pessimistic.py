"""C4.5's pruning: by estimated errors, with subtree raising.

Raising sends the same rows down a branch again and again, so a set of rows is held as the bits
of one Python integer: routing is `&`, and counting is `bit_count`.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from statistics import NormalDist

import numpy as np

from metrix.learn.base import Array
from metrix.learn.trees.structure import LEAF, Trees

_SLACK = 0.1 + 1e-6


@lru_cache(maxsize=1 << 16)
def estimated_errors(size: int, errors: int, confidence: float) -> float:
    """Return the upper confidence limit of a leaf's errors."""
    if errors == 0:
        return float(size * (1 - confidence ** (1 / size))) if size else 0.0
    z = NormalDist().inv_cdf(1 - confidence)
    rate = (errors + 0.5) / size
    spread = z * sqrt(rate * (1 - rate) / size + z * z / (4 * size * size))
    return size * (rate + z * z / (2 * size) + spread) / (1 + z * z / size)


def prune_pessimistically(
    trees: Trees, X: Array, y: Array, samples: Sequence[Array], confidence: float
) -> None:
    """Prune in place the trees that were grown from `samples`."""
    pruner = _Pruner(trees, X, y, confidence)
    pruner.collapse()
    for root, sample in enumerate(samples):
        pruner.prune(root, _bits(np.bincount(sample, minlength=len(y)) > 0))
    trees.children_left, trees.children_right = np.array(pruner.left), np.array(pruner.right)
    trees.counts = np.array(pruner.counts)


def _bits(mask: Array) -> int:
    return int.from_bytes(np.packbits(mask).tobytes())


class _Pruner:
    def __init__(self, trees: Trees, X: Array, y: Array, confidence: float) -> None:
        self.left: list[int] = trees.children_left.tolist()
        self.right: list[int] = trees.children_right.tolist()
        self.counts: list[list[int]] = trees.counts.tolist()
        self._trees, self._columns, self._confidence = trees, X.T.copy(), confidence
        self._classes = [_bits(y == label) for label in range(trees.counts.shape[1])]
        self._goes_left: dict[int, int] = {}

    def collapse(self) -> None:
        """Make a leaf of each subtree that does not reduce the training errors."""
        counts = self._trees.counts
        errors = (counts.sum(axis=1) - counts.max(axis=1)).tolist()
        for node in np.flatnonzero(self._trees.children_left != LEAF)[::-1].tolist():
            below = errors[self.left[node]] + errors[self.right[node]]
            if below >= errors[node]:
                self.left[node] = self.right[node] = LEAF
            else:
                errors[node] = below

    def prune(self, node: int, rows: int) -> float:
        """Prune the subtree that `rows` reach, and return its estimated errors."""
        self.counts[node] = [(rows & members).bit_count() for members in self._classes]
        as_leaf = self._leaf_errors(self.counts[node])
        if self.left[node] == LEAF:
            return as_leaf
        if node not in self._goes_left:
            column = self._columns[self._trees.feature[node]]
            self._goes_left[node] = _bits(column <= self._trees.threshold[node])
        left, right, left_rows = self.left[node], self.right[node], rows & self._goes_left[node]
        as_tree = self.prune(left, left_rows) + self.prune(right, rows ^ left_rows)
        largest = left if 2 * left_rows.bit_count() >= rows.bit_count() else right
        as_branch = self._errors(largest, rows)
        if as_leaf <= min(as_tree, as_branch) + _SLACK:
            self.left[node] = self.right[node] = LEAF
            return as_leaf
        if as_branch <= as_tree + _SLACK:
            self._raise(largest, node)
            return self.prune(node, rows)
        return as_tree

    def _raise(self, branch: int, node: int) -> None:
        self.left[node], self.right[node] = self.left[branch], self.right[branch]
        self._goes_left[node] = self._goes_left[branch]
        self._trees.feature[node] = self._trees.feature[branch]
        self._trees.threshold[node] = self._trees.threshold[branch]

    def _errors(self, node: int, rows: int) -> float:
        if self.left[node] == LEAF:
            return self._leaf_errors([(rows & members).bit_count() for members in self._classes])
        left_rows = rows & self._goes_left[node]
        left_errors = self._errors(self.left[node], left_rows)
        return left_errors + self._errors(self.right[node], rows ^ left_rows)

    def _leaf_errors(self, counts: list[int]) -> float:
        size = sum(counts)
        return estimated_errors(size, size - max(counts), self._confidence)
