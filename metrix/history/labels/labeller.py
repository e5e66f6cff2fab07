"""Label a snapshot's classes by what the commits after it did to them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from metrix.history.commits import Change, ClassName, Version
from metrix.history.diff.raw import differing_files
from metrix.history.edits import (
    NamedClass,
    Names,
    lineages_of,
    name_in_package,
    select_edits,
)
from metrix.history.ignored import ignored_revisions
from metrix.history.labels.change import ClassVersion, ClassVersions, Outcome, outcomes
from metrix.history.ledger import ADDED, COMMIT, DOCUMENTS_ONLY, LINEAGE, Numbers
from metrix.history.lineage import Lineages
from metrix.history.log import parents_of, replay_order
from metrix.history.releases.series import Mainline
from metrix.history.snapshots import compare_now
from metrix.history.timeline import Timeline
from metrix.repo import listing
from metrix.repo.git import Git, GitError
from metrix.runtime.workers import Runtime

ClassKey = tuple[str, str]
"""A path and a full name."""


@dataclass(frozen=True)
class Labels:
    """What happened in one window. Classes are known by their index in the snapshot."""

    edits: dict[str, dict[int, set[int]]]
    """For each fix in the window, the classes whose code it edits, each with the methods that it
    edits. A method is known by its index among its class's in the snapshot: `ClassRow.methods`."""
    change: NDArray[np.float64]
    """Lines added + deleted + 2 × modified; NaN where the last version is broken."""
    successors: list[ClassKey | None]
    """Each class's path and name at the window's end. One that is gone has lost all its lines."""

    @property
    def fixes(self) -> NDArray[np.int64]:
        """For each class, the fixes that edit its code."""
        edited = [index for classes in self.edits.values() for index in classes]
        return np.bincount(np.array(edited, np.int64), minlength=len(self.change))

    @property
    def low_maintainability(self) -> NDArray[np.bool_]:
        """Whether a class's change is at or above the mean; false for all if nothing changed."""
        known = self.change[~np.isnan(self.change)]
        return (self.change > 0) & (self.change * len(known) >= float(known.sum()))


class Labeller:
    """Labels snapshots of the repository whose history ends at `tip`. Commits are given by id."""

    def __init__(self, git: Git, tip: str, runtime: Runtime) -> None:
        self.git, self.runtime = git, runtime
        self._ignored = ignored_revisions(git, tip)
        self._windows: dict[tuple[str, str], tuple[str, list[str]]] = {}

    def label(
        self,
        timeline: Timeline,
        classes: Sequence[NamedClass],
        end: str,
        fixes: Collection[str],
        *,
        with_change: bool = True,
    ) -> Labels:
        """Label the classes of the timeline's tip by the commits from there up to `end`."""
        start, first = timeline.ids[-1], len(timeline.ids) + 1
        blobs = listing.in_commit(self.git, start)
        files = timeline.lineages.of_files([Version(row.path, blobs[row.path]) for row in classes])
        of_classes, of_methods = lineages_of(timeline.lineages, files, Names.of(classes))
        fork, window = self.window(start, end)
        whereabouts = _Whereabouts(timeline.lineages.copy())
        if fork not in timeline.ids:  # the histories share no commit, so a comparison joins them
            differing = differing_files(blobs, listing.in_commit(self.git, fork))
            joining = compare_now(self.git, differing, timeline.judge.settings)
            whereabouts.lineages.add_changes(first - 1, joining)
            whereabouts.follow(joining, is_skipped=False)
        for index, commit in enumerate(timeline.read(window), first):
            whereabouts.lineages.add(index, commit)
            whereabouts.follow(commit.changes, is_skipped=commit.id in self._ignored)
        counted = {
            at: c for at, c in enumerate(window, first) if c in fixes and c not in self._ignored
        }
        class_steps, method_steps = map(whereabouts.with_heirs, (of_classes, of_methods))
        ends = [Outcome(np.nan, None)] * len(classes)
        if with_change:
            ends = self._outcomes(whereabouts, classes, class_steps[-1].tolist(), blobs, end)
        return Labels(
            _fix_edits(whereabouts.lineages, counted, classes, class_steps, method_steps),
            np.array([each.change for each in ends], np.float64),
            [each.successor for each in ends],
        )

    def window(self, start: str, end: str) -> tuple[str, list[str]]:
        """Return the commit from which a window sets out, and its commits in replay order.

        Those are the commits that `end` reaches and `start` does not.
        """
        if (start, end) not in self._windows:
            self._windows[start, end] = self._find_window(start, end)
        return self._windows[start, end]

    def _find_window(self, start: str, end: str) -> tuple[str, list[str]]:
        parents, fork = parents_of(self.git, end, start), start
        if parents and not any(start in own for own in parents.values()):
            fork = self._fork(start, end)
            parents = parents_of(self.git, end, start, fork)
        return fork, [step.id for step in replay_order(parents, end)]

    def _fork(self, release: str, end: str) -> str:
        """A rewritten history shares no commit with its old tags, so there the date decides."""
        try:
            return self.git.text("merge-base", release, end)
        except GitError:
            mainline = Mainline(self.git, end)
            contemporary = mainline.at(max(Mainline(self.git, release).now, mainline.start))
            return contemporary.commit if contemporary else release

    def _outcomes(
        self,
        whereabouts: "_Whereabouts",
        classes: Sequence[NamedClass],
        lineages: list[int],
        blobs: Mapping[str, str],
        end: str,
    ) -> list[Outcome]:
        last_files: dict[int, list[Version]] = defaultdict(list)
        for version in map(Version._make, listing.in_commit(self.git, end).items()):
            last_files[whereabouts.lineages.of_file(version)].append(version)
        found: dict[int, Outcome] = {}
        pending: dict[int, ClassVersions] = {}
        for at, (row, lineage) in enumerate(zip(classes, lineages, strict=True)):
            first = ClassVersion(row.path, blobs[row.path], name_in_package(row))
            last = list(whereabouts.candidates(first, lineage, last_files))
            if last and last[0].blob == first.blob:
                found[at] = Outcome(0, (last[0].path, row.name))
            else:
                pending[at] = ClassVersions(first, last, whereabouts.skipped[lineage])
        found |= zip(pending, outcomes(self.git, [*pending.values()], self.runtime), strict=True)
        return [found[at] for at in range(len(classes))]


class _Whereabouts:
    """Where classes went in a window, by their lineages."""

    def __init__(self, lineages: Lineages) -> None:
        self.lineages = lineages
        self._last_before = len(lineages.ledger)  # lineages above this begin within the window
        self.skipped: dict[int, list[tuple[ClassVersion, ClassVersion]]] = defaultdict(list)
        self._homes: dict[int, list[tuple[int, str]]] = defaultdict(list)

    def follow(self, changes: list[Change], *, is_skipped: bool) -> None:
        """Take in changes that were just added to the lineages."""
        old_blobs = {change.old_path: change.old_blob for change in changes}
        for change in changes:
            for edit in change.classes:
                if edit.new is None or (edit.new == edit.old and not is_skipped):
                    continue
                file = self.lineages.of_file(Version(change.new_path, change.new_blob))
                lineage = self.lineages.of_class(file, edit.new.name)
                self._homes[lineage].append((file, edit.new.name))
                if is_skipped and edit.old:
                    before = _version(edit.old, old_blobs[edit.old.path])
                    self.skipped[lineage].append((before, _version(edit.new, change.new_blob)))

    def with_heirs(self, lineages: Numbers) -> list[Numbers]:
        """Return some lineages as they are, and after each move by a copy and a deletion."""
        steps = [lineages]
        while (moved := (heirs := self.lineages.heirs(steps[-1])) > self._last_before).any():
            steps.append(np.where(moved, heirs, steps[-1]))
        return steps

    def candidates(
        self, first: ClassVersion, lineage: int, files: dict[int, list[Version]]
    ) -> Iterator[ClassVersion]:
        """Yield the places among `files` where a class may be, the latest first."""
        own_file = self.lineages.of_file(Version(first.path, first.blob))
        for file, name in dict.fromkeys([*self._homes[lineage][::-1], (own_file, first.name)]):
            if not lineage or self.lineages.of_class(file, name) == lineage:
                yield from (ClassVersion(*version, name) for version in files.get(file, ()))


def _version(name: ClassName, blob: str) -> ClassVersion:
    return ClassVersion(name.path, blob, name.name)


def _steps_of_moves(lineages: Lineages) -> Numbers:
    """Return the rows of `edit_table` in which a copy arrives, or its original is deleted."""
    table = lineages.edit_table()
    firsts = np.flatnonzero(np.diff(table[:, LINEAGE], prepend=0))
    lasts = np.flatnonzero(np.diff(table[:, LINEAGE], append=0))
    edited = table[firsts, LINEAGE].astype(np.int64)
    is_deletion = (lineages.heirs(edited) > 0) & (table[lasts, ADDED] == 0)
    return np.append(firsts[lineages.originals(edited) > 0], lasts[is_deletion])


def _fix_edits(
    lineages: Lineages,
    fixes: dict[int, str],
    classes: Sequence[NamedClass],
    class_steps: list[Numbers],
    method_steps: list[Numbers],
) -> dict[str, dict[int, set[int]]]:
    """`fixes` has the id of each fix, by its index."""
    table = lineages.edit_table()
    no_fix = np.append(_steps_of_moves(lineages), np.flatnonzero(table[:, DOCUMENTS_ONLY]))
    table = np.delete(table, no_fix, axis=0)
    is_fix = np.isin(np.arange(table[:, COMMIT].max(initial=0) + 1), list(fixes))
    edits: dict[str, dict[int, set[int]]] = {fix: {} for fix in fixes.values()}

    def fixed(steps: list[Numbers]) -> Iterator[tuple[int, int]]:
        for found in (select_edits(table, step, is_fix) for step in steps):
            yield from zip(found.unit.tolist(), found.commit.tolist(), strict=True)

    for at, commit in fixed(class_steps):
        edits[fixes[commit]][at] = set()
    places = [(at, own) for at, row in enumerate(classes) for own in range(len(row.methods))]
    for method, commit in fixed(method_steps):
        owner, own = places[method]
        if owner in edits[fixes[commit]]:  # a method may have moved to another class since
            edits[fixes[commit]][owner].add(own)
    return edits
