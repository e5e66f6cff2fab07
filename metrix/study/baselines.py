"""Predictions that take no skill, to show beside every pipeline."""

import numpy as np

from metrix.learn.base import Array
from metrix.study.fitting import Prediction
from metrix.study.protocols import Part, Split

SIZE_ONLY = "size-only"
BASELINES = (SIZE_ONLY, "constant", "all-positive")


def baseline_predictions(split: Split) -> dict[str, list[Prediction]]:
    """Return each baseline's prediction for each test set."""
    y = np.concatenate([part.y for part in split.train])
    commonest = int(np.bincount(y).argmax())
    by_baseline = zip(
        *((_by_size(split, y, p), _always(commonest, p), _always(1, p)) for p in split.test),
        strict=True,
    )
    return dict(zip(BASELINES, map(list, by_baseline), strict=True))


def _always(label: int, test: Part) -> Prediction:
    return Prediction([0.0] * len(test.y), [label] * len(test.y))


def _by_size(split: Split, y: Array, test: Part) -> Prediction:
    """Rank by size. A row gets the class that has its rank among the training rows."""
    sizes = []
    for part in (*split.train, test):
        if part.dataset.size is None:
            return Prediction(problem="no column is known to be a size; name one with --size")
        sizes.append(part.dataset.size.fillna(0).to_numpy()[part.rows])
    rank = np.sort(np.concatenate(sizes[:-1])).searchsorted(sizes[-1])
    return Prediction(sizes[-1].tolist(), np.sort(y).take(rank, mode="clip").tolist())
