"""Find code that has grown past a limit of the gate in steps that were each too small for it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from msgspec import msgpack

from metrix.changes.evidence import Evidence, Place, change_to
from metrix.changes.lines import NO_UNIT
from metrix.features.activity import YEAR_DAYS, Activity
from metrix.history.dates import iso_date
from metrix.history.edits import name_in_package
from metrix.java.store import FactStore
from metrix.metrics.packed import FileResult
from metrix.metrics.rows import ClassRow
from metrix.repo.snapshot import Reader, SourceFile
from metrix.runtime.cache import kind_of

_MOST_LARGE_EDITS = 3  # to measure; each costs the parsing of two versions of a file


class Creep(NamedTuple):
    """How a complexity has risen to its present value."""

    then: int
    now: int
    limit: int
    changes: int
    since: str
    """The date of the first of them."""


class _Size(NamedTuple):
    complexity: int
    """The one that has a limit."""
    branches: int


def method_creep(evidence: Evidence, place: Place) -> Creep | None:
    """Return how a unit's cognitive complexity crept over its limit, if this change adds to it."""
    if place.method == NO_UNIT or evidence.scores.timeline is None:
        return None

    def size(row: ClassRow) -> _Size | None:
        return next((_Size(m.cognitive, m.cc) for m in row.methods if m.name == name), None)

    name, limits = place.unit.method, evidence.scorer.project.settings.check
    past = evidence.scores.context.method_past, place.method
    return _creep(evidence, place, *past, size, limits.method_complexity, limits.method_growth)


def class_creep(evidence: Evidence, place: Place) -> Creep | None:
    """Return how a class's WMC crept over its limit, if this change adds to it."""
    if evidence.scores.timeline is None:
        return None

    def size(row: ClassRow) -> _Size:
        return _Size(int(row.metrics["wmc"]), int(row.metrics["wmc"]))

    limits = evidence.scorer.project.settings.check
    past = evidence.scores.context.past, place.owner
    return _creep(evidence, place, *past, size, limits.class_complexity, limits.class_growth)


def _creep(
    evidence: Evidence,
    place: Place,
    past: Activity,
    unit: int,
    size: Callable[[ClassRow], _Size | None],
    limit: int,
    large_step: int,
) -> Creep | None:
    """Go back through the past year's edits of `unit`, as far as its birth or a large step."""
    row = evidence.scores.context.classes[place.owner]
    now = size(row)
    if now is None or now.complexity <= limit:
        return None

    def size_among(rows: list[ClassRow]) -> _Size | None:
        return next((size(r) for r in rows if name_in_package(r) == name_in_package(row)), None)

    def size_in(blob: str) -> _Size | None:
        return size_among(_classes_in(evidence, blob) if blob else [])

    def sizes_around(at: int) -> tuple[_Size | None, _Size | None]:
        change = change_to(row.path, *evidence.commits([at]))
        return (size_in(change.old_blob), size_in(change.new_blob)) if change else (None, None)

    def is_small(before: _Size | None, after: _Size | None) -> bool:
        return bool(before and after and after.branches - before.branches < large_step)

    edits = (past.edits.unit == unit) & (past.days <= YEAR_DAYS)
    steps: list[int] = past.edits.commit[edits].tolist()
    is_uncommitted = not evidence.own_commits
    if len(steps) + is_uncommitted < 2:
        return None
    known = [each for each in evidence.before if each.path == place.change.old_path]
    base = size_among(known) if known else size_in(place.change.old_blob)
    if base is None or base.complexity >= now.complexity:
        return None
    if is_uncommitted and not is_small(base, now):
        return None
    # An edit of fewer lines than a large step has branches is taken to be a small one.
    longer = past.edits.commit[edits & (past.edits.added >= large_step)].tolist()
    for measured, at in enumerate(reversed(longer)):
        if measured == _MOST_LARGE_EDITS or not is_small(*sizes_around(at)):
            steps = [step for step in steps if step > at]
            break
    if steps and sizes_around(steps[0])[0] is None:  # its birth
        del steps[0]
    changes = len(steps) + is_uncommitted
    then = sizes_around(steps[0])[0] if changes > 1 else None
    if then is None or then.complexity > limit:
        return None
    since = iso_date(int(past.commits.time[steps[0]]))
    return Creep(then.complexity, now.complexity, limit, changes, since)


def _classes_in(evidence: Evidence, blob: str) -> list[ClassRow]:
    """Measure an old version of a file by itself, which is enough for its complexities."""
    snapshot, runtime = evidence.scores.snapshot, evidence.scorer.runtime

    def measure(missing: list[str]) -> list[dict[str, bytes]]:
        from metrix.java.linking.linker import Linker  # few changes need it
        from metrix.metrics.file_rows import measure_files

        reader, file = Reader(snapshot.project.root, evidence.git), SourceFile("Old.java", blob)
        alone = replace(snapshot, reader=reader, files=[file], lombok_configs=[])
        loaded = FactStore(runtime).load(alone)
        parsed = {path: its.facts for path, its in loaded.items() if its.facts.bodies}
        return [{blob: measure_files((Linker(parsed), False), list(parsed))}]

    stored = runtime.cache.get_or_compute(kind_of(__name__), [blob], measure)[blob]
    files = msgpack.decode(stored, type=list[FileResult])
    return [each.row() for file in files for each in file.classes]
