"""Follow each file, class and unit through a history, whatever it is called on the way.

Each of them is a lineage, known by a number. A table says which lineage a name stands for:

- a path with a blob stands for a file, so two branches may each have their own file at one path;
- a class's simple name stands for a class, within the lineage of its outer class or of its file;
- a unit's name stands for a unit, within its class's lineage.

A name that was given up still leads to its lineage, since another branch may go on using it. Only
something new of that name takes it over.
"""

from collections.abc import Sequence

import numpy as np

from metrix.history.commits import Change, ClassEdit, ClassName, Commit, Merged, UnitEdit, Version
from metrix.history.deletions import HEIR, ORIGINAL, Deletions
from metrix.history.keys import class_key, name_key, root_key, version_key
from metrix.history.ledger import COMMIT, LINEAGE, EditTable, Ledger, Numbers
from metrix.java.lexical import checksum

_PATH = "(path)"  # besides names, the table holds where each file is


class Lineages:
    """Commits are added in replay order, known by their index, and can be taken back."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        """A negative value in its table is a lineage that has given the name up."""
        self._commit = self._root = 0

    def of_file(self, version: Version, root: int = 0) -> int:
        """Return a file's lineage, or 0 for a version that no commit has.

        Projects that were merged in may have begun with the very same files. So the history of
        each has entries of its own, under the index of its first commit: its `root`.
        """
        own = self.ledger.get(version_key(version, root))
        return own or (root and self.of_file(version))

    def of_class(self, file: int, name: str) -> int:
        """Return the lineage of the class `Outer.Inner` in a file, or 0."""
        for part in name.split("."):
            file = file and abs(self.ledger.get(class_key(file, part)))
        return file

    def of_files(self, versions: Sequence[Version]) -> dict[str, int]:
        """Return `of_file` for many at once, by path."""
        keys = np.array([version_key(version, 0) for version in versions], np.int64)
        paths = (version.path for version in versions)
        return dict(zip(paths, self.ledger.get_many(keys).tolist(), strict=True))

    def of_classes(self, files: Sequence[int], names: Sequence[str]) -> Numbers:
        """Return `of_class` for many at once. They go down one level of nesting at a time."""
        found, rest = np.array(files, np.int64), dict(enumerate(names))
        while rest:
            parts = {at: name.partition(".") for at, name in rest.items()}
            checksums = np.array([class_key(0, outer) for outer, _, _ in parts.values()])
            found[list(rest)] = self.of_members(found[list(rest)], checksums)
            rest = {at: inner for at, (_, dot, inner) in parts.items() if dot}
        return found

    def of_members(self, owners: Numbers, names: Numbers) -> Numbers:
        """Return the lineage that each name's checksum stands for in its owner, or 0."""
        return np.where(owners, abs(self.ledger.get_many(owners << 32 | names)), 0)

    def originals(self, lineages: Numbers) -> Numbers:
        """Return the deleted class or unit that each lineage is a copy of, or 0."""
        return self.ledger.get_many(~(lineages << 32 | checksum(ORIGINAL)))

    def heirs(self, lineages: Numbers) -> Numbers:
        """Return the copy in which each deleted class or unit lives on, or 0."""
        return self.ledger.get_many(~(lineages << 32 | checksum(HEIR)))

    def edit_table(self) -> EditTable:
        """Return a row for each time that a commit changed a lineage's tokens, by lineage."""
        return self.ledger.edits()

    def unit_edits(self, since: int) -> Numbers:
        """Return the rows of `edit_table` that are of units, from the commit `since` on.

        Units are the lineages in which nothing has a name, so a class that never had any is one.
        """
        keys, table = self.ledger.keys(), self.edit_table()
        is_owner = np.zeros(len(keys) + 1, np.bool_)
        is_owner[keys[keys > 0] >> 32] = True
        table = table[table[:, COMMIT] >= since]
        return table[~is_owner[table[:, LINEAGE]]].astype(np.int64)

    def add(self, index: int, commit: Commit) -> None:
        """Record a commit."""
        self._commit = index
        roots = [self.ledger.get(root_key(parent)) for parent in commit.parents]
        self._root = roots[0] if roots else index
        if self._root:
            self._set(root_key(commit.id), self._root)
        for merged in commit.merged:
            self._add_merged(merged, roots)
        self._add_changes(commit.changes)

    def add_changes(self, index: int, changes: list[Change]) -> None:
        """Record changes that no commit makes, such as those of the working tree."""
        self._commit, self._root = index, 0
        self._add_changes(changes)

    def copy(self) -> "Lineages":
        """Return lineages to which commits can be added without altering these."""
        return Lineages(self.ledger.copy())

    def _add_merged(self, merged: Merged, roots: list[int]) -> None:
        files = (self.of_file(version, roots[side]) for side, version in merged.parents)
        file = next(filter(None, files), 0) or self._new()
        moved = all(version.path != merged.version.path for _, version in merged.parents)
        self._place_file(merged.version, file, moved=moved)
        for old, new in merged.renames:
            lineage = self._known_class(file, old)
            self._set(self._key_of_class(file, new), lineage)

    def _add_changes(self, changes: list[Change]) -> None:
        # Every old name is looked up before any new one is entered, as names may be swapped.
        before = {c.old_path: self._file_before(c) for c in changes if c.old_path}
        edits = [(change, edit) for change in changes for edit in change.classes]
        edits.sort(key=lambda each: each[1].new.name.count(".") if each[1].new else 0)
        olds = [edit.old for _, edit in edits if edit.old]
        classes = {old: self._known_class(before[old.path], old.name) for old in olds}
        old_units = [[self._unit_before(classes, e, unit) for unit in e.units] for _, e in edits]
        for _, edit in edits:
            if edit.old and edit.new != edit.old:
                self._leave_class(before[edit.old.path], edit.old.name, edit)
        after = {change.path: self._file_after(change, before) for change in changes}
        for (change, edit), units in zip(edits, old_units, strict=True):
            lineage = classes[edit.old] if edit.old else 0
            if edit.new and edit.new != edit.old:
                lineage = self._enter_class(after[change.path], edit.new, edit, lineage)
            self._record(lineage, edit)
            for unit, known in zip(edit.units, units, strict=True):
                if unit.new and (unit.new != unit.old or unit.moved_from):
                    known = self._enter(name_key(lineage, unit.new), known)
                self._record(known, unit)
        gone = zip((edit for _, edit in edits), old_units, strict=True)
        deletions = [(edit.old, edit, units) for edit, units in gone if edit.old and not edit.new]
        for old, edit, units in sorted(deletions, key=lambda each: each[0].name.count(".")):
            self._deletions().link_to_copy(old, classes, edit, units)

    def _file_before(self, change: Change) -> int:
        version = Version(change.old_path, change.old_blob)
        if not (file := self.of_file(version, self._root)):
            self._place_file(version, file := self._new(), moved=True)
        return file

    def _file_after(self, change: Change, before: dict[str, int]) -> int:
        version = Version(change.new_path, change.new_blob)
        file = before.get(change.old_path, 0)
        if not change.old_path:
            # The same file may be added on two branches. One that has moved away is another.
            file = self.ledger.get(version_key(version, self._root))
            if self.ledger.get(name_key(file, _PATH)) != checksum(version.path):
                file = self._new()
        if change.new_path:
            self._place_file(version, file, moved=change.new_path != change.old_path)
        if change.is_edit:
            self.ledger.add_edit((file, self._commit, change.added, change.deleted, 0))
        return file

    def _place_file(self, version: Version, file: int, *, moved: bool) -> None:
        self._set(version_key(version, self._root), file)
        if self._root and not self.of_file(version):  # a merge may take it over as it is
            self._set(version_key(version, 0), file)
        if moved:
            self._set(name_key(file, _PATH), checksum(version.path))

    def _leave_class(self, file: int, name: str, edit: ClassEdit) -> None:
        lineage = self.of_class(file, name)
        self._set(self._key_of_class(file, name), -lineage)
        if edit.new is None:
            self._deletions().record_deletion(lineage, name, edit)

    def _enter_class(self, file: int, name: ClassName, edit: ClassEdit, lineage: int) -> int:
        """Give a class its name, and return its lineage. A deleted one may be coming back."""
        key = self._key_of_class(file, name.name)
        if lineage or self.ledger.get(key) > 0:
            return self._enter(key, lineage)
        if returning := self._deletions().bring_back(name, edit):
            return self._enter(key, returning)
        self._deletions().record_arrival(lineage := self._enter(key, 0), name.name, edit)
        return lineage

    def _deletions(self) -> Deletions:
        return Deletions(self.ledger, self._commit)

    def _unit_before(self, classes: dict[ClassName, int], edit: ClassEdit, unit: UnitEdit) -> int:
        """Return the lineage that a unit continues, or 0; and give up its name if that changes."""
        home = unit.moved_from or edit.old
        if not (unit.old and home):
            return 0
        key = name_key(classes[home], unit.old)
        lineage = self._known(key)
        # A deleted unit keeps its name, to come back under it. One initialiser is like another.
        may_return = not unit.new and not (edit.new and "{}" in unit.old)
        if unit.moved_from or (unit.new != unit.old and not may_return):
            self._set(key, -lineage)
        return lineage

    def _record(self, lineage: int, edit: ClassEdit | UnitEdit) -> None:
        if lineage and (edit.added or edit.deleted):
            numbers = lineage, self._commit, edit.added, edit.deleted, edit.documents_only
            self.ledger.add_edit(numbers)

    def _key_of_class(self, file: int, name: str) -> int:
        *outer_names, own = name.split(".")
        owner = file
        for outer in outer_names:
            owner = self._known(class_key(owner, outer))
        return class_key(owner, own)

    def _known_class(self, file: int, name: str) -> int:
        return self._known(self._key_of_class(file, name))

    def _known(self, key: int) -> int:
        """Return the lineage of a name in use. What a merge wrote gets one at its first edit."""
        return abs(self.ledger.get(key)) or self._enter(key, 0)

    def _enter(self, key: int, lineage: int) -> int:
        """Give a name to a lineage; without one, to whichever has it now, or else to a new one."""
        lineage = lineage or max(self.ledger.get(key), 0) or self._new()
        self._set(key, lineage)
        return lineage

    def _new(self) -> int:
        """Return an unused number. It must be entered in the table before the next is asked for."""
        return len(self.ledger) + 1

    def _set(self, key: int, value: int) -> None:
        self.ledger.enter(key, value, self._commit)
