"""Fitted models as plain data, evaluated with NumPy alone.

A prediction is a base value plus one contribution for each column, passed through a link. The
contributions add up to the score exactly, so reasons drawn from them are the model's own.
"""

from collections.abc import Mapping
from typing import Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


class Linear(msgspec.Struct, tag="linear", forbid_unknown_fields=True):
    """Weights on each column, and on its square where `squares` is not empty."""

    base: float
    weights: list[float]
    squares: list[float] = []

    def width(self) -> int:
        """Return how many columns it reads."""
        if len(self.squares) not in (0, len(self.weights)):
            raise ValueError("a linear model's weights differ in number")
        return len(self.weights)

    def contributions(self, table: Array) -> Array:
        """Return what each cell adds to its row's score."""
        linear: Array = table * np.array(self.weights)
        return linear + table**2 * np.array(self.squares) if self.squares else linear


class Additive(msgspec.Struct, tag="additive", forbid_unknown_fields=True):
    """A curve for each column: straight between knots, and flat beyond them."""

    base: float
    knots: list[list[float]]
    values: list[list[float]]

    def width(self) -> int:
        """Return how many columns it reads."""
        if [len(k) for k in self.knots] != [len(v) for v in self.values] or not all(self.knots):
            raise ValueError("an additive model's knots and values differ in number")
        return len(self.knots)

    def contributions(self, table: Array) -> Array:
        """Return what each cell adds to its row's score."""
        curves = zip(table.T, self.knots, self.values, strict=True)
        return np.column_stack([np.interp(*curve) for curve in curves])


class Trees(msgspec.Struct, tag="trees", forbid_unknown_fields=True):
    """Trees whose values are summed. Nodes come after their parents; a leaf's children are itself.

    Each step down a tree credits the change in value to the column that was asked (Saabas).
    """

    base: float
    columns: int
    roots: list[int]
    column: list[int]
    threshold: list[float]
    left: list[int]
    right: list[int]
    value: list[float]
    """Relative to the root's, which `base` holds."""

    def width(self) -> int:
        """Return how many columns it reads."""
        nodes = len(self.value)
        whole = all(len(a) == nodes for a in (self.column, self.threshold, self.left, self.right))
        if not (
            whole
            and all(0 <= root < nodes for root in self.roots)
            and all(0 <= column < self.columns for column in self.column)
            and all(
                at <= to < nodes for way in (self.left, self.right) for at, to in enumerate(way)
            )
        ):
            raise ValueError("a tree's nodes do not fit together")
        return self.columns

    def contributions(self, table: Array) -> Array:
        """Return what each cell adds to its row's score."""
        column, left, right = (np.array(a, np.intp) for a in (self.column, self.left, self.right))
        threshold, value = np.array(self.threshold), np.array(self.value)
        cells, credit = table.ravel(), np.zeros(table.size)
        together = max(1, 200_000 // max(len(table), 1))
        for first in range(0, len(self.roots), together):
            roots = np.array(self.roots[first : first + together], np.intp)
            row_start = np.tile(np.arange(len(table)) * self.columns, len(roots))
            node = np.repeat(roots, len(table))
            while len(node):
                cell = row_start + column[node]
                child = np.where(cells[cell] <= threshold[node], left[node], right[node])
                credit += np.bincount(cell, value[child] - value[node], table.size)
                moving = (child != node) & (left[child] != child)
                node, row_start = child[moving], row_start[moving]
        return credit.reshape(table.shape)


Body = Linear | Additive | Trees


class Projection(msgspec.Struct, forbid_unknown_fields=True):
    """Components, each a weighted sum of the centred columns."""

    centre: list[float]
    loadings: list[list[float]]
    """A list for each component."""


class Predictor(msgspec.Struct, forbid_unknown_fields=True):
    """A whole fitted pipeline. The scores of its bodies are summed."""

    columns: list[str]
    bodies: list[Body]
    link: Literal["logit", "log", "identity"]
    projection: Projection | None = None

    def __post_init__(self) -> None:
        width = len(self.columns)
        if self.projection:
            rows = [self.projection.centre, *self.projection.loadings]
            if any(len(row) != width for row in rows):
                raise ValueError("a projection does not fit its columns")
            width = len(self.projection.loadings)
        if not self.bodies or any(body.width() != width for body in self.bodies):
            raise ValueError("a model does not fit its columns")

    @property
    def base(self) -> float:
        """The score before any contribution."""
        return sum(body.base for body in self.bodies)

    def contributions(self, columns: Mapping[str, Array]) -> Array:
        """Return what each column, in our order, adds to each row's score."""
        table = np.column_stack([np.asarray(columns[name], float) for name in self.columns])
        if self.projection is None:
            return self._summed(table)
        centred, loadings = table - self.projection.centre, np.array(self.projection.loadings)
        by_component = self._summed(centred @ loadings.T)
        # A component's credit goes to the columns by how far each one moves it.
        reach = np.abs(centred) + 1e-12
        shared: Array = (by_component / (reach @ np.abs(loadings).T)) @ np.abs(loadings) * reach
        return shared

    def outcome(self, contributions: Array) -> Array:
        """Return the probability or the count that these contributions come to."""
        score: Array = self.base + contributions.sum(axis=1)
        if self.link == "identity":
            return np.clip(score, 0, 1)
        return sigmoid(score) if self.link == "logit" else np.exp(np.minimum(score, 30))

    def predict(self, columns: Mapping[str, Array]) -> Array:
        """Return each row's probability or count."""
        return self.outcome(self.contributions(columns))

    def _summed(self, table: Array) -> Array:
        total: Array = np.sum([body.contributions(table) for body in self.bodies], axis=0)
        return total


def sigmoid(score: Array) -> Array:
    """Return the probabilities that these log-odds stand for."""
    return 0.5 + 0.5 * np.tanh(score / 2)


def logit(probability: Array) -> Array:
    """Return the log-odds of these probabilities, kept finite."""
    clipped = np.clip(probability, 1e-6, 1 - 1e-6)
    odds: Array = np.log(clipped / (1 - clipped))
    return odds
