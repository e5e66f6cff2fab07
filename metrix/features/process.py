"""Process features, each defined once, from commits up to a revision and none after it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from metrix.features import wording
from metrix.features.activity import BULK_FILES, YEAR_DAYS, Activity
from metrix.features.columns import Column

_HALF_LIVES = (45, 180, 720)
_SMALL_UNIT = 0.1  # for sums that are mostly below 1
_ENTROPY_PERIOD_DAYS = 14
_MOST_PARTNERS_IN_A_COMMIT = 60


class HistoryFeature(NamedTuple):
    """A number for each class or method. See `Feature` for `phrase` and `unit`."""

    doc: str
    compute: Callable[[Activity], Column]
    phrase: wording.Phrase | None = None
    unit: float = 1
    class_input: bool = False
    method_input: bool = False
    """Whether training gives it to the model of classes, and to that of methods."""


def _authors(past: Activity, half_life: float | None = None) -> Column:
    units, pair = past.by_author
    latest = np.ones(len(units))
    if half_life:
        latest[:] = 0
        np.maximum.at(latest, pair, past.decay(half_life) * (past.files <= BULK_FILES))
    return np.bincount(units, latest, past.edits.units).astype(float)


def _top_author_share(past: Activity) -> Column:
    units, pair = past.by_author
    return past.most(np.bincount(pair).astype(float), units) / np.maximum(past.total(), 1)


def _change_entropy(past: Activity, half_life: float = np.inf) -> Column:
    period = (past.days // _ENTROPY_PERIOD_DAYS).astype(np.intp)
    cells, cell = np.unique(period * past.edits.units + past.edits.unit, return_inverse=True)
    edits, cell_period = np.bincount(cell), cells // max(past.edits.units, 1)
    share = edits / np.bincount(cell_period, edits)[cell_period]
    entropy = np.bincount(cell_period, -share * np.log2(share))[cell_period]
    return past.total((share * entropy / edits)[cell] * past.decay(half_life))


def _partners(past: Activity, half_life: float = np.inf) -> Column:
    edits = past.edits
    narrow = np.bincount(edits.commit)[edits.commit] <= _MOST_PARTNERS_IN_A_COMMIT
    rows = np.flatnonzero(narrow & (past.files <= BULK_FILES))
    rows = rows[np.argsort(edits.commit[rows], kind="stable")]
    unit, commit, decay = edits.unit[rows], edits.commit[rows], past.decay(half_life)[rows]
    keys, weights = [], []
    for apart in range(1, _MOST_PARTNERS_IN_A_COMMIT):
        first = np.flatnonzero(commit[apart:] == commit[:-apart])
        keys.append(unit[first] * edits.units + unit[first + apart])
        weights.append(decay[first])
    pairs, pair = np.unique(np.concatenate(keys), return_inverse=True)
    latest = np.zeros(len(pairs))
    np.maximum.at(latest, pair, np.concatenate(weights))
    ends = np.concatenate(np.divmod(pairs, max(edits.units, 1)))
    return np.bincount(ends, np.tile(latest, 2), edits.units).astype(float)


def _decayed(half_life: int) -> dict[str, HistoryFeature]:
    def total(values: Callable[[Activity], Column]) -> Callable[[Activity], Column]:
        return lambda past: past.total(values(past) * past.decay(half_life))

    halved = f"halved for every {half_life} days of age"
    weighed = f"each divided by the root of its commit's production files, and {halved}"
    features = {
        "commits": HistoryFeature(
            f"Commits, {weighed}.",
            total(lambda p: p.focus),
            wording.activity,
            _SMALL_UNIT,
            class_input=half_life in (45, 180),
            method_input=half_life in (180, 720),
        ),
        "fixes": HistoryFeature(
            f"Commits' chances of being fixes, {weighed}.",
            total(lambda p: p.focus * p.fix_chance),
            wording.fixes,
            _SMALL_UNIT,
            class_input=True,
            method_input=half_life == 720,
        ),
        "added": HistoryFeature(
            f"Lines added, {halved}.",
            total(lambda p: p.edits.added),
            wording.activity,
            method_input=half_life == 720,
        ),
        "deleted": HistoryFeature(
            f"Lines deleted, {halved}.", total(lambda p: p.edits.deleted), wording.activity
        ),
        "authors": HistoryFeature(
            f"Authors, each by their last commit of at most {BULK_FILES} files, {halved}.",
            partial(_authors, half_life=half_life),
            wording.authors,
            _SMALL_UNIT,
            class_input=half_life == 720,
        ),
        "entropy": HistoryFeature(
            f"change_entropy, {halved}.",
            partial(_change_entropy, half_life=half_life),
            wording.activity,
            _SMALL_UNIT,
        ),
        "partners": HistoryFeature(
            f"Partners, each by the last shared commit, {halved}.",
            partial(_partners, half_life=half_life),
        ),
    }
    return {f"{name}_{half_life}d": feature for name, feature in features.items()}


HISTORY_FEATURES: dict[str, HistoryFeature] = {
    "commits": HistoryFeature("Commits that edited its code.", Activity.total, wording.activity),
    "commits_year": HistoryFeature(
        "Commits that edited its code in the last 365 days.",
        lambda p: p.total(p.days < YEAR_DAYS),
        wording.activity,
    ),
    "past_fixes": HistoryFeature(
        "Bug fixes that edited its code.", lambda p: p.total(p.is_fix), wording.fixes
    ),
    "past_fixes_year": HistoryFeature(
        "Bug fixes that edited its code in the last 365 days.",
        lambda p: p.total(p.is_fix & (p.days < YEAR_DAYS)),
        wording.fixes,
    ),
    "authors": HistoryFeature("Distinct authors, by name.", _authors, wording.authors),
    "top_author_share": HistoryFeature(
        "Share of its commits that the most frequent author made.",
        _top_author_share,
        wording.authors,
    ),
    "lines_added": HistoryFeature(
        "Lines of code added.", lambda p: p.total(p.edits.added), wording.activity
    ),
    "lines_deleted": HistoryFeature(
        "Lines of code deleted.", lambda p: p.total(p.edits.deleted), wording.activity
    ),
    "age_days": HistoryFeature(
        "Days since its first edit.", lambda p: p.most(p.days), wording.age, class_input=True
    ),
    "idle_days": HistoryFeature(
        f"Days since its last edit in a commit of at most {BULK_FILES} production files, "
        "or else its age.",
        lambda p: p.days_since(p.files <= BULK_FILES),
        wording.activity,
        method_input=True,
    ),
    "change_entropy": HistoryFeature(
        f"Hassan's entropy of changes: for each {_ENTROPY_PERIOD_DAYS} days, its share of all "
        "edits times the entropy of how they were spread, summed.",
        _change_entropy,
        wording.activity,
        _SMALL_UNIT,
        class_input=True,
    ),
    "partners": HistoryFeature(
        f"Other classes edited together with it, in commits of at most {BULK_FILES} production "
        f"files and {_MOST_PARTNERS_IN_A_COMMIT} classes.",
        _partners,
    ),
    **{name: feature for days in _HALF_LIVES for name, feature in _decayed(days).items()},
}
