"""Split data sets into rows to train on and rows to score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from metrix.errors import MetrixError
from metrix.learn.base import Array
from metrix.learn.folds import stratified_parts
from metrix.study.datasets import Dataset
from metrix.study.twins import cannot_be_told

_HELD_OUT_TENTHS = 3
_SHARE_OF_REPEATS = 0.1
_FEWEST_NAMES = 20
_MOST_COPIES = 10  # of a weighted row, on average


@dataclass(frozen=True)
class Part:
    """Some rows of a data set."""

    dataset: Dataset
    rows: Array | slice

    @property
    def y(self) -> Array:
        """Their labels."""
        return self.dataset.y[self.rows]

    @property
    def weights(self) -> Array:
        """What each counts for."""
        weights = self.dataset.weights
        return np.ones(len(self.y)) if weights is None else weights[self.rows]


@dataclass(frozen=True)
class Split:
    """One model is trained on all of `train`, and scored on each of `test`."""

    train: Sequence[Part]
    test: Sequence[Part]
    repeat: int = 0


@dataclass(frozen=True)
class Protocol:
    """A way to split: "cv", "holdout", "cross-project" or "next-release"."""

    name: str = "cv"
    folds: int = 10
    repeats: int = 1
    seed: int = 0

    @property
    def within_dataset(self) -> bool:
        """Whether training and test rows come from the same data set."""
        return self.name in ("cv", "holdout")

    @property
    def test_share(self) -> float:
        """The share of a data set's rows that a split within it holds out."""
        return 1 / self.folds if self.name == "cv" else _HELD_OUT_TENTHS / 10

    def cohorts(self, datasets: Sequence[Dataset]) -> list[list[Dataset]]:
        """Return the groups of data sets that are split together, each with common columns."""
        if self.within_dataset:
            return [[dataset] for dataset in datasets]
        _refuse_doubtful_projects(datasets)
        projects = _by_project(datasets)
        if self.name == "cross-project":
            if len(projects) < 2:
                raise MetrixError(
                    "cross-project needs data sets of two or more projects, and all are of "
                    f"{datasets[0].project}; if not, name the files apart, or use --project"
                )
            return [_aligned(datasets)]
        series = [_aligned(_in_order(releases)) for releases in projects if len(releases) > 1]
        if not series:
            raise MetrixError("next-release needs two or more releases of one project")
        return series

    def splits(self, cohort: Sequence[Dataset]) -> Iterator[Split]:
        """Yield the splits of one cohort."""
        for repeat in range(self.repeats):
            if self.within_dataset:
                for is_test in self._test_masks(cohort[0], self.seed + repeat):
                    train = repeated_by_weight([Part(cohort[0], ~is_test)])
                    yield Split(train, [Part(cohort[0], is_test)], repeat)
            elif self.name == "cross-project":
                for target in _by_project(cohort):
                    others = [one for one in cohort if one.project != target[0].project]
                    yield Split(repeated_by_weight(whole(others)), whole(target), repeat)
            else:
                for earlier, later in pairwise(cohort):
                    yield Split(repeated_by_weight(whole([earlier])), whole([later]), repeat)

    def _test_masks(self, dataset: Dataset, seed: int) -> list[Array]:
        y = dataset.y
        if (groups := repeated_code(dataset)) is not None:
            part = _grouped_parts(y, groups, self.folds if self.name == "cv" else 10, seed)
            if self.name == "holdout":
                return [part < _HELD_OUT_TENTHS]
            return [part == fold for fold in np.unique(part)]
        if self.name == "cv":
            part = stratified_parts(y, self.folds, seed)
            return [part == fold for fold in np.unique(part)]
        rows, share = np.arange(len(y)), self.test_share
        strata = y > 0 if np.bincount(y > 0, minlength=2).min() > 1 else None
        test = train_test_split(rows, test_size=share, stratify=strata, random_state=seed)[1]
        return [np.isin(rows, test)]


def repeated_code(dataset: Dataset) -> Array | None:
    """Return a number for each row's class or method, if many have several rows.

    BugHunter has a method before and after each fix. Such rows must not meet across a split.
    """
    if dataset.row_names is None:
        return None
    codes, names = pd.factorize(dataset.row_names)
    repeats = np.count_nonzero(codes >= 0) - len(names)
    if repeats < _SHARE_OF_REPEATS * len(codes) or len(names) < _FEWEST_NAMES:
        return None
    return np.where(codes >= 0, codes, len(names) + np.arange(len(codes)))


def _grouped_parts(y: Array, groups: Array, count: int, seed: int) -> Array:
    """Deal the groups into parts. A group counts as positive if any of its rows is."""
    distinct, group_of_row = np.unique(groups, return_inverse=True)
    is_positive = np.bincount(group_of_row, y > 0, len(distinct)) > 0
    return np.asarray(stratified_parts(is_positive, count, seed)[group_of_row])


def whole(datasets: Sequence[Dataset]) -> list[Part]:
    """Return all rows of each data set."""
    return [Part(dataset, slice(None)) for dataset in datasets]


def repeated_by_weight(train: list[Part]) -> list[Part]:
    """Repeat training rows in proportion to their weights, which any stage then heeds.

    The lightest row comes once, unless that would give too many. A remainder goes to the next row.
    """
    if all(part.dataset.weights is None for part in train):
        return train
    weights = np.concatenate([part.weights for part in train])
    unit = max(weights.min(), weights.mean() / _MOST_COPIES)
    repeated = []
    for part in train:
        copies = np.diff(np.floor(np.cumsum(part.weights / unit) + 0.5), prepend=0).astype(int)
        rows = np.arange(len(part.dataset.y))[part.rows]
        repeated.append(Part(part.dataset, rows.repeat(copies)))
    return repeated


def _refuse_doubtful_projects(datasets: Sequence[Dataset]) -> None:
    """Two tables that name their classes have shown that they share none."""
    for one, other in combinations(datasets, 2):
        is_stated = one.project_is_stated and other.project_is_stated
        is_shown = one.row_names is not None and other.row_names is not None
        if not (is_stated or is_shown) and cannot_be_told(one.project, other.project):
            raise MetrixError(
                f"cannot tell whether {one.name} and {other.name} are two projects or releases of "
                "one; name their files like shop and bank, or like shop-1 and shop-2"
            )


def _by_project(datasets: Sequence[Dataset]) -> list[list[Dataset]]:
    projects = dict.fromkeys(dataset.project for dataset in datasets)
    return [[dataset for dataset in datasets if dataset.project == one] for one in projects]


def _in_order(releases: list[Dataset]) -> list[Dataset]:
    """Sort by version number, except that mined releases come as `mine` wrote them."""
    if all(one.level for one in releases) and len({r.order[1] for r in releases}) == len(releases):
        return releases
    releases = sorted(releases, key=lambda release: release.order)
    for one, other in combinations(releases, 2):
        if not one.level and (one.order == other.order or _may_lack_a_dot(other, one)):
            raise MetrixError(
                f"cannot tell whether {one.name} or {other.name} came first; "
                "put each one's version in its file's name"
            )
    return releases


def _may_lack_a_dot(release: Dataset, other: Dataset) -> bool:
    """Say whether a version such as 13 may be the 1.3 that came before the other's 1.5."""
    ours, theirs = release.order[0].numbers, other.order[0].numbers
    if len(ours) != 1 or len(theirs) < 2:
        return False
    return 10 <= ours[0] < 1000 and str(ours[0]).startswith(str(theirs[0]))


def _aligned(datasets: Sequence[Dataset]) -> list[Dataset]:
    """Keep the features that all data sets have. Refuse tables of different kinds."""
    first = datasets[0]
    common = [name.lower() for name in first.features]
    for other in datasets:
        own = {name.lower() for name in other.features}
        common = [name for name in common if name in own]
        if other.level == first.level and other.version != first.version:
            raise MetrixError(
                f"{first.name} and {other.name} were mined in different versions of the format, "
                "whose labels differ in meaning; mine the older one again"
            )
        if other.level != first.level or 2 * len(common) <= max(len(own), first.features.shape[1]):
            raise MetrixError(
                f"{first.name} and {other.name} do not hold the same metrics, "
                "so a model of one cannot score the other"
            )
    return [_with_only(dataset, common) for dataset in datasets]


def _with_only(dataset: Dataset, common: list[str]) -> Dataset:
    others = [name for name in dataset.features if name.lower() not in common]
    return replace(
        dataset,
        features=dataset.features.rename(columns=str.lower)[common],
        ignored=dataset.ignored | dict.fromkeys(others, "not a feature of every data set"),
    )
