"""A tree with reduced-error pruning, as in Weka's REPTree."""

import numpy as np

from metrix.learn.base import Array, Classifier, Seed, normalised
from metrix.learn.folds import stratified_parts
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
from metrix.learn.trees.structure import LEAF, Trees


class REPTree(Classifier):
    """Grows by information gain on two thirds of the rows, and prunes on the last third."""

    def __init__(self, *, min_leaf: int = 2, random_state: Seed = None) -> None:
        self.min_leaf = min_leaf
        self.random_state = random_state

    def _fit(self, X: Array, y: Array) -> None:
        is_held = stratified_parts(y, 3, self.random_state) == 2
        tree = grow(RankedData(X, y), [np.flatnonzero(~is_held)], _Gain(self.min_leaf))
        _prune(tree, X[is_held], y[is_held])
        self.tree_ = tree.tree()

    def _probabilities(self, X: Array) -> Array:
        return normalised(self.tree_.counts[self.tree_.leaves(X)])


class _Gain(SplitRule):
    def __init__(self, min_leaf: int) -> None:
        self._min_leaf = min_leaf

    def min_leaf(self, level: Level) -> Array:
        return np.full(len(level.tree), self._min_leaf)

    def choose(self, level: Level, cuts: Cuts) -> Array:
        after = cuts.entropy_after()
        best = first_best(-after, cuts.node)
        before = total_entropy(level.counts[:, cuts.node[best]], cuts.size[best]) / cuts.size[best]
        return np.asarray(best[before - after[best] > TOLERANCE])


def _prune(tree: Trees, X: Array, y: Array) -> None:
    """Cut off the subtrees that do not help on these rows, then count the rows in."""
    held = np.zeros_like(tree.counts)
    np.add.at(held, (tree.leaves(X), y), 1)
    majority = tree.counts.argmax(axis=1)
    correct = held[np.arange(len(held)), majority]
    for node in np.flatnonzero(tree.children_left != LEAF)[::-1]:
        left, right = tree.children_left[node], tree.children_right[node]
        held[node] = held[left] + held[right]
        as_leaf, as_tree = held[node, majority[node]], correct[left] + correct[right]
        correct[node] = max(as_leaf, as_tree)
        if as_leaf >= as_tree:
            tree.children_left[node] = tree.children_right[node] = LEAF
    tree.counts += held
