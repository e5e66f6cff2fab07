"""Give each class and unit of a snapshot the commits that edited it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from metrix.history.ledger import COMMIT, LINEAGE, EditTable, Numbers
from metrix.history.lineage import Lineages
from metrix.history.snapshots import changes_since, has_uncommitted_files
from metrix.history.timeline import Timeline
from metrix.java.lexical import checksum
from metrix.repo.snapshot import Snapshot


class Named(Protocol):
    """A unit, as measuring finds it."""

    @property
    def name(self) -> str: ...


class Packaged(Named, Protocol):
    """A class, with its full name."""

    @property
    def package(self) -> str: ...


class Placed(Packaged, Protocol):
    """A class, with its file."""

    @property
    def path(self) -> str: ...


class NamedClass(Placed, Protocol):
    """A class, as measuring finds it."""

    @property
    def methods(self) -> Sequence[Named]: ...


class Names(NamedTuple):
    """What some classes and their units are called."""

    paths: Sequence[str]
    packages: Sequence[str]
    classes: Sequence[str]
    class_of_unit: NDArray[np.int64]
    units: NDArray[np.int64]
    """The `checksum` of each name."""

    @classmethod
    def of(cls, rows: Sequence[NamedClass]) -> "Names":
        """Return the names in these rows."""
        return cls(
            [row.path for row in rows],
            [row.package for row in rows],
            [row.name for row in rows],
            np.repeat(np.arange(len(rows)), [len(row.methods) for row in rows]),
            np.array([checksum(unit.name) for row in rows for unit in row.methods], np.int64),
        )


class Edits(NamedTuple):
    """A row for each unit (a class, or a method) and each commit that changed its tokens."""

    units: int
    unit: NDArray[np.intp]
    commit: NDArray[np.intp]
    added: NDArray[np.float64]
    deleted: NDArray[np.float64]
    documents_only: NDArray[np.bool_]


def find_edits(timeline: Timeline, snapshot: Snapshot, names: Names) -> tuple[Edits, Edits]:
    """Return the edits of some classes of a snapshot, and those of all their methods."""
    lineages = timeline.lineages
    files = lineages.of_files(snapshot.files)
    # A version that no commit has is uncommitted work. So may a deletion be, or an old version.
    if not all(files.values()) or has_uncommitted_files(snapshot, timeline.runtime.cache):
        lineages = lineages.copy()
        uncommitted = changes_since(timeline.git, timeline.ids[-1], snapshot)
        lineages.add_changes(len(timeline.ids), uncommitted)
        changed = {change.new_path for change in uncommitted}
        files |= lineages.of_files([file for file in snapshot.files if file.path in changed])
    table, counted = timeline.lineages.edit_table(), timeline.counted
    of_classes, of_methods = lineages_of(lineages, files, names)
    return (
        _with_originals(table, of_classes, counted, lineages),
        _with_originals(table, of_methods, counted, lineages),
    )


def _with_originals(
    table: EditTable, own: Numbers, counted: NDArray[np.bool_], lineages: Lineages
) -> Edits:
    """Give a copy whose original was deleted that one's earlier edits, in place of its arrival."""
    edits, originals = select_edits(table, own, counted), lineages.originals(own)
    copies = np.flatnonzero(originals)
    if not len(copies):
        return edits
    arrival = np.full(len(own), -1)
    first_rows = np.searchsorted(table[:, LINEAGE], own[copies])
    arrival[copies] = table[first_rows.clip(max=len(table) - 1), COMMIT]
    earlier = _with_originals(table, originals[copies], counted, lineages)
    earlier = earlier._replace(unit=copies[earlier.unit])
    kept = earlier.commit < arrival[earlier.unit], edits.commit > arrival[edits.unit]
    columns: list[NDArray[Any]] = [
        np.append(before[kept[0]], since[kept[1]])
        for before, since in zip(earlier[1:], edits[1:], strict=True)
    ]
    order = np.argsort(columns[0], kind="stable")
    return Edits(len(own), *(column[order] for column in columns))


def lineages_of(lineages: Lineages, files: dict[str, int], names: Names) -> tuple[Numbers, Numbers]:
    """Return the lineages of some classes and of all their methods, given those of the files."""
    short_names = list(map(_without_package, names.classes, names.packages))
    of_classes = lineages.of_classes([files[path] for path in names.paths], short_names)
    return of_classes, lineages.of_members(of_classes[names.class_of_unit], names.units)


def name_in_package(row: Packaged) -> str:
    """Return `Outer.Inner`."""
    return _without_package(row.name, row.package)


def _without_package(name: str, package: str) -> str:
    return name[len(package) + 1 :] if package else name


def select_edits(table: EditTable, lineages: Numbers, counted: NDArray[np.bool_]) -> Edits:
    """Return these lineages' rows of `Lineages.edit_table`, for the commits that are `counted`.

    The lineages become the units.
    """
    sizes = np.bincount(table[:, LINEAGE], minlength=lineages.max(initial=0) + 1)
    counts, first = sizes[lineages], (np.cumsum(sizes) - sizes)[lineages]
    unit = np.repeat(np.arange(len(lineages)), counts)
    rows = np.arange(len(unit)) + (first - np.cumsum(counts) + counts)[unit]
    counts_too = counted[table[:, COMMIT][rows]]
    _, commit, added, deleted, documents_only = table.take(rows[counts_too], axis=0).T
    lines = added.astype(float), deleted.astype(float)
    return Edits(
        len(lineages), unit[counts_too], commit.astype(np.intp), *lines, documents_only > 0
    )
