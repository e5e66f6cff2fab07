"""What is known of the units that a change edits. Each part is looked up when first asked for."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from metrix.changes.diff import Diff
from metrix.changes.forecast import EditedUnit
from metrix.changes.lines import NO_UNIT
from metrix.changes.tested import changed_tests, find_tests
from metrix.changes.uncovered import is_reported, written_lines
from metrix.coverage.lines import Coverage
from metrix.features.activity import YEAR_DAYS, Activity
from metrix.history.commits import Change, Commit
from metrix.history.log import parents_of
from metrix.java.outline.file import source_text
from metrix.java.tokens import code_lines
from metrix.metrics.callers import CallGraph
from metrix.metrics.rows import ClassRow
from metrix.repo.listing import file_name
from metrix.repo.owners import Owners, read_owners
from metrix.repo.snapshot import SourceFile
from metrix.scoring.scorer import Scorer, Scores


class Place(NamedTuple):
    """An edited unit, and where it is in the scores and in the diff."""

    unit: EditedUnit
    owner: int
    """Its class, as an index into `FeatureContext.classes`."""
    method: int
    """An index into `FeatureContext.methods`; `NO_UNIT` for declarations."""
    change: Change
    """Its file's."""
    is_new: bool


class Evidence:
    """Answers questions about `places`. Commits are known by their index in the timeline."""

    def __init__(
        self,
        scorer: Scorer,
        scores: Scores,
        diff: Diff,
        units: Sequence[EditedUnit],
        coverage: Coverage | None,
        before: Sequence[ClassRow],
    ) -> None:
        self.coverage, self.before = coverage, before
        self.scorer, self.scores, self.diff = scorer, scores, diff
        self.git = scores.snapshot.project.require_git("a change")
        self.places = _places(scores, diff, units)
        self._commits: dict[int, Commit] = {}
        self._code: dict[str, list[bytes]] = {}

    @cached_property
    def own_commits(self) -> set[int]:
        """Those commits of the change itself that edit code."""
        ids = self.scores.commit_ids
        if not ids or ids[-1] == self.diff.base:
            return set()
        own = parents_of(self.git, ids[-1], self.diff.base)
        columns = self.scores.context.past.commits
        return {
            at for at in np.flatnonzero(columns.files + columns.tests).tolist() if ids[at] in own
        }

    @cached_property
    def tests(self) -> dict[str, set[SourceFile]]:
        """The tests of each file."""
        return find_tests(self.scorer, self.scores, {place.unit.path for place in self.places})

    @cached_property
    def changed_tests(self) -> set[SourceFile]:
        """Those of `tests` that the change adds or edits."""
        return changed_tests(
            self.scores.snapshot, self.diff.base, set().union(*self.tests.values())
        )

    @cached_property
    def call_graph(self) -> CallGraph:
        """The calls after the change."""
        return CallGraph(self.scores.context.classes.links)

    @cached_property
    def owners(self) -> Owners | None:
        """What CODEOWNERS says, if there is such a file."""
        return read_owners(self.scores.snapshot)

    def uncovered_lines(self, place: Place) -> list[int] | None:
        """Return a unit's changed lines that no test runs, or None if no report can tell."""
        if self.coverage and is_reported(place.unit, self.coverage):
            return written_lines(place.unit, self.coverage).missed
        return None

    def method_fixes(self, place: Place, days: float = YEAR_DAYS) -> list[int]:
        """Return the fixes to a unit within so many days, newest first."""
        if self.scores.timeline is None or place.method == NO_UNIT:
            return []
        return self._fixes(self.scores.context.method_past, place.method, days)

    def class_fixes(self, place: Place) -> list[int]:
        """Return the past year's fixes to a unit's class, newest first."""
        return self._fixes(self.scores.context.past, place.owner) if self.scores.timeline else []

    def commits(self, indexes: Sequence[int]) -> list[Commit]:
        """Return these commits, with their changes."""
        timeline, missing = self.scores.timeline, sorted(set(indexes) - self._commits.keys())
        if timeline and missing:
            read = timeline.read([self.scores.commit_ids[at] for at in missing])
            self._commits.update(zip(missing, read, strict=True))
        return [self._commits[at] for at in indexes]

    def code(self, blobs: Sequence[str]) -> list[list[bytes]]:
        """Return the lines of these versions of files, without comments or white space."""
        missing = sorted(set(blobs) - self._code.keys())
        after = {change.new_blob: change.new_path for change in self.diff.changes}
        files = [SourceFile(after[blob], blob) for blob in missing if blob in after]
        stored = [blob for blob in missing if blob not in after]
        contents = [*self.scores.snapshot.reader.read(files), *self.git.blobs(stored)]
        for blob, content in zip([*(file.blob for file in files), *stored], contents, strict=True):
            self._code[blob] = (
                code_lines(source_text(content)) if isinstance(content, bytes) else []
            )
        return [self._code[blob] for blob in blobs]

    def _fixes(self, past: Activity, unit: int, days: float = YEAR_DAYS) -> list[int]:
        """A change of one commit is not its own past."""
        rows = slice(*np.searchsorted(past.edits.unit, [unit, unit + 1]))
        commits = past.edits.commit[rows][past.is_fix[rows] & (past.days[rows] <= days)]
        itself = self.own_commits if len(self.own_commits) == 1 else set()
        return sorted(set(commits.tolist()) - itself, key=lambda at: (past.commit_days[at], -at))


def change_to(path: str, commit: Commit) -> Change | None:
    """Return what a commit did to the file that is now at `path`, perhaps in another folder."""
    namesakes = [each for each in commit.changes if file_name(each.new_path) == file_name(path)]
    return max(namesakes, key=lambda each: each.new_path == path, default=None)


def _places(scores: Scores, diff: Diff, units: Sequence[EditedUnit]) -> list[Place]:
    changes, classes = {each.new_path: each for each in diff.changes}, scores.context.classes
    owners = set(classes.in_files({unit.path for unit in units}))
    lines = {(classes.paths[x.owner], x.number): x for x in diff.lines if x.owner in owners}
    places = []
    for unit in units:
        line = lines[unit.path, unit.lines[0].line if unit.lines else unit.deletions[0]]
        places.append(Place(unit, line.owner, line.unit, changes[unit.path], line.is_new))
    return places
