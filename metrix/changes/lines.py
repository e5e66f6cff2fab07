"""Find the lines of code that a change wrote, and the class and unit that each belongs to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from metrix.features.context import FeatureContext
from metrix.features.line_syntax import SourceLines
from metrix.history.commits import Change, ClassEdit, Hunk, UnitEdit
from metrix.history.edits import name_in_package
from metrix.repo.snapshot import SourceFile

NO_UNIT = -1


class ChangedLine(NamedTuple):
    """A line of code that a change wrote, or the line of a unit after which it only deleted."""

    owner: int
    """Its class, as an index into `FeatureContext.classes`."""
    unit: int
    """An index into `FeatureContext.methods`; `NO_UNIT` for a field or the head of a class."""
    number: int
    """Counted from 1."""
    text: bytes
    """Without comments, and with empty literals."""
    depth: int
    """The braces that its unit has open before it."""
    deleted: int
    """The lines of code that were cut out beside it; 0 for a line that was written."""
    is_new: bool
    """Its unit, or outside units its class, is new."""
    in_new_class: bool


class _Span(NamedTuple):
    """A class or a unit of a changed file. Lines count from 0, as in hunks."""

    lines: range
    owner: int
    unit: int
    class_edit: ClassEdit | None
    unit_edit: UnitEdit | None

    @property
    def is_moved(self) -> bool:
        return bool(self.unit_edit and self.unit_edit.moved_from)


def changed_lines(context: FeatureContext, changes: Sequence[Change]) -> list[ChangedLine]:
    """Return the changed lines by path and number.

    `changes` lead to the snapshot of `context`. Only the files that they edit are read.
    """
    snapshot = context.snapshot
    edited = {change.new_path: change for change in changes if change.is_edit}
    owners: dict[str, list[int]] = defaultdict(list)
    for at in context.classes.in_files(edited):
        owners[context.classes.paths[at]].append(at)
    files = [SourceFile(path, edited[path].new_blob) for path in owners]
    found = []
    for file, content in zip(files, snapshot.reader.read(files), strict=True):
        if isinstance(content, bytes):
            change = edited[file.path]
            spans = list(_spans(context, owners[file.path], change))
            found += _lines_of_file(change, SourceLines(content), spans)
    return found


def _spans(context: FeatureContext, owners: list[int], change: Change) -> Iterator[_Span]:
    class_edits = {edit.new.name: edit for edit in change.classes if edit.new}
    for owner in owners:
        row = context.classes[owner]
        edit = class_edits.get(name_in_package(row))
        unit_edits = {unit.new: unit for unit in edit.units} if edit else {}
        yield _Span(range(row.start_line - 1, row.end_line), owner, NO_UNIT, edit, None)
        for unit, method in zip(context.methods_of(owner), row.methods, strict=True):
            lines = range(method.start_line - 1, method.end_line)
            yield _Span(lines, owner, unit, edit, unit_edits.get(method.name))


def _lines_of_file(change: Change, source: SourceLines, spans: list[_Span]) -> list[ChangedLine]:
    # The innermost span wins a line; of several on one line, one that is edited.
    spans.sort(key=lambda span: (-len(span.lines), bool(span.unit_edit), bool(span.class_edit)))
    found: dict[int, ChangedLine] = {}
    # Of a unit that came from another class, only what was edited on the way has been written.
    hunks = [(hunk, False) for hunk in change.hunks]
    hunks += [(hunk, True) for span in spans if span.unit_edit for hunk in span.unit_edit.hunks]
    innermost: dict[int, _Span] = {}
    for span in spans:
        innermost |= dict.fromkeys(span.lines, span)
    near = (range(hunk.new_start - 1, hunk.new_start + hunk.new_count + 1) for hunk, _ in hunks)
    span_of = {
        line: innermost[line]
        for line in chain.from_iterable(near)
        if line in innermost and source.has_code(line)
    }
    for hunk, is_moved in hunks:
        for line in _lines_of_hunk(hunk, span_of):
            if span_of[line].is_moved == is_moved and (hunk.added or line not in found):
                found[line] = _changed_line(line, hunk, span_of[line], source)
    return [found[line] for line in sorted(found)]


def _lines_of_hunk(hunk: Hunk, span_of: dict[int, _Span]) -> list[int]:
    """Return the lines that a hunk writes; or, if it deletes part of a unit, a line beside it."""
    start = hunk.new_start
    if hunk.added:
        return [line for line in range(start, start + hunk.new_count) if line in span_of]
    if hunk.deleted and start:
        for line in (start - 1, start):
            if (span := span_of.get(line)) and span.unit_edit and span.unit_edit.deleted:
                return [line]
    return []


def _changed_line(line: int, hunk: Hunk, span: _Span, source: SourceLines) -> ChangedLine:
    edit = span.unit_edit or span.class_edit
    return ChangedLine(
        owner=span.owner,
        unit=span.unit,
        number=line + 1,
        text=source.bare[line],
        depth=max(source.depths[line] - source.depths[span.lines.start], 0),
        deleted=0 if hunk.added else hunk.deleted,
        is_new=bool(edit and not edit.old),
        in_new_class=bool(span.class_edit and not span.class_edit.old),
    )
