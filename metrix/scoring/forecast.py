"""How many fixes to expect in all, and the range that the count will probably fall in."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from metrix.scoring.model import Spread

RANGE_SHARE = 0.8
_DEVIATIONS_SUMMED = 3  # by Cantelli's inequality, 90% of any distribution lies below this


class Forecast(msgspec.Struct):
    """The sum of the classes' expected fixes, with an 80% range."""

    expected_fixes: float
    low: int
    high: int


class FixCount(NamedTuple):
    """Fixes arrive by chance, at a pace that is itself uncertain: a negative binomial count."""

    expected: float
    """In a typical year."""
    mean: float
    shape: float

    def forecast(self) -> Forecast:
        """Return the expected fixes, with their range."""
        expected, mean, shape = self
        if expected <= 0:
            return Forecast(0.0, 0, 0)
        most = mean + _DEVIATIONS_SUMMED * math.sqrt(mean + mean**2 / shape)
        counts = np.arange(math.ceil(most))
        steps = np.log((counts + shape) / (counts + 1) * mean / (mean + shape))
        log_chances = np.cumsum([-shape * math.log1p(mean / shape), *steps])
        tails = (1 - RANGE_SHARE) / 2, (1 + RANGE_SHARE) / 2
        low, high = np.searchsorted(np.cumsum(np.exp(log_chances)), tails).tolist()
        return Forecast(round(expected, 2), min(low, int(expected)), max(high, math.ceil(expected)))


def fix_count(spread: Spread, expected: float, in_repository: float) -> FixCount:
    """Return the count in some of a repository's code.

    The pace is the whole repository's, and steadier where more fixes are expected `in_repository`.
    """
    shape = spread.shape * (1 + in_repository) ** spread.growth
    return FixCount(expected, spread.mean_ratio * expected, shape)


def summed(counts: Sequence[FixCount]) -> FixCount:
    """Return the count that has the mean and the variance of their sum, if they are independent."""
    mean = sum(each.mean for each in counts)
    excess_variance = sum(each.mean**2 / each.shape for each in counts)
    shape = mean**2 / excess_variance if excess_variance else 1.0
    return FixCount(sum(each.expected for each in counts), mean, shape)
