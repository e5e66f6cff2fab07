"""What a change has in common with another branch, as when a fix was cherry-picked to a release.

The files' content decides, so a backport may have been squashed, reworded or made by hand.
"""

from collections.abc import Sequence

from metrix.changes.lines import ChangedLine, changed_lines
from metrix.changes.predecessors import class_name
from metrix.features.context import FeatureContext
from metrix.history.commits import Change, ClassEdit, ClassName
from metrix.history.diff.raw import differing_files
from metrix.history.snapshots import changes_since
from metrix.repo import listing
from metrix.repo.listing import file_name


class Backports:
    """Compares a snapshot with the head of a branch too, in the files that both have edited.

    Code has changed only if it differs from both that head and the commit where they part.
    """

    def __init__(
        self, context: FeatureContext, fork: str, head: str, changes: Sequence[Change]
    ) -> None:
        """`changes` lead from `fork` to the snapshot of `context`."""
        git = context.snapshot.project.require_git("a change")
        on_branch = differing_files(listing.in_commit(git, fork), listing.in_commit(git, head))
        # Files go by their names, since either side may have moved them.
        names = {file_name(change.path) for change in on_branch}
        self._since_fork = [change for change in changes if not names.isdisjoint(_names(change))]
        names = {name for change in self._since_fork for name in _names(change)}
        self._since_head = changes_since(git, head, context.snapshot, names)
        self._context, self._paths = context, {change.new_path for change in self._since_fork}

    def without(self, lines: Sequence[ChangedLine]) -> list[ChangedLine]:
        """Return those of the lines that changed since the fork which the branch lacks."""
        lacking = {(x.owner, x.number): x for x in changed_lines(self._context, self._since_head)}
        kept = []
        for line in lines:
            if self._context.classes.paths[line.owner] not in self._paths:
                kept.append(line)
            elif other := lacking.get((line.owner, line.number)):
                kept.append(
                    line._replace(
                        deleted=line.deleted or other.deleted,
                        is_new=line.is_new and other.is_new,
                        in_new_class=line.in_new_class and other.in_new_class,
                    )
                )
        return kept

    def classes(self, lacking: Sequence[ChangedLine]) -> set[int]:
        """Return the classes whose edits the branch has, given the lines that it is `lacking`."""
        since_head = {edit.new: edit for edit in _edits(self._since_head)}
        names = {
            edit.new
            for edit in _edits(self._since_fork)
            if _lost(edit).isdisjoint(_lost(since_head.get(edit.new)))
        }
        classes = self._context.classes
        found = {at for at in classes.in_files(self._paths) if class_name(classes[at]) in names}
        return found - {line.owner for line in lacking}

    def come_or_gone(self) -> frozenset[ClassName]:
        """Return the classes that both have added, and those that both have removed."""
        ours, lacking = _edits(self._since_fork), _edits(self._since_head)
        new = {edit.new for edit in lacking if not edit.old}
        gone = {edit.old.name for edit in lacking if edit.old and not edit.new}
        return frozenset(
            [edit.new for edit in ours if edit.new and not edit.old and edit.new not in new]
            + [edit.old for edit in ours if edit.old and not edit.new and edit.old.name not in gone]
        )


def _names(change: Change) -> list[str]:
    return [file_name(path) for path in (change.old_path, change.new_path) if path]


def _edits(changes: Sequence[Change]) -> list[ClassEdit]:
    return [edit for change in changes for edit in change.classes]


def _lost(edit: ClassEdit | None) -> set[str]:
    """Return the edits that leave no changed line: units that go or move in, and fields that go."""
    if edit is None:
        return set()
    lost = {unit.old for unit in edit.units if unit.moved_from or not unit.new}
    in_units = sum(unit.deleted - unit.added for unit in edit.units)
    return lost | {"(fields)"} if edit.deleted - edit.added > in_units else lost
