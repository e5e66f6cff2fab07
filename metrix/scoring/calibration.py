"""Turn a part's scores into probabilities and counts that follow the repository's own rate."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from metrix.features.columns import Column
from metrix.learn.plain import logit, sigmoid
from metrix.scoring.model import Part

_HIGHEST_MEAN = 0.9


class Scored(NamedTuple):
    """Scores on the scale of log-odds or log-counts, and what each input added to them."""

    score: Column
    contributions: Column


def part_scores(part: Part, inputs: Mapping[str, Column]) -> Scored:
    """Evaluate a part."""
    predictor = part.predictor
    contributions = predictor.contributions(inputs)
    score = predictor.base + contributions.sum(axis=1)
    if predictor.link == "identity":  # trees vote shares, which may be exactly 0 or 1
        log_odds = logit(0.001 + 0.998 * np.clip(score, 0, 1))
        gap = score - predictor.base
        rise = log_odds - logit(0.001 + 0.998 * np.clip(np.array(predictor.base), 0, 1))
        contributions *= np.divide(rise, gap, out=np.ones_like(gap), where=gap != 0)[:, None]
        score = log_odds
    return Scored(part.slope * score, part.slope * contributions)


def with_mean_probability(score: Column, mean: float) -> Column:
    """Return the probabilities of `score`, all shifted alike so that they average `mean`."""
    mean = min(mean, _HIGHEST_MEAN)
    low, high = -30 - float(score.max()), 30 - float(score.min())
    for _ in range(32):
        middle = (low + high) / 2
        low, high = (middle, high) if sigmoid(score + middle).mean() < mean else (low, middle)
    return sigmoid(score + low)


def with_mean_count(score: Column, mean: float) -> Column:
    """Return the counts of `score`, all scaled alike so that they average `mean`."""
    counts = np.exp(score - score.max())
    scaled: Column = counts * mean / counts.mean()
    return scaled
