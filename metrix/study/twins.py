"""Recognise two releases of one project, where their names hold no plain version."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from metrix.learn.base import Array
from metrix.study.projects import NUMBERED_PROJECT

_FEWEST_TWINS = 10
_SHARE_OF_TWINS = 0.1
_FEWEST_FEATURES = 5

_VARIANT = (
    r"old|new|before|after|first|second|prev(?:ious)?|next|current|copy|raw|clean(?:ed)?|filtered"
    r"|processed|balanced|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
)
_NOT_THE_PROJECT = re.compile(
    rf"^apache[\W_]|(?:[\W_](?:{_VARIANT})|train(?:ing)?|test(?:ing)?|(?<=\d)[a-z])$|[\W\d_]"
)
_CODE = re.compile(r"[a-z]{1,2}[\W_]?\d+")  # as NASA's PC1 and PC3, which are two projects
_NUMBERED_TABLE = re.compile(r"data|dataset|set|table|file|part|sample|sheet|export|input|metrics")


class Contents(NamedTuple):
    """What a data set is compared by."""

    project: str
    """As its file suggests."""
    classes: Array
    """Hashes of its rows' names."""
    named: Array
    """Of each row's name and size."""
    measured: Array
    """Of the features of the larger half of its rows. Tiny classes measure alike in any project."""


def contents(
    project: str, features: pd.DataFrame, size: pd.Series | None, names: pd.Series | None
) -> Contents:
    """Return what to compare a data set by."""
    size = features.iloc[:, 0] if size is None else size
    nothing = np.array([], np.uint64)
    larger = features[size >= size.median()]
    return Contents(
        project,
        nothing if names is None else _hashes(names),
        nothing if names is None else _hashes(pd.DataFrame({"name": names, "size": size})),
        nothing if features.shape[1] < _FEWEST_FEATURES else _hashes(larger),
    )


def why_one_project(ours: Contents, theirs: Contents) -> str | None:
    """Say why two data sets belong to one project, if they do."""
    if _overlap(ours.named, theirs.named):
        return "they hold the same classes"
    if _CODE.fullmatch(ours.project) and _CODE.fullmatch(theirs.project):
        return None
    if _overlap(ours.measured, theirs.measured):
        return "many of their rows are equal"
    stem = _stem(ours.project)
    if not stem or stem != _stem(theirs.project) or re.fullmatch(NUMBERED_PROJECT, stem):
        return None
    if len(ours.classes) and len(theirs.classes):
        shares_a_class = np.intersect1d(ours.classes, theirs.classes).size
        return "they hold the same classes" if shares_a_class else None
    return None if _NUMBERED_TABLE.fullmatch(stem) else "their names differ only in a version"


def cannot_be_told(project: str, other: str) -> bool:
    """Say whether names such as `data1` and `data2` may stand for projects or for releases."""
    stem = _stem(project)
    return project != other and stem == _stem(other) and bool(_NUMBERED_TABLE.fullmatch(stem))


def _stem(project: str) -> str:
    """Return `ant` for `ant13`, `apache-ant` and `ant_old`."""
    return _NOT_THE_PROJECT.sub("", project)


def _hashes(rows: pd.DataFrame | pd.Series) -> Array:
    return np.unique(pd.util.hash_pandas_object(rows, index=False))


def _overlap(ours: Array, theirs: Array) -> bool:
    common = len(np.intersect1d(ours, theirs, assume_unique=True))
    return common >= max(_FEWEST_TWINS, _SHARE_OF_TWINS * min(len(ours), len(theirs)))
