"""The classes of a change's files, before and after it, and which continues which."""

import dataclasses
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec

from metrix.changes.figures import Figures
from metrix.changes.predecessors import Predecessors
from metrix.history.commits import Change, ClassEdit, ClassName
from metrix.history.edits import name_in_package
from metrix.metrics.measure import measure
from metrix.metrics.measurement import Measurement
from metrix.metrics.rows import ClassRow
from metrix.repo.project import Project
from metrix.repo.snapshot import Reader, Snapshot, SourceFile
from metrix.runtime.workers import Runtime
from metrix.scoring.ranking import band
from metrix.scoring.scorer import Scores


class ScoredClass(msgspec.Struct):
    """A class on one side of a change."""

    row: ClassRow
    figures: Figures

    @property
    def short_name(self) -> str:
        """Its name without the package."""
        return name_in_package(self.row)

    @property
    def key(self) -> ClassName:
        """What a comparison calls it."""
        return ClassName(self.row.path, self.short_name)


class Side(msgspec.Struct):
    """What some files held at one moment."""

    classes: list[ScoredClass] = []
    unreadable: dict[str, str] = {}
    """For each file that could not be measured: its line, a colon and the cause."""

    def joined(self, other: "Side") -> "Side":
        """Return what the files of both held."""
        return Side(self.classes + other.classes, self.unreadable | other.unreadable)


class Pair(NamedTuple):
    """One class across a change. `change` is that of its latest file."""

    before: ScoredClass | None
    after: ScoredClass | None
    change: Change
    edit: ClassEdit | None

    @property
    def is_touched(self) -> bool:
        """Whether it comes, goes, moves or has its own code edited."""
        if not (self.before and self.after):
            return True
        old, new = self.before.row, self.after.row
        return (old.path, old.name) != (new.path, new.name) or bool(self.edit and self.edit.is_edit)

    @property
    def latest(self) -> ScoredClass:
        """The class as it was last seen."""
        latest = self.after or self.before
        assert latest
        return latest


def side_of(scores: Scores, paths: Collection[str]) -> Side:
    """Return the part of `scores` that concerns these files."""
    rows = scores.measurement.classes
    classes = [
        _scored(rows[at], scores.risk[at], scores.expected_fixes[at]) for at in rows.in_files(paths)
    ]
    return _side(classes, scores.measurement, paths)


def unscored_side(project: Project, reader: Reader, files: Sequence[SourceFile]) -> Side:
    """Measure files whatever their role. Their classes get no risk."""
    settings = msgspec.structs.replace(project.settings, include=("*.java",))
    project = dataclasses.replace(project, settings=settings)
    snapshot = Snapshot(project, reader, None, sorted(files), [], Counter(), Counter())
    measurement = measure(snapshot, Runtime())
    classes = [_scored(row, 0, 0) for row in measurement.classes]
    return _side(classes, measurement, [file.path for file in files])


def pair_classes(before: Side, after: Side, changes: Sequence[Change]) -> list[Pair]:
    """Return every class of either side, with the one that it continues or becomes."""
    leaving = {change.old_path: change for change in changes}
    arriving = {change.new_path: change for change in changes}
    predecessors = Predecessors(changes)
    left: dict[ClassName | None, ScoredClass] = {each.key: each for each in before.classes}
    pairs = []
    for new in after.classes:
        name, edit = predecessors.of(new.key)
        pairs.append(Pair(left.pop(name, None), new, arriving[new.row.path], edit))
    return pairs + [Pair(old, None, leaving[old.row.path], None) for old in left.values()]


def _scored(row: ClassRow, risk: float, fixes: float) -> ScoredClass:
    risk, fixes = round(float(risk), 6), round(float(fixes), 6)
    sizes = int(row.metrics["loc"]), int(row.metrics["wmc"])
    return ScoredClass(row, Figures(risk, band(risk), fixes, *sizes))


def _side(classes: list[ScoredClass], measurement: Measurement, paths: Collection[str]) -> Side:
    empty = set(paths).difference(each.row.path for each in classes)
    problems = reversed(measurement.problems)
    return Side(classes, {p.path: f"{p.line}: {p.message}" for p in problems if p.path in empty})
