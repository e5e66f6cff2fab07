"""A change as the model takes it: what differs between a base commit and a measured snapshot."""

from contextlib import suppress
from typing import NamedTuple

from metrix.changes.backports import Backports
from metrix.changes.lines import ChangedLine, changed_lines
from metrix.changes.predecessors import Predecessors, class_name
from metrix.history.commits import Change, ClassName
from metrix.history.snapshots import changes_since
from metrix.repo.git import Git, GitError
from metrix.scoring.scorer import Scores


class Diff(NamedTuple):
    """The snapshot may be a commit, the index or the working tree."""

    base: str
    """Empty before the first commit."""
    changes: list[Change]
    lines: list[ChangedLine]
    """Both cover the whole project, so that a line has one score however it is asked about."""
    edited: frozenset[int] = frozenset()
    """From `diff_since`: the classes that it edits, as indexes into `FeatureContext.classes`."""
    backported: frozenset[ClassName] = frozenset()
    """The classes that come or go in `changes`, as they do on the branch that is compared with."""


def diff_since(scores: Scores, since: str) -> Diff:
    """Return what has changed from the commit with the id `since` to the snapshot of `scores`.

    If `since` is on another branch, the change starts where the two part, and leaves out what both
    have done. It also leaves out what only the commits in .git-blame-ignore-revs wrote, for which
    the timeline must still stand where it did for `scores`.
    """
    context, snapshot = scores.context, scores.snapshot
    git = snapshot.project.require_git("a change")
    base = shared_commit(git, since, snapshot.revision or since)
    changes = changes_since(git, base, snapshot)
    lines, predecessors = changed_lines(context, changes), Predecessors(changes)
    in_changed_files = context.classes.in_files({change.new_path for change in changes})
    edited = {line.owner for line in lines} | {
        at for at in in_changed_files if predecessors.of(class_name(context.classes[at])).is_edited
    }
    backported: frozenset[ClassName] = frozenset()
    if base != since:
        backports = Backports(context, base, since, changes)
        lines, backported = backports.without(lines), backports.come_or_gone()
        edited -= backports.classes(lines)
    if scores.timeline and scores.timeline.ignored:
        from metrix.changes.sweeps import without_sweeps  # loads SZZ

        lines, edited = without_sweeps(scores, scores.timeline, base, lines, edited)
    return Diff(base, changes, lines, frozenset(edited), backported)


def shared_commit(git: Git, commit: str, other: str) -> str:
    """Return the last commit that both have; if they share none, `commit` itself."""
    with suppress(GitError):
        return git.text("merge-base", commit, other)
    return commit
