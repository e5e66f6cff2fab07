"""AUC, MCC and F1 for labels counted from 0.

Searches and grids ask for these so often that scikit-learn's input checks would take most of
their time. The tests hold them to scikit-learn's values.
"""

from math import nan, sqrt

import numpy as np
from scipy.stats import rankdata

from metrix.learn.base import Array


def auc(positive: Array, scores: Array) -> float:
    """Return the area under the ROC curve, or NaN for a single class."""
    positives, negatives = int(positive.sum()), int((~positive).sum())
    if not positives or not negatives:
        return nan
    wins = rankdata(scores)[positive].sum() - positives * (positives + 1) / 2
    return float(wins / (positives * negatives))


def mcc(positive: Array, claimed: Array, weights: Array | None = None) -> float:
    """Return Matthews's correlation: NaN for a single class, and 0 if all claims are the same."""
    tn, fp, fn, tp = np.bincount(2 * positive + claimed, weights, 4).tolist()
    if not tp + fn or not tn + fp:
        return nan
    spread = sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    return float((tp * tn - fp * fn) / spread) if spread else 0.0


def f1_by_class(y: Array, predicted: Array, weights: Array | None = None) -> Array:
    """Return each class's F1: NaN for one that is neither present nor predicted."""
    size = max(1, y.max(), predicted.max()) + 1
    is_hit = y == predicted
    hits = np.bincount(y, is_hit if weights is None else is_hit * weights, size)
    claims = np.bincount(y, weights, size) + np.bincount(predicted, weights, size)
    return np.asarray(2 * hits / np.where(claims > 0, claims, nan))


def f1(y: Array, predicted: Array) -> float:
    """Return the F1 of class 1, or the macro average if there are more than two classes."""
    scores = f1_by_class(y, predicted)
    return float(np.nan_to_num(scores[1]) if len(scores) == 2 else np.nanmean(scores))


def mean_of_known(values: list[float] | Array) -> float:
    """Return the mean of the values that are not NaN."""
    known = np.asarray(values)[~np.isnan(values)]
    return float(known.mean()) if known.size else nan
