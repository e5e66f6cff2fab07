"""The chance that a change brings in a bug."""

from collections.abc import Sequence

import numpy as np

from metrix.changes.predicting import predict
from metrix.features.columns import Column
from metrix.features.just_in_time import HISTORY_COLUMNS, ChangeFeatures
from metrix.learn.plain import Predictor
from metrix.scoring.predictions import DIGITS


def commit_inputs(changes: Sequence[ChangeFeatures]) -> dict[str, Column]:
    """Return what the model reads, in training and in scoring alike."""
    table = np.array(changes, np.float64).reshape(-1, len(ChangeFeatures._fields))
    return dict(zip(ChangeFeatures._fields, np.log1p(table).T, strict=True))


def commit_risk(predictor: Predictor, features: ChangeFeatures, *, has_history: bool) -> float:
    """Return a change's risk. Without history, its files are taken to have an average past."""
    inputs = commit_inputs([features])
    if not has_history:
        inputs = {name: each for name, each in inputs.items() if name not in HISTORY_COLUMNS}
    (risk,) = predict(predictor, inputs, HISTORY_COLUMNS).tolist()
    return round(float(risk), DIGITS) if features.files else 0.0
