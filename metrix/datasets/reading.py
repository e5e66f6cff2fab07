"""Read a mined table back into what the builders gave. Tables are pandas DataFrames."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from metrix.datasets.commit_table import IGNORED
from metrix.datasets.commits import CommitRow
from metrix.datasets.examples import Example
from metrix.datasets.tables import check_version
from metrix.errors import MetrixError
from metrix.features.catalog import FEATURES, level_of
from metrix.features.columns import Column
from metrix.features.just_in_time import HORIZON_DAYS, ChangeFeatures
from metrix.history.dates import DAY
from metrix.history.labels.labeller import ClassKey


def repositories(table: Any) -> Iterator[tuple[str, str, Any]]:
    """Yield each repository's name, its first commit or "", and its rows."""
    check_version(table)
    for name, rows in table.groupby(_names(table, "repository"), sort=False):
        yield name, _names(rows, "first_commit").iloc[0] if "first_commit" in rows else "", rows


def class_examples(repository: str, table: Any) -> Iterator[Example]:
    """Yield an example for each release among one repository's class rows."""
    releases = list(table.groupby(_names(table, "release"), sort=False))
    for place, (release, rows) in enumerate(releases, -len(releases)):
        features = _features(rows, "class")
        features |= {name: values[:1] for name, values in _features(rows, "repository").items()}
        example = undated_example(repository, release, place, features, numbers(rows, "fixes"))
        change = numbers(rows, "low_maintainability", gaps=True)
        example = replace(example, low_maintainability=change)
        if "time" in rows:
            start, end = _window(rows)
            example = replace(example, start=start, end=end, classes=_class_keys(rows, "name"))
        yield example


def undated_example(
    repository: str, release: str, place: int, features: dict[str, Column], fixes: Column
) -> Example:
    """Return an example that has only class features and fixes. `place` is below 0."""
    return Example(
        repository=repository,
        name=release,
        start=place,
        end=place + 1,
        trust=1,
        classes=[],
        features=features,
        fixes=fixes,
        low_maintainability=np.full(len(fixes), np.nan),
        class_of_method=np.zeros(0, np.intp),
        method_fixes=np.zeros(0),
    )


def with_methods(examples: list[Example], repository: str, table: Any) -> list[Example]:
    """Return `examples` with one repository's method rows joined to their classes."""
    joined = examples.copy()
    place = {(e.repository, e.name, e.start, e.end): at for at, e in enumerate(examples)}
    for release, rows in table.groupby(_names(table, "release"), sort=False):
        at = place.get((repository, release, *_window(rows)))
        if at is None:
            raise MetrixError(
                f"the methods of {repository} {release} need their classes; also give the "
                "class-level table, mined with the same options"
            )
        index = {key: number for number, key in enumerate(examples[at].classes)}
        owners = np.array([index.get(key, -1) for key in _class_keys(rows, "class")], np.intp)
        kept = rows[owners >= 0]  # a class that was taken out of its table takes its methods along
        joined[at] = replace(
            examples[at],
            features={**examples[at].features, **_features(kept, "method")},
            class_of_method=owners[owners >= 0],
            method_fixes=numbers(kept, "weighted_fixes"),
        )
    return joined


def commit_rows(table: Any) -> list[CommitRow]:
    """Return one repository's commit rows, without those whose fixes cannot be dated."""
    features = np.column_stack([numbers(table, name) for name in ChangeFeatures._fields]).tolist()
    ignored = table["why"] == IGNORED if "why" in table else [False] * len(table)
    observed = numbers(table, "days_observed").tolist()
    rows = map(
        CommitRow, map(ChangeFeatures._make, features), ignored, observed, _days_to_fix(table)
    )
    return [row for row in rows if not np.isnan(row.days_to_fix)]


def numbers(table: Any, name: str, *, gaps: bool = False) -> Column:
    """Return a column of numbers of at least 0. With `gaps`, an empty cell is NaN."""
    column = _column(table, name)
    if column.dtype != float:
        raise MetrixError(f"column {name} holds text, not numbers")
    wrong = ~column.between(0, 1e15) & ~(column.isna() & gaps)
    if wrong.any():
        raise MetrixError(f"line {wrong.idxmax()}, column {name}: a number of 0 or more is needed")
    values: Column = column.to_numpy()
    return values


def _days_to_fix(table: Any) -> list[float]:
    """Return each commit's wait for its first fix: infinite for no fix, and NaN if unknown.

    Version 1 lacks the column. There the wait is the difference of two rows' `days_observed`,
    which is right to within a day; it is unknown where a fix without a row could change the label.
    """
    if "days_to_fix" in table:
        days = numbers(table, "days_to_fix", gaps=True)
        return list(np.where(np.isnan(days), np.inf, days).tolist())
    induces = numbers(table, "induces_fix") > 0
    if not {"commit", "fixed_by"} <= set(table):  # nothing but the label is left to go by
        return list(np.where(induces, 0, np.inf).tolist())
    ages = numbers(table, "days_observed").tolist()
    age_of = dict(zip(_names(table, "commit"), ages, strict=True))
    waits = []
    for age, fixes, is_positive in zip(ages, table["fixed_by"], induces, strict=True):
        ids = str(fixes).split() if is_positive else []
        wait = min((max(age - age_of[fix], 0) for fix in ids if fix in age_of), default=np.inf)
        waits.append(wait if wait <= HORIZON_DAYS or age_of.keys() >= set(ids) else np.nan)
    return waits


def _features(rows: Any, level: str) -> dict[str, Column]:
    return {n: numbers(rows, n) for n in FEATURES if n in rows and level_of(n) == level}


def _window(rows: Any) -> tuple[int, int]:
    start = int(numbers(rows, "time")[0])
    return start, start + round(numbers(rows, "window_days")[0] * DAY)


def _class_keys(rows: Any, name_column: str) -> list[ClassKey]:
    # CSV, unlike ARFF, puts a quote before a path that looks like a formula.
    paths = (path.removeprefix("'") for path in _names(rows, "path"))
    return list(zip(paths, _names(rows, name_column), strict=True))


def _column(table: Any, name: str) -> Any:
    if name not in table:
        raise MetrixError(f"it has no column {name}")
    return table[name]


def _names(table: Any, name: str) -> Any:
    column = _column(table, name)
    if column.isna().any():
        raise MetrixError(f"line {column.isna().idxmax()}, column {name}: the cell is empty")
    return column
