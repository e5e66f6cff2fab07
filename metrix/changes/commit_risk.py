"""The chance that a change brings in a bug."""

from collections.abc import Sequence

import numpy as np

from metrix.errors import MetrixError
from metrix.features.columns import Column
from metrix.features.just_in_time import HISTORY_COLUMNS, ChangeFeatures
from metrix.learn.plain import Predictor


def commit_inputs(changes: Sequence[ChangeFeatures]) -> dict[str, Column]:
    """Return what the model reads, in training and in scoring alike."""
    table = np.array(changes, np.float64).reshape(-1, len(ChangeFeatures._fields))
    return dict(zip(ChangeFeatures._fields, np.log1p(table).T, strict=True))


def commit_risk(predictor: Predictor, features: ChangeFeatures, *, has_history: bool) -> float:
    """Return a change's risk. Without history, its files are taken to have an average past."""
    inputs = commit_inputs([features])
    if unknown := sorted(set(predictor.columns) - set(inputs)):
        raise MetrixError(
            f"the model reads features of a change that this metrix does not compute "
            f"({', '.join(unknown[:5])}); train it again"
        )
    if not features.files:
        return 0.0
    counts = [has_history or column not in HISTORY_COLUMNS for column in predictor.columns]
    return round(float(predictor.outcome(predictor.contributions(inputs) * counts)[0]), 6)
