"""Say, of each class after a change, which class it was before and whether its code was edited."""

from collections.abc import Iterable
from typing import NamedTuple

from metrix.history.commits import Change, ClassEdit, ClassName
from metrix.history.edits import Placed, name_in_package


def class_name(row: Placed) -> ClassName:
    """Return the name by which changes know a measured class."""
    return ClassName(row.path, name_in_package(row))


class Predecessor(NamedTuple):
    """A class before a change."""

    name: ClassName | None
    """None for a class that is new."""
    edit: ClassEdit | None
    """None if at most its file has moved."""

    @property
    def is_edited(self) -> bool:
        """Whether its tokens differ."""
        return bool(self.edit and self.edit.is_edit)


class Predecessors:
    """Looks classes up in the changes of one comparison."""

    def __init__(self, changes: Iterable[Change]) -> None:
        changes = list(changes)
        self._old_paths = {change.new_path: change.old_path for change in changes}
        self._edits = {edit.new: edit for change in changes for edit in change.classes}

    def of(self, name: ClassName) -> Predecessor:
        """Return what the class with this name was before."""
        if edit := self._edits.get(name):
            return Predecessor(edit.old, edit)
        old_path = self._old_paths.get(name.path, name.path)
        return Predecessor(ClassName(old_path, name.name) if old_path else None, None)
