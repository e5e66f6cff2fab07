"""Did the forecasts come true? Totals and bands, beside the count of the period before."""

from collections.abc import Sequence

import msgspec
import numpy as np

from metrix.features.columns import Column
from metrix.scoring.ranking import BANDS, band


class Total(msgspec.Struct):
    """One release's forecast, and what happened. A fix counts for each class that it edits."""

    release: str
    date: str
    expected_fixes: float
    low: int
    high: int
    fixes: int
    previous_fixes: int
    """Those of the same classes, in as many days before the release."""

    @property
    def is_in_range(self) -> bool:
        """Whether the range held the count."""
        return self.low <= self.fixes <= self.high


class Level(msgspec.Struct):
    """How far off the totals were. 1 is added to each, so that a count of 0 has a logarithm."""

    error: float
    """The mean absolute logarithm of forecast over count."""
    previous_error: float
    """The same, had the previous period's count been the forecast."""
    bias: float
    """The geometric mean of forecast over count."""
    in_range: float


class Band(msgspec.Struct):
    """The classes of one band of risk, summed over releases."""

    band: str
    classes: int
    risk: float
    observed: float
    """The share of them that a fix then edited."""
    expected_fixes: float
    fixes: int
    previous_fixes: int


def level(totals: Sequence[Total]) -> Level:
    """Sum up one or more forecasts."""
    expected, actual, previous = np.log1p(
        [(each.expected_fixes, each.fixes, each.previous_fixes) for each in totals]
    ).T
    figures = (
        np.abs(expected - actual).mean(),
        np.abs(previous - actual).mean(),
        np.exp((expected - actual).mean()),
        np.mean([each.is_in_range for each in totals]),
    )
    return Level(*np.round(figures, 4).tolist())


def bands(risk: Column, expected: Column, fixes: Column, previous: Column) -> list[Band]:
    """Return the bands that one snapshot has classes in, from a value for each class."""
    names = np.array(list(map(band, risk.tolist())))
    return [
        Band(
            name,
            int(inside.sum()),
            float(risk[inside].mean()),
            float((fixes[inside] > 0).mean()),
            float(expected[inside].sum()),
            int(fixes[inside].sum()),
            int(previous[inside].sum()),
        )
        for name in BANDS
        if (inside := names == name).any()
    ]


def pooled(found: Sequence[Band]) -> list[Band]:
    """Join the bands of several snapshots by name, highest first."""
    groups = ([each for each in found if each.band == name] for name in BANDS)
    return [_joined(group) for group in groups if group]


def _joined(group: list[Band]) -> Band:
    classes = sum(each.classes for each in group)
    return Band(
        group[0].band,
        classes,
        round(sum(each.risk * each.classes for each in group) / classes, 4),
        round(sum(each.observed * each.classes for each in group) / classes, 4),
        round(sum(each.expected_fixes for each in group), 2),
        sum(each.fixes for each in group),
        sum(each.previous_fixes for each in group),
    )
