"""Find a snapshot's classes in later versions of files, and say how they differ."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from metrix.history.labels.anatomy import Anatomy, ClassCode
from metrix.history.labels.comparing import altered_members, change_between
from metrix.history.labels.following import Edit, Version
from metrix.history.labels.matching import find_classes, find_methods

ClassKey = tuple[str, str]
"""A path and a full name."""


class _Found(NamedTuple):
    code: ClassCode
    version: Version


class Finder:
    """Classes are known by their index in the snapshot."""

    def __init__(
        self, anatomies: Mapping[str, Anatomy], origins: Mapping[int, tuple[ClassKey, str]]
    ) -> None:
        """Take parsed blobs, and each class's key and blob in the snapshot."""
        self._anatomies = anatomies
        named = {
            (path, anatomies[blob].full_name(code, path)): code
            for path, blob in {key[0]: blob for key, blob in origins.values()}.items()
            for code in anatomies[blob].classes
        }
        self._first = {index: named[key] for index, (key, _) in origins.items() if key in named}

    def edited(self, edit: Edit) -> dict[int, set[int]]:
        """Return the classes whose code an edit changes, each with the methods that it changes."""
        before, after = self._find(edit.before), self._find(edit.after)
        broken = [v for v in (*edit.before, *edit.after) if not self._anatomies[v.blob].parses]
        # Where either side does not parse, the file's first class answers for the edit.
        edited: dict[int, set[int]] = {at: set() for v in broken for at in v.natives[:1]}
        unknown = {index for version in broken for index in version.natives}
        for index in sorted(before.keys() - unknown):
            old = before[index].code
            gone, come = altered_members(old, after[index].code if index in after else None)
            if gone or come:
                methods = find_methods(self._first[index], old)
                edited[index] = {at for at, method in methods.items() if method in gone}
        return edited

    def changes(
        self, last: Sequence[Version], sweeps: Sequence[Edit]
    ) -> tuple[dict[int, float], dict[int, ClassKey]]:
        """Return each class's change up to the `last` versions, and its key there.

        What `sweeps` did is left out. A class whose last version does not parse has no change.
        """
        found = self._find(last)
        broken = {at for v in last if not self._anatomies[v.blob].parses for at in v.natives}
        skipped: dict[int, list[tuple[ClassCode, ClassCode]]] = {}
        for sweep in sweeps:
            before, after = self._find(sweep.before), self._find(sweep.after)
            for index in before.keys() & after.keys():
                skipped.setdefault(index, []).append((before[index].code, after[index].code))
        change: dict[int, float] = {}
        for index, first in self._first.items():
            if index in found or index not in broken:
                final = found[index].code if index in found else None
                change[index] = change_between(first, final)
                if steps := skipped.get(index):
                    change[index] = min(change[index], _around(first, steps, final))
        successors = {
            index: (version.path, self._anatomies[version.blob].full_name(code, version.path))
            for index, (code, version) in found.items()
        }
        return change, successors

    def _find(self, versions: Iterable[Version]) -> dict[int, _Found]:
        """Return the classes that these versions hold. A class's own file has the first claim."""
        found: dict[int, _Found] = {}
        for version in versions:
            natives, arrivals = (
                {index: self._first[index] for index in indexes if index in self._first}
                for indexes in (version.natives, sorted(version.arrivals))
            )
            held = find_classes(natives, arrivals, self._anatomies[version.blob].classes)
            for index, code in held.items():
                if index in natives or index not in found:
                    found[index] = _Found(code, version)
        return found


def _around(
    first: ClassCode, skipped: list[tuple[ClassCode, ClassCode]], final: ClassCode | None
) -> int:
    """Return the change from `first` to `final` outside the steps that are `skipped`."""
    starts = [first, *(after for _, after in skipped)]
    ends = [*(before for before, _ in skipped), final]
    return sum(map(change_between, starts, ends))
