"""Turn files into data sets: one for each table, or for each release in a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from metrix.datasets.tables import check_version, table_level
from metrix.errors import MetrixError
from metrix.learn.base import Array
from metrix.study import columns, labels, projects, twins
from metrix.study.encoding import as_features
from metrix.study.names import find_column, first_named, listed, meant_by, plain
from metrix.tabular.folders import tables_in
from metrix.tabular.reading import WEIGHT, read_table

_HIGHEST_CLASS = {"binary": 1, "three": 2, "counts": 1000}


@dataclass(frozen=True)
class Reading:
    """What the user, or a preset, says about the columns."""

    label: str | None = None
    positive: str | None = None
    size: str | None = None
    classes: str = "binary"
    drop: Sequence[str] = ()
    keep: Sequence[str] = ()
    preferred_labels: Sequence[str] = ()
    feature_sets: Sequence[Sequence[str]] = ()
    """The first of these sets that a table has in full is used alone."""
    project: str | None = None


@dataclass(frozen=True)
class Dataset:
    """Rows that are scored together. In `y`, 0 is clean; `ignored` says why columns are unused."""

    name: str
    project: str
    project_is_stated: bool
    """By `--project`, or by `mine`. Any other name may be that of a release."""
    first_commit: str
    """Of a mined repository, or else ""."""
    order: tuple[projects.ReleaseOrder, int]
    """Sorts a project's releases: by version, and then by the line on which each starts."""
    level: str | None
    """What a row stands for, if `mine` wrote the table."""
    version: float
    """Of a mined table's format."""
    features: pd.DataFrame
    y: Array
    outcome: pd.Series
    """The label's column, before any threshold."""
    size: pd.Series | None
    weights: Array | None
    """What each row counts for, where an ARFF file says so."""
    row_names: pd.Series | None
    """Each row's class, method or file, in a table that `mine` did not write."""
    ignored: dict[str, str]
    unlabelled: int
    notes: tuple[str, ...]


def load_datasets(paths: Sequence[Path], reading: Reading) -> list[Dataset]:
    """Return the data sets in these files and folders."""
    found = []
    headings: dict[str, None] = {}
    for file in _files(paths):
        table = read_table(file)
        headings |= dict.fromkeys(table)
        try:
            found += [(file, dataset) for dataset in _datasets(table, file, reading)]
        except MetrixError as error:
            raise MetrixError(f"{file}: {error}") from error
    for option, wanted in (("--drop", reading.drop), ("--keep", reading.keep)):
        for name in wanted:
            find_column(list(headings), name, option)
    return _with_projects_joined(list(_with_distinct_names(found)))


def _files(paths: Sequence[Path]) -> list[Path]:
    files: dict[Path, Path] = {}
    for path in paths:
        inside = tables_in(path) if path.is_dir() else [path]
        if not inside:
            raise MetrixError(f"{path} holds no CSV or ARFF file")
        files |= {file.resolve(): file for file in inside}
    return list(files.values())


def _with_distinct_names(found: list[tuple[Path, Dataset]]) -> Iterator[Dataset]:
    """Give a data set the shortest name that no other has, such as `shop/method`."""
    choices = [(d.name, f"{file.parent.name}/{d.name}", f"{file}:{d.name}") for file, d in found]
    uses = Counter(name for names in choices for name in names)
    for (_, dataset), names in zip(found, choices, strict=True):
        yield replace(dataset, name=next((n for n in names if uses[n] == 1), names[-1]))


def _with_projects_joined(datasets: list[Dataset]) -> list[Dataset]:
    """Make one project of data sets that are named apart but are releases of the same code."""
    contents = [twins.contents(d.project, d.features, d.size, d.row_names) for d in datasets]
    joined = [dataset.project for dataset in datasets]
    reasons: dict[str, str] = {}
    for first, second in combinations(range(len(datasets)), 2):
        one, other, kept, gone = datasets[first], datasets[second], joined[first], joined[second]
        if kept == gone:
            continue
        may_be_a_fork = one.first_commit and one.first_commit == other.first_commit
        if one.project_is_stated and other.project_is_stated and not may_be_a_fork:
            continue
        if why := twins.why_one_project(contents[first], contents[second]):
            joined = [kept if name == gone else name for name in joined]
            reasons.setdefault(kept, why)
    notes = {}
    for project, why in reasons.items():
        names = (d.project for d, name in zip(datasets, joined, strict=True) if name == project)
        notes[project] = (f"{listed(dict.fromkeys(names))} count as one project: {why}",)
    return [
        replace(dataset, project=project, notes=dataset.notes + notes.get(project, ()))
        for dataset, project in zip(datasets, joined, strict=True)
    ]


def _datasets(table: pd.DataFrame, file: Path, reading: Reading) -> list[Dataset]:
    notes, weights = [], None
    if WEIGHT in table and table[WEIGHT].dtype == float:
        table = table[table[WEIGHT] > 0].copy()
        weights = table.pop(WEIGHT)
        notes.append(f"{file.name}: rows count by their weights, in training and in every measure")
    check_version(table)
    mined = "repository" in table and ("next_release" in table or "induces_fix" in table)
    outcome = _outcome(table, reading, mined)
    project = (
        find_column(list(table), reading.project, "--project")
        if reading.project
        else projects.find_project(table)
    )
    release = projects.find_release(table, project)
    releases = list(projects.releases_in(table, file, project, release, mined=mined))
    labelled = [each.rows.intersection(outcome.index) for each in releases]
    y = pd.concat([_classes(outcome[rows], reading.classes) for rows in labelled]).sort_index()
    others = table.loc[y.index].drop(columns=outcome.name)
    reasons = dict.fromkeys(filter(None, (project, release)), columns.IDENTIFIER)
    features, ignored = _features(others, y > 0, max(labelled, key=len), reasons, reading, mined)
    size = _size(others, features, reading)
    if size is not None and (lines := _lines_added(features, size)) is not None:
        size = lines
        notes.append(f"{size.name} is a share of the files' lines, so size is la × lt × nf")
    features = _first_feature_set(features, reading)
    names = None if mined else projects.row_names(others)
    first_commits = projects.as_text(table, first_named(table, ["firstcommit"] * mined))
    versions = table["schema"] if mined and "schema" in table else pd.Series([1])
    return [
        Dataset(
            each.name,
            each.project,
            mined or bool(reading.project),
            first_commits[each.rows[0]],
            (each.order, each.rows[0]),
            table_level(table) if mined else None,
            versions.max(),
            features.loc[rows],
            y[rows].to_numpy(),
            outcome[rows],
            None if size is None else size[rows],
            None if weights is None else weights[rows].to_numpy(),
            None if names is None else names[rows],
            ignored,
            len(each.rows) - len(rows),
            tuple(notes),
        )
        for each, rows in zip(releases, labelled, strict=True)
        if len(rows)
    ]


def _outcome(table: pd.DataFrame, reading: Reading, mined: bool) -> pd.Series:
    """Return the label as numbers, for the rows that have one."""
    if reading.label:
        label = find_column(list(table), reading.label, "--label")
    else:
        preferred = [*reading.preferred_labels, *labels.MINED_LABELS[:2] * mined]
        dropped = {meant_by(list(table), name) for name in (*reading.drop, *reading.keep)}
        candidates = table[[name for name in table if name not in dropped] or list(table)]
        label = labels.find_label(candidates, preferred, counts=reading.classes != "binary")
    outcome = labels.label_numbers(table[label], reading.positive).dropna()
    if outcome.empty:
        raise MetrixError(f"the label {label} is empty")
    return outcome


def _classes(outcome: pd.Series, classes: str) -> pd.Series:
    if plain(outcome.name) == "change":
        return ((outcome >= outcome.mean()) & (outcome > 0)).astype(int)
    return np.ceil(outcome.clip(0, _HIGHEST_CLASS[classes])).astype(int)


def _features(
    table: pd.DataFrame,
    positive: pd.Series,
    one_dataset: pd.Index,
    reasons: dict[str, str],
    reading: Reading,
    mined: bool,
) -> tuple[pd.DataFrame, dict[str, str]]:
    """Return the features, and why each other column is none. Some `reasons` are known already."""
    kept = {meant_by(list(table), name) for name in reading.keep}
    dropped = {meant_by(list(table), name) for name in reading.drop}
    features: dict[str, pd.Series] = {}
    ignored = {}
    for name in table:
        if name in kept or name in dropped:
            reason = None if name in kept else "--drop"
        else:
            reason = reasons.get(name) or columns.reason_to_ignore(
                table[name], positive.to_numpy(), one_dataset, mined=mined
            )
        if reason:
            ignored[name] = reason
        else:
            features |= as_features(table[name])
    if not features:
        listing = ", ".join(f"{name} ({why})" for name, why in list(ignored.items())[:8])
        raise MetrixError(f"no column is left to learn from: {listing}")
    return pd.DataFrame(features), ignored


def _first_feature_set(features: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    for wanted in reading.feature_sets:
        present = [name for name in features if name.lower() in wanted]
        if len(present) == len(wanted):
            return features[present]
    return features


def _size(table: pd.DataFrame, features: pd.DataFrame, reading: Reading) -> pd.Series | None:
    amounts = [name for name in features if name in table and table[name].dtype == float]
    name = find_column(amounts, reading.size, "--size") if reading.size else None
    name = name or columns.find_size(amounts)
    return None if name is None else features[name]


def _lines_added(features: pd.DataFrame, size: pd.Series) -> pd.Series | None:
    """Undo Kamei et al.'s division of `la` by the lines of the changed files, if it was made."""
    if size.name != "la" or not {"lt", "nf"} <= set(features) or (size.dropna() % 1 == 0).all():
        return None
    before = features["lt"] * features["nf"]
    lines = size * before.where(before > 0, 1)
    is_whole = np.isclose(lines, lines.round(), rtol=0, atol=0.01)
    return lines.round().rename(size.name) if is_whole.mean() > 0.9 else None
