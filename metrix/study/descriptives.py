"""Descriptive statistics of each column, with a test of normality."""

from collections.abc import Sequence
from math import nan

import pandas as pd
from msgspec import Struct
from scipy.stats import shapiro

from metrix.study.datasets import Dataset
from metrix.study.fitting import quietly


class Description(Struct):
    """One column. `sd` is the sample's; skewness and excess kurtosis are corrected for bias."""

    dataset: str
    column: str
    minimum: float
    maximum: float
    mean: float
    median: float
    sd: float
    skewness: float
    kurtosis: float
    shapiro_w: float
    shapiro_p: float


def describe(datasets: Sequence[Dataset]) -> list[Description]:
    """Describe each feature, and the label as it stands in the file."""
    return [
        _describe(dataset.name, column.dropna())
        for dataset in datasets
        for column in (*(dataset.features[name] for name in dataset.features), dataset.outcome)
    ]


def _describe(dataset: str, values: pd.Series) -> Description:
    with quietly():
        normality = shapiro(values) if values.nunique() > 1 and len(values) > 2 else (nan, nan)
        summary = values.agg(["min", "max", "mean", "median", "std", "skew", "kurt"])
    return Description(dataset, values.name, *map(float, (*summary, *normality)))
