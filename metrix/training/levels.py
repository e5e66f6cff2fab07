"""Learn how many fixes a repository will see, and how far off that forecast tends to be."""

from collections.abc import Sequence

import numpy as np
from scipy import optimize, stats

from metrix.datasets.examples import Example
from metrix.features.columns import Column
from metrix.learn.plain import Additive, Linear, Predictor
from metrix.scoring.model import Spread
from metrix.training.fitting import Label

_OWN_RECORD = {
    "repository_classes": -1.0,  # turns a total into a mean for each class
    "repository_pace": 0.5,
    "repository_fixes_a_year": 0.5,
    "repository_age_days": 0.0,
    "repository_fixes_45d": 0.0,
}
"""The inputs of a level, with the weights that say "the recent pace will hold"."""
_PULL_TO_PRIOR = 1.0
_LARGE_MISS = 1.0  # beyond this log error a miss counts by its size, and not by its square
_FEWEST_FOR_A_SPREAD = 40


def fit_level(examples: Sequence[Example], label: Label, inputs: list[str]) -> Predictor:
    """Fit the mean label of a typical year, so that its total is off by the least factor.

    With few snapshots the weights stay near the repository's own record; or, where the `inputs`
    do not hold that record, near one rate for every class.
    """
    prior = _OWN_RECORD if _OWN_RECORD.keys() <= set(inputs) else dict.fromkeys(inputs, 0.0)
    table = np.vstack([np.hstack([*each.inputs(prior).values()]) for each in examples])
    centre, start = table.mean(axis=0), np.array([*prior.values()])
    classes = np.array([len(each.fixes) for each in examples])
    totals = np.array([label(each).sum() for each in examples])

    def misses(at: Column) -> Column:
        predicted = classes * np.exp(at[0] + (table - centre) @ at[1:])
        missed = (np.log1p(predicted) - np.log1p(totals)) / _LARGE_MISS
        robust = np.sign(missed) * np.sqrt(np.sqrt(1 + missed**2) - 1)
        return np.hstack([robust, _PULL_TO_PRIOR * (at[1:] - start)])

    fitted = optimize.least_squares(misses, [np.log(totals.sum() / classes.sum()), *start]).x
    base, slopes = float(fitted[0] - centre @ fitted[1:]), fitted[1:]
    if prior is _OWN_RECORD:
        return Predictor(list(prior), [Linear(base, slopes.tolist())], "log")
    # Size says too little about the rate for its trend to go on beyond the sizes that were seen.
    ends = np.quantile(table, [0.05, 0.95], axis=0).T
    body = Additive(base, ends.tolist(), (ends * slopes[:, None]).tolist())
    return Predictor(list(prior), [body], "log")


def fit_spread(rate: Predictor, examples: Sequence[Example]) -> Spread | None:
    """Return the likeliest spread of the totals around their forecasts, if there are enough."""
    if len(examples) < _FEWEST_FOR_A_SPREAD:
        return None
    expected = np.hstack([rate.predict(e.inputs(rate.columns)) * len(e.fixes) for e in examples])
    return likeliest_spread(expected, np.array([each.fixes.sum() for each in examples]).round())


def likeliest_spread(expected: Column, totals: Column) -> Spread:
    """Return the spread under which these counts are likeliest, given what was expected."""

    def surprise(at: Column) -> float:
        mean, shape = at[0] * expected, at[1] * (1 + expected) ** at[2]
        return -float(stats.nbinom.logpmf(totals, shape, shape / (shape + mean)).mean())

    best = optimize.minimize(surprise, [1, 1, 0], bounds=[(0.5, 3), (0.1, 100), (0, 1)]).x
    return Spread(*best.round(3).tolist())
