"""How good predictions are. Class 0 is clean, and every other class counts as positive."""

from math import hypot, nan, sqrt

import numpy as np

from metrix.learn.base import Array
from metrix.learn.scores import auc, f1_by_class, mean_of_known

MEASURES = (
    "auc",
    "f1",
    "accuracy",
    "precision",
    "recall",
    "g_mean",
    "balance",
    "f1_macro",
    "f1_weighted",
)


def measure(y: Array, predicted: Array, scores: Array) -> dict[str, float]:
    """Return each of `MEASURES`. The micro-averaged F1 is the accuracy."""
    tn, fp, fn, tp = np.bincount(2 * (y > 0) + (predicted > 0), minlength=4).tolist()
    tpr, fpr = _share(tp, tp + fn), _share(fp, fp + tn)
    class_f1 = f1_by_class(y, predicted)
    return {
        "auc": auc(y > 0, scores),
        "f1": _share(2 * tp, 2 * tp + fp + fn) if tp + fn else nan,
        "accuracy": float(np.mean(y == predicted)),
        "precision": _share(tp, max(tp + fp, 1)) if tp + fn else nan,
        "recall": tpr,
        "g_mean": sqrt(tpr * (1 - fpr)),
        "balance": 1 - hypot(fpr, 1 - tpr) / sqrt(2),
        "f1_macro": mean_of_known(class_f1),
        "f1_weighted": float(class_f1[y].mean()),
    }


def _share(part: int, whole: int) -> float:
    return part / whole if whole else nan
