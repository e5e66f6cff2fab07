"""How good predictions are. Class 0 is clean, and every other class counts as positive."""

from math import hypot, nan, sqrt

import numpy as np

from metrix.evaluation.measures import auc, found_within, initial_false_alarms, popt
from metrix.learn.base import Array
from metrix.learn.scores import f1_by_class, mcc, mean_of_known

MEASURE_NAMES = {
    "auc": "AUC",
    "f1": "F1",
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "g_mean": "G-mean",
    "balance": "Balance",
    "f1_macro": "Macro F1",
    "f1_weighted": "Weighted F1",
    "mcc": "MCC",
    "recall_at_20": "Recall@20%",
    "popt": "Popt",
    "ifa": "IFA",
}
MEASURES = tuple(MEASURE_NAMES)
EFFORT_AWARE = ("recall_at_20", "popt", "ifa")
_BUDGET = 0.2


def direction(measure: str) -> int:
    """Return 1 if more of a measure is better, and -1 if less is."""
    return -1 if measure == "ifa" else 1


def measure(y: Array, predicted: Array, scores: Array, weights: Array) -> dict[str, float]:
    """Return the measures that need no size. The micro-averaged F1 is the accuracy."""
    tn, fp, fn, tp = np.bincount(2 * (y > 0) + (predicted > 0), weights, 4).tolist()
    tpr, fpr = _share(tp, tp + fn), _share(fp, fp + tn)
    class_f1 = f1_by_class(y, predicted, weights)
    return {
        "auc": float(auc(scores, y, weights[None])[0]),
        "f1": _share(2 * tp, 2 * tp + fp + fn) if tp + fn else nan,
        "accuracy": float(np.average(y == predicted, weights=weights)),
        "precision": _share(tp, tp + fp or 1) if tp + fn else nan,
        "recall": tpr,
        "g_mean": sqrt(tpr * (1 - fpr)),
        "balance": 1 - hypot(fpr, 1 - tpr) / sqrt(2),
        "f1_macro": mean_of_known(class_f1),
        "f1_weighted": float(np.average(class_f1[y], weights=weights)),
        "mcc": mcc(y > 0, predicted > 0, weights),
    }


def effort_aware(y: Array, priority: Array, lines: Array, weights: Array) -> dict[str, float]:
    """Return the measures of reading rows by falling `priority`; NaN if `lines` are unknown."""
    if np.isnan(lines).any():
        return dict.fromkeys(EFFORT_AWARE, nan)
    positive, counts = (y > 0).astype(float), weights[None]
    return {
        "recall_at_20": float(found_within(_BUDGET, priority, lines, positive, counts)[0]),
        "popt": float(popt(priority, lines, positive, counts)[0]),
        "ifa": float(initial_false_alarms(priority, positive, counts)[0]),
    }


def _share(part: float, whole: float) -> float:
    return part / whole if whole else nan
