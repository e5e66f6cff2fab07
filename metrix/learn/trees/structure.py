"""Fitted trees as flat arrays, named as scikit-learn names them."""

from dataclasses import dataclass

import numpy as np

from metrix.learn.base import Array, normalised

LEAF = -1


@dataclass
class Trees:
    """One or more trees, whose roots come first. A row goes left when x <= threshold."""

    children_left: Array
    children_right: Array
    feature: Array
    threshold: Array
    counts: Array
    """Training rows of each class at each node."""

    @property
    def value(self) -> Array:
        """Class frequencies, shaped (nodes, 1, classes)."""
        return normalised(self.counts)[:, None, :]

    @property
    def node_count(self) -> int:
        """How many nodes there are, leaves included."""
        return len(self.feature)

    def leaves(self, X: Array, rows: Array | None = None, roots: Array | None = None) -> Array:
        """Return the leaf that each of `rows` reaches from its root: by default, all from 0."""
        rows = np.arange(len(X)) if rows is None else rows
        reached = np.zeros(len(rows), dtype=int) if roots is None else roots.copy()
        moving = np.flatnonzero(self.children_left[reached] != LEAF)
        while moving.size:
            at = reached[moving]
            goes_left = X[rows[moving], self.feature[at]] <= self.threshold[at]
            reached[moving] = at = np.where(
                goes_left, self.children_left[at], self.children_right[at]
            )
            moving = moving[self.children_left[at] != LEAF]
        return reached

    def tree(self, root: int = 0) -> "Trees":
        """Return the tree at `root` alone, without nodes that pruning has cut off."""
        kept = [root]
        for node in kept:
            if self.children_left[node] != LEAF:
                kept += [self.children_left[node], self.children_right[node]]
        is_leaf = self.children_left[kept] == LEAF
        left = 2 * np.cumsum(~is_leaf) - 1
        return Trees(
            np.where(is_leaf, LEAF, left),
            np.where(is_leaf, LEAF, left + 1),
            np.where(is_leaf, LEAF, self.feature[kept]),
            np.where(is_leaf, 0.0, self.threshold[kept]),
            self.counts[kept],
        )
