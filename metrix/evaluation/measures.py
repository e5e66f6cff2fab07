"""How good a ranking was. Each measure takes rows of weights, and gives a value for each row.

One row of ones gives the plain measure; rows of resampling counts give its spread.
"""

import numpy as np

from metrix.features.columns import Column

CALIBRATION_BINS = 10


def auc(score: Column, positive: Column, weights: Column) -> Column:
    """Return the chance that a positive outranks a negative, ties counting half."""
    up, down = _by_rank(score, weights * (positive > 0), weights * (positive == 0))
    below = down.sum(axis=1, keepdims=True) - np.cumsum(down, axis=1) + down / 2
    return _ratio((up * below).sum(axis=1), up.sum(axis=1) * down.sum(axis=1))


def found_within(
    share: float | Column, score: Column, cost: Column, fixes: Column, weights: Column
) -> Column:
    """Return the share of fixes met by reading best first until `share` of the cost is spent.

    Tied rows are read as one, and what only partly fits earns that part.
    """
    costs, found = _by_rank(score, weights * cost, weights * fixes)
    left = share * costs.sum(axis=1, keepdims=True) - (np.cumsum(costs, axis=1) - costs)
    read = np.clip(left / np.maximum(costs, 1e-12), 0, 1)
    return _ratio((found * read).sum(axis=1), found.sum(axis=1))


def popt(score: Column, cost: Column, fixes: Column, weights: Column) -> Column:
    """Return where the ranking lies between the worst (0) and the best (1) that could be.

    Rankings are compared by the area under their curve of fixes found over cost spent.
    """

    def area(ranking: Column) -> Column:
        costs, found = _by_rank(ranking, weights * cost, weights * fixes)
        return np.asarray((costs * (np.cumsum(found, axis=1) - found / 2)).sum(axis=1))

    best, worst = area(fixes / cost), area(-fixes / cost)
    return _ratio(area(score) - worst, best - worst)


def initial_false_alarms(score: Column, fixes: Column, weights: Column) -> Column:
    """Return how many clean rows come before the first fixed one, with ties in random order."""
    up, down = _by_rank(score, weights * (fixes > 0), weights * (fixes == 0))
    is_reached = np.cumsum(up, axis=1) == up
    alarms = (is_reached * down / (up + 1)).sum(axis=1)
    return np.where(up.any(axis=1), alarms, np.nan)


def reliability(risk: Column, positive: Column) -> list[tuple[int, float, float]]:
    """Return, for each tenth of the scale that is in use: rows, mean risk and observed share."""
    bins = np.minimum((risk * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    inside = (bins == number for number in np.unique(bins))
    return [
        (int(at.sum()), float(risk[at].mean()), float((positive[at] > 0).mean())) for at in inside
    ]


def calibration_error(risk: Column, positive: Column) -> float:
    """Return the expected calibration error: the mean gap between risk and observed share."""
    gaps = (rows * abs(said - seen) for rows, said, seen in reliability(risk, positive))
    return sum(gaps) / len(risk)


def _by_rank(score: Column, *tables: Column) -> list[Column]:
    """Sum each table's columns over tied scores, highest score first."""
    order = np.argsort(-score, kind="stable")
    starts = np.flatnonzero(np.diff(score[order], prepend=np.inf))
    return [np.add.reduceat(table[:, order], starts, axis=1) for table in tables]


def _ratio(part: Column, whole: Column) -> Column:
    ratio: Column = np.divide(part, whole, out=np.full_like(part, np.nan), where=whole > 0)
    return ratio
