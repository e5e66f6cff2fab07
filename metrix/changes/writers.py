"""Which of a change's commits wrote each of its lines."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from metrix.changes.lines import NO_UNIT, ChangedLine
from metrix.history.commits import Change, Commit, Hunk, Version
from metrix.history.edits import Edits
from metrix.history.log import parents_of, replay_order
from metrix.history.snapshots import uncommitted_changes
from metrix.history.szz.blame import last_writers
from metrix.history.szz.origins import Place, line_before
from metrix.history.timeline import Timeline
from metrix.scoring.scorer import Scores

UNCOMMITTED = "(uncommitted)"


class Writers:
    """The commits that lead from `base` to the snapshot of `scores`, and the edits on disk."""

    def __init__(self, scores: Scores, timeline: Timeline, base: str) -> None:
        self._scores, self._timeline = scores, timeline
        tip, self._blobs = scores.commit_ids[-1], dict(scores.snapshot.files)
        self.merges = dict(replay_order(parents_of(timeline.git, tip, base), tip))
        """Each commit's id in replay order, with the merge that brought it in, if one did."""
        self.ignored = {scores.commit_ids[at] for at in timeline.ignored} & self.merges.keys()
        """Those that .git-blame-ignore-revs lists."""

    @cached_property
    def commits(self) -> dict[str, Commit]:
        """By id, in replay order."""
        return {commit.id: commit for commit in self._timeline.read(list(self.merges))}

    @cached_property
    def uncommitted(self) -> dict[str, Change]:
        """What was edited on disk since the last commit, by path."""
        return {change.new_path: change for change in uncommitted_changes(self._scores.snapshot)}

    def committed(self, path: str) -> Version:
        """Return the last commit's version of a file of the snapshot."""
        if change := self.uncommitted.get(path):
            return Version(change.old_path, change.old_blob)
        return Version(path, self._blobs[path])

    def blame(self, lines: Sequence[ChangedLine], skipping: Collection[str]) -> list[str | None]:
        """Return the commit that last wrote each line, or `UNCOMMITTED`.

        None is for a committed deletion, and for a line that a merge or a skipped commit wrote.
        """
        places: dict[ChangedLine, Place] = {}
        found: dict[ChangedLine, str | None] = {}
        for line in lines:
            path = self._scores.context.classes.paths[line.owner]
            change = self.uncommitted.get(path)
            if change and any(_is_written(line, hunk) for hunk in change.hunks):
                found[line] = UNCOMMITTED
            elif not line.deleted:
                before = line_before(change, line.number - 1) if change else None
                number = line.number - 1 if before is None else before
                places[line] = Place(self.committed(path).blob, number)
        if places:
            git, runtime, commits = self._timeline.git, self._timeline.runtime, self.commits
            blamed = last_writers(git, [*commits.values()], [*places.values()], runtime, skipping)
            found |= zip(places, blamed, strict=True)
        return [found.get(line) for line in lines]

    def last_editor(self, owner: int, unit: int = NO_UNIT) -> str | None:
        """Return the last commit to edit a unit, or else a class. Ignored commits do not count."""
        of_classes, of_units = self._last_edits
        at = of_classes.get(owner) if unit == NO_UNIT else of_units.get(unit)
        return None if at is None else self._scores.commit_ids[at]

    @cached_property
    def _last_edits(self) -> tuple[dict[int, int], dict[int, int]]:
        is_own = np.array([commit in self.merges for commit in self._scores.commit_ids])

        def last(edits: Edits) -> dict[int, int]:
            own = is_own[edits.commit]
            return dict(zip(edits.unit[own].tolist(), edits.commit[own].tolist(), strict=True))

        return last(self._scores.context.past.edits), last(self._scores.context.method_past.edits)


def _is_written(line: ChangedLine, hunk: Hunk) -> bool:
    """Say whether a hunk wrote this line, or cut code out beside it."""
    offset = line.number - 1 - hunk.new_start
    if line.deleted:
        return bool(hunk.deleted) and -1 <= offset <= hunk.new_count
    return bool(hunk.added) and 0 <= offset < hunk.new_count
