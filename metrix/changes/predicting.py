"""Apply a part of the model to a change, which may have no history behind it."""

from collections.abc import Collection, Mapping

import numpy as np

from metrix.errors import MetrixError
from metrix.features.columns import Column
from metrix.learn.plain import Predictor


def predict(part: Predictor, inputs: Mapping[str, Column], optional: Collection[str]) -> Column:
    """Return the outcome for each row. An `optional` input that is missing counts as average."""
    if unknown := sorted(set(part.columns) - {*inputs, *optional}):
        raise MetrixError(
            f"the model reads features of a change that this metrix does not compute "
            f"({', '.join(unknown[:5])}); train it again"
        )
    filled = dict.fromkeys(optional, np.zeros(len(next(iter(inputs.values()))))) | dict(inputs)
    return part.outcome(part.contributions(filled) * [name in inputs for name in part.columns])
