"""Describe a change by its diff and by the past of the files that it edits.

"Now" is the time of the commit that the change builds on, which a hook knows as well as a replay
does. The author and the message are left out: a hook runs before there is a message.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log2, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrix.history.commits import Change, Commit, Version
from metrix.history.dates import DAY
from metrix.history.fixes.rules import Reason
from metrix.history.ledger import COMMIT, LINEAGE
from metrix.history.timeline import Timeline
from metrix.repo.scope import Role

HORIZON_DAYS = 365
"""A change is risky if a fix within this many days edits lines that it wrote."""
_HALF_LIFE_DAYS = 240
_SHORT_HALF_LIFE_DAYS = 45
_RECENT_COMMITS = 500
_COMMITS_IN_MEMORY = 5000
_LARGE_PRIME = 1_099_511_628_211


class ChangeFeatures(NamedTuple):
    """Lines are lines of production code. Means over files weigh each by √(lines added)."""

    lines_added: float = 0
    lines_deleted: float = 0
    lines_rewritten: float = 0
    """Added lines that take the place of deleted ones."""
    lines_in_new_files: float = 0
    largest_hunk: float = 0
    hunks: float = 0
    files: float = 0
    new_files: float = 0
    packages: float = 0
    entropy: float = 0
    """Of the changed lines over the files, in bits."""
    test_lines_added: float = 0
    file_lines: float = 0
    """The mean length of the files before the change."""
    file_age_days: float = 0
    days_since_edit: float = 0
    file_authors: float = 0
    file_edits: float = 0
    """The mean of earlier edits, each decayed by its age and shared among its commit's files."""
    file_fixes: float = 0
    most_file_fixes: float = 0
    fresh_exposure: float = 0
    """The sum over files of √(lines added) times the edits of the last weeks."""
    fix_exposure: float = 0
    """The same, with recent fixes."""
    project_fix_share: float = 0
    """Fixes among the repository's latest commits to production code."""


HISTORY_COLUMNS = ChangeFeatures._fields[ChangeFeatures._fields.index("file_lines") :]


class _FilePast(NamedTuple):
    lines: float = 0
    age_days: float = 0
    idle_days: float = 0
    authors: float = 0
    edits: float = 0
    fresh_edits: float = 0
    fixes: float = 0


class Past:
    """What was known before a change: by default, everything up to the timeline's tip."""

    def __init__(self, timeline: Timeline) -> None:
        self._lineages, self._columns = timeline.lineages, timeline.columns
        self._edits = timeline.lineages.edit_table()
        self._edited = self._edits[:, LINEAGE].astype(np.int64)
        self._share = 1 / np.sqrt(np.maximum(self._columns.files, 1))
        self._fix, self._fix_known = _fix_evidence(timeline)

    def of_file(self, change: Change, parent: int) -> _FilePast:
        """Sum up a file's edits that are no later than the commit with the index `parent`."""
        lineage = self._lineages.of_file(Version(change.old_path, change.old_blob))
        rows = slice(*np.searchsorted(self._edited, [lineage, lineage + 1]))
        commits = self._edits[rows, COMMIT].astype(np.int64)
        time, now = self._columns.time, self._columns.time[parent]
        commits = commits[(commits <= parent % len(time)) & (time[commits] <= now)]
        if not len(commits):
            return _FilePast()
        days = (now - time[commits]) / DAY
        share = self._share[commits]
        recent = share * np.exp2(-days / _HALF_LIFE_DAYS)
        return _FilePast(
            lines=change.old_lines,
            age_days=days.max(),
            idle_days=days.min(),
            authors=len(set(self._columns.author[commits].tolist())),
            edits=recent.sum(),
            fresh_edits=share @ np.exp2(-days / _SHORT_HALF_LIFE_DAYS),
            fixes=recent @ self._fixes(commits, now),
        )

    def fix_share(self, parent: int) -> float:
        """Return the share of fixes among the latest commits to production code."""
        time, now = self._columns.time, self._columns.time[parent]
        last = parent % len(time)
        latest = np.arange(max(last - _RECENT_COMMITS, 0), last + 1)
        commits = latest[(self._columns.files[latest] > 0) & (time[latest] <= now)]
        return float(self._fixes(commits, now).mean()) if len(commits) else 0

    def checksum(self, parent: int) -> int:
        """Return a number that stands for all that is known of the commits up to this one.

        Later commits seldom alter it, but a new .mailmap or a corrected clock does.
        """
        return int(self._checksums[parent])

    @cached_property
    def _checksums(self) -> NDArray[np.int64]:
        # A new author renumbers the others, so each is known here by their first commit.
        _, first, author = np.unique(self._columns.author, return_index=True, return_inverse=True)
        columns = self._columns.time, first[author], self._fix_known, self._fix.view(np.int64)
        mixed = np.arange(len(self._fix))
        for column in columns:
            mixed = (mixed ^ column) * _LARGE_PRIME  # which overflows, as a hash should
        return np.cumsum(mixed)

    def _fixes(self, commits: NDArray[np.int64], now: int) -> NDArray[np.float64]:
        return self._fix[commits] * (self._fix_known[commits] <= now)


def change_features(
    changes: Sequence[Change], past: Past | None, parent: int = -1
) -> ChangeFeatures:
    """Return the features of `changes`, made on top of the commit with the index `parent`.

    Without a `past`, as for a first commit, the features of history are 0.
    """
    code = [change for change in changes if change.role is Role.PRODUCTION and change.is_edit]
    test_lines = sum(change.added for change in changes if change.role is Role.TEST)
    features = _of_diff(code)._replace(test_lines_added=test_lines)
    if past is not None and code:
        features = _with_past(features, code, past, parent)
    return ChangeFeatures(*(round(float(value), 4) for value in features))


def features_of_commits(timeline: Timeline) -> Iterator[tuple[int, Commit, ChangeFeatures]]:
    """Yield each commit that touches Java, oldest first, with its index and its features."""
    past, parents = Past(timeline), timeline.columns.first_parent.tolist()
    for start in range(0, len(timeline.ids), _COMMITS_IN_MEMORY):
        ids = timeline.ids[start : start + _COMMITS_IN_MEMORY]
        for index, commit in enumerate(timeline.read(ids), start):
            if commit.changes:
                known = past if parents[index] >= 0 else None
                yield index, commit, change_features(commit.changes, known, parents[index])


def _of_diff(code: list[Change]) -> ChangeFeatures:
    hunks = [hunk for change in code for hunk in change.hunks if hunk.added or hunk.deleted]
    sizes = [change.added + change.deleted for change in code]
    total = sum(sizes)
    new = [change for change in code if not change.old_path]
    return ChangeFeatures(
        lines_added=sum(hunk.added for hunk in hunks),
        lines_deleted=sum(hunk.deleted for hunk in hunks),
        lines_rewritten=sum(min(hunk.added, hunk.deleted) for hunk in hunks),
        lines_in_new_files=sum(change.added for change in new),
        largest_hunk=max((hunk.added for hunk in hunks), default=0),
        hunks=len(hunks),
        files=len(code),
        new_files=len(new),
        packages=len({change.path.rpartition("/")[0] for change in code}),
        entropy=sum(size / total * log2(total / size) for size in sizes),
    )


def _with_past(diff: ChangeFeatures, code: list[Change], past: Past, parent: int) -> ChangeFeatures:
    features = diff._replace(project_fix_share=past.fix_share(parent))
    existing = [change for change in code if change.old_path and change.new_path]
    if not existing:
        return features
    files = np.array([past.of_file(change, parent) for change in existing])
    # Deleting lines is an edit too, so it keeps a little weight.
    weights = np.array([sqrt(change.added) or 0.25 for change in existing])
    each, exposure = _FilePast(*files.T), _FilePast(*(weights @ files))
    mean = _FilePast(*(np.array(exposure) / weights.sum()))
    return features._replace(
        file_lines=mean.lines,
        file_age_days=mean.age_days,
        days_since_edit=mean.idle_days,
        file_authors=mean.authors,
        file_edits=mean.edits,
        file_fixes=mean.fixes,
        most_file_fixes=np.max(each.fixes),
        fresh_exposure=exposure.fresh_edits,
        fix_exposure=exposure.fixes,
    )


def _fix_evidence(timeline: Timeline) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Return each commit's chance of being a fix, and from what time on that was known.

    The timeline's verdicts would not do: their threshold depends on later commits.
    """
    assessments, time = timeline.assessments, timeline.columns.time
    score = np.array([each.score for each in assessments], np.float64)
    reason = np.array([each.reason for each in assessments], np.int64)
    guessed = (reason == Reason.CLASSIFIER) | (reason == Reason.SILENT)
    known = time.copy()
    if by_merge := [at for at, each in enumerate(assessments) if each.by_merge]:
        mainline = np.array(timeline.mainline())
        known[by_merge] = time[mainline[np.searchsorted(mainline, by_merge)]] + 1
    return np.where(guessed, 0.5 + 0.5 * np.tanh(score / 2), score), known
