"""Grow many trees at once, a level at a time, so that NumPy does the looping.

One sort of packed integers (node, column, rank of the value, label) lines up every possible cut
of every node of a level. A learner only says which cut it wants: see `SplitRule`.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import xlogy

from metrix.learn.base import Array
from metrix.learn.trees.structure import LEAF, Trees

MAX_DEPTH = 200
TOLERANCE = 1e-10


class RankedData:
    """Training data with each value replaced by its rank in its column."""

    def __init__(self, X: Array, y: Array) -> None:
        self.X, self.y = X, y
        self.class_count = int(y.max()) + 1
        self.label_bits = (self.class_count - 1).bit_length()
        self.rank_bits = len(X).bit_length()
        order = np.argsort(X, axis=0)
        self.sorted_values = np.take_along_axis(X, order, axis=0)
        rises = np.diff(self.sorted_values, axis=0, prepend=self.sorted_values[:1]) > 0
        first_equal = np.maximum.accumulate(rises * np.arange(len(X))[:, None], axis=0)
        self.codes = np.empty(X.shape, dtype=np.min_scalar_type(len(X) << self.label_bits))
        np.put_along_axis(self.codes, order, first_equal << self.label_bits | y[order], axis=0)

    def with_columns(self, columns: Sequence[int]) -> "RankedData":
        """Return the same rows with only these columns, without sorting again."""
        part = copy(self)
        part.X, part.sorted_values, part.codes = (
            whole.take(columns, axis=1) for whole in (self.X, self.sorted_values, self.codes)
        )
        return part


@dataclass
class Level:
    """The nodes at one depth that may yet be split."""

    rows: Array
    node_of_row: Array
    tree: Array
    counts: Array
    """Shaped (classes, nodes), as are the counts of `Cuts`."""


@dataclass
class Cuts:
    """Every admissible cut of a level, ordered by node, column and value."""

    node: Array
    pair: Array
    """A number for each pair of a node and one of its columns."""
    left: Array
    right: Array
    left_size: Array
    size: Array

    def entropy_after(self) -> Array:
        """Return the class entropy that each cut leaves, in bits per row."""
        left = total_entropy(self.left, self.left_size)
        return np.asarray(
            (left + total_entropy(self.right, self.size - self.left_size)) / self.size
        )


class SplitRule:
    """Decides where nodes are cut."""

    min_split = 2

    def columns(self, level: Level) -> Array | None:
        """Return the columns to try, a row for each node (-1: none), or None for all."""
        return None

    def min_leaf(self, level: Level) -> Array:
        """Return, for each node, the fewest rows that a cut may leave on a side."""
        return np.ones(len(level.tree), dtype=int)

    def choose(self, level: Level, cuts: Cuts) -> Array:
        """Return the positions of the wanted cuts: in order, and at most one for a node."""
        raise NotImplementedError


def grow(data: RankedData, samples: Sequence[Array], rule: SplitRule) -> Trees:
    """Return one tree for each sample of row numbers."""
    rows = np.concatenate(samples)
    tree = np.arange(len(samples))
    node_of_row = np.repeat(tree, [len(sample) for sample in samples])
    all_counts, splits, first = [], [], 0
    for depth in range(MAX_DEPTH + 1):
        counts = np.bincount(
            data.y[rows] * len(tree) + node_of_row, minlength=data.class_count * len(tree)
        ).reshape(data.class_count, -1)
        all_counts.append(counts.T)
        sizes = counts.sum(axis=0)
        is_open = (sizes >= rule.min_split) & (counts.max(axis=0) < sizes)
        if depth == MAX_DEPTH or not is_open.any():
            break
        rows, node_of_row = _rows_of(is_open, rows, node_of_row)
        level = Level(rows, node_of_row, tree[is_open], counts[:, is_open])
        node, feature, threshold = _split(data, level, rule)
        if not node.size:
            break
        parents = first + np.flatnonzero(is_open)[node]
        first += len(tree)
        splits.append((parents, first + 2 * np.arange(len(node)), feature, threshold))
        is_split = np.zeros(len(level.tree), dtype=bool)
        is_split[node] = True
        rows, parent = _rows_of(is_split, rows, node_of_row)
        node_of_row = 2 * parent + (data.X[rows, feature[parent]] > threshold[parent])
        tree = level.tree[node].repeat(2)
    return _assemble(np.concatenate(all_counts), splits)


def _rows_of(wanted: Array, rows: Array, node_of_row: Array) -> tuple[Array, Array]:
    """Keep the rows of the wanted nodes, and number those nodes afresh."""
    kept = wanted[node_of_row]
    return rows[kept], (wanted.cumsum() - 1)[node_of_row[kept]]


def _split(data: RankedData, level: Level, rule: SplitRule) -> tuple[Array, Array, Array]:
    columns = rule.columns(level)
    keys, width = _sorted_keys(data, level, columns)
    min_leaf = rule.min_leaf(level)
    if columns is not None:
        min_leaf = np.where(columns[:, 0] < 0, len(level.rows), min_leaf)
    cuts, last_left = _cuts(data, level, keys, width, min_leaf)
    chosen = rule.choose(level, cuts) if last_left.size else last_left
    node, feature = np.divmod(cuts.pair[chosen], width)
    if columns is not None:
        feature = columns[node, feature]
    ranks = keys[last_left[chosen] + [[0], [1]]] >> data.label_bits & (1 << data.rank_bits) - 1
    below, above = data.sorted_values[ranks, feature]
    middle = below / 2 + above / 2
    return node, feature, np.where(middle < above, middle, below)


def _sorted_keys(data: RankedData, level: Level, columns: Array | None) -> tuple[Array, int]:
    if columns is None:
        codes = data.codes.take(level.rows, axis=0)
    else:
        codes = data.codes[level.rows[:, None], columns[level.node_of_row]]
    width, shift = codes.shape[1], data.rank_bits + data.label_bits
    pair_count = len(level.tree) * width
    pairs = np.arange(pair_count, dtype=np.int32 if pair_count << shift < 2**31 else np.int64)
    keys = (pairs << shift).reshape(-1, width).take(level.node_of_row, axis=0)
    keys += codes
    keys = keys.ravel()
    keys.sort()
    return keys, width


def _cuts(
    data: RankedData, level: Level, keys: Array, width: int, min_leaf: Array
) -> tuple[Cuts, Array]:
    """Return the cuts, and for each the position in `keys` of the last row on its left."""
    values = keys >> data.label_bits
    last_left = np.flatnonzero(values[1:] != values[:-1])
    pair = (values[last_left] >> data.rank_bits).astype(np.intp)
    counts = level.counts.repeat(width, axis=1)
    before = counts.cumsum(axis=1) - counts
    size = counts.sum(axis=0)[pair]
    left_size = last_left + 1 - before.sum(axis=0)[pair]
    fits = np.flatnonzero(np.minimum(left_size, size - left_size) >= min_leaf.repeat(width)[pair])
    last_left, pair, size, left_size = last_left[fits], pair[fits], size[fits], left_size[fits]
    labels = keys & (1 << data.label_bits) - 1
    left = np.empty((data.class_count, len(pair)), dtype=np.intp)
    for label in range(1, data.class_count):
        left[label] = (labels == label).cumsum(dtype=np.int32)[last_left] - before[label][pair]
    left[0] = left_size - left[1:].sum(axis=0)
    right = counts.take(pair, axis=1) - left
    return Cuts(pair // width, pair, left, right, left_size, size), last_left


def _assemble(counts: Array, splits: list[tuple[Array, Array, Array, Array]]) -> Trees:
    left, feature = np.full((2, len(counts)), LEAF)
    threshold = np.zeros(len(counts))
    for parents, children, features, thresholds in splits:
        left[parents], feature[parents], threshold[parents] = children, features, thresholds
    return Trees(left, np.where(left == LEAF, LEAF, left + 1), feature, threshold, counts)


def total_entropy(counts: Array, sizes: Array) -> Array:
    """Return rows times entropy, in bits, for counts shaped (classes, sets of rows)."""
    table = _x_log_x(int(sizes.max()).bit_length())
    return np.asarray(table.take(sizes) - table.take(counts).sum(axis=0))


@cache
def _x_log_x(bits: int) -> Array:
    counts = np.arange(1 << bits)
    return np.asarray(xlogy(counts, counts) / np.log(2))


def first_best(scores: Array, group: Array) -> Array:
    """Return the position of the first highest score in each run of equal `group`."""
    starts = _run_starts(group)
    best = np.empty(group[-1] + 1)
    best[group[starts]] = np.maximum.reduceat(scores, starts) - TOLERANCE
    tops = np.flatnonzero(scores >= best[group])
    return np.asarray(tops[_run_starts(group[tops])])


def _run_starts(group: Array) -> Array:
    is_start = np.empty(len(group), dtype=bool)
    is_start[0] = True
    np.not_equal(group[1:], group[:-1], out=is_start[1:])
    return is_start.nonzero()[0]
