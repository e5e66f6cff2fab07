"""Compare two versions of one class. The order of its methods does not matter."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from metrix.history.commits import DOCUMENTATION, Hunk, UnitEdit
from metrix.history.diff.lines import Shift, compare_parts, matching_blocks, whole_hunks
from metrix.history.diff.matching import match_units
from metrix.java.outline.classes import ClassOutline, Part, Parts

_LINE, _TEXT = attrgetter("line"), attrgetter("text")


class ClassDiff(Struct, gc=False):
    """All that differs. A member type is a class of its own."""

    hunks: list[Hunk] = []
    shifts: list[Shift] = []
    units: list[UnitEdit] = []
    """Those that both versions have."""
    gone: list[Part] = []
    come: list[Part] = []
    """The units that only the old version has, and only the new one."""

    @property
    def changed_lines(self) -> int:
        """Lines added + deleted + 2 × modified."""
        return sum(hunk.added + hunk.deleted for hunk in self.hunks)


def compare_class(old: ClassOutline | None, new: ClassOutline | None) -> ClassDiff:
    """Return what differs. A class that comes or goes does so with all its lines."""
    if old is None or new is None:
        only = old or new
        assert only
        parts = only.parts()
        hunks = whole_hunks(sorted(parts.units + parts.rest, key=_LINE), added=old is None)
        return ClassDiff(hunks, gone=parts.units if old else [], come=parts.units if new else [])
    diff = ClassDiff()
    if old.whole.member.text == new.whole.member.text:
        _keep(diff, old.whole, new.whole)
        return diff
    before, after = _differing_parts(diff, old, new)
    # Namesakes are numbered, and fields run in order, so those are compared with all their kind.
    if _may_renumber(old, before) or _may_renumber(new, after):
        before, after = old.parts(), new.parts()
    elif before.bodies or after.bodies or (before.rest and after.rest):
        before = replace(old.parts(), methods=before.methods)
        after = replace(new.parts(), methods=after.methods)
    _compare_units(diff, before.units, after.units)
    _compare_rest(diff, before.rest, after.rest)
    if before.bodies and not diff.changed_lines:  # initialisers run in order too
        hunks, _ = compare_parts(before.in_order, after.in_order)
        diff.hunks += [hunk for hunk in hunks if hunk.added or hunk.deleted]
    return diff


def unit_edit(old: Part, new: Part, hunks: Sequence[Hunk]) -> UnitEdit:
    """Return the edit of a unit between whose versions these hunks lie."""
    deleted, added = sum([hunk.deleted for hunk in hunks]), sum([hunk.added for hunk in hunks])
    return UnitEdit(old.name, new.name, deleted, added, documents_only(hunks))


def documents_only(hunks: Sequence[Hunk]) -> bool:
    """Say whether these hunks edit annotations that document, and nothing else."""
    return {hunk.nature for hunk in hunks if hunk.added or hunk.deleted} == {DOCUMENTATION}


def _differing_parts(diff: ClassDiff, old: ClassOutline, new: ClassOutline) -> tuple[Parts, Parts]:
    """Return the members that are not in runs of the same text, and note where those runs went."""
    only_old: list[int] = []
    only_new: list[int] = []
    old_at = new_at = 0
    for old_start, new_start, size in matching_blocks(
        *([*map(_TEXT, c.members)] for c in (old, new))
    ):
        only_old += range(old_at, old_start)
        only_new += range(new_at, new_start)
        old_at, new_at = old_start + size, new_start + size
        if size:
            line = new.line_of(new_start)
            diff.shifts.append((line + new.members[new_start].lead, old.line_of(old_start) - line))
    return old.parts(only_old), new.parts(only_new)


def _may_renumber(code: ClassOutline, differing: Parts) -> bool:
    may_be_generic = code.is_generic or any(
        each.member.type_parameters for each in differing.methods
    )
    return may_be_generic and code.has_methods_of_one_name


def _compare_units(diff: ClassDiff, old: list[Part], new: list[Part]) -> None:
    untouched = {(unit.given_name, unit.member.text): unit for unit in old}
    changed = []
    for unit in new:
        if before := untouched.pop((unit.given_name, unit.member.text), None):
            _keep(diff, before, unit)
        else:
            changed.append(unit)
    if not (untouched or changed):
        return
    pairing = match_units(list(untouched.values()), changed)
    for before, after in pairing.pairs:
        edit = unit_edit(before, after, _add(diff, [before], [after]))
        if edit.added or edit.deleted or edit.old != edit.new:
            diff.units.append(edit)
    diff.gone, diff.come = list(pairing.old.values()), list(pairing.new.values())
    gone, come = sorted(diff.gone, key=_LINE), sorted(diff.come, key=_LINE)
    if gone and come:  # compared as one text, in which a rewritten unit still meets its old lines
        _add(diff, gone, come)
    elif gone or come:
        diff.hunks += whole_hunks(gone or come, added=not gone)


def _compare_rest(diff: ClassDiff, old: list[Part], new: list[Part]) -> None:
    """Compare the lines of all but the parts that are the same at the start and at the end."""
    first, last, most = 0, 0, min(len(old), len(new))
    while first < most and old[first].member.text == new[first].member.text:
        _keep(diff, old[first], new[first])
        first += 1
    while first + last < most and old[~last].member.text == new[~last].member.text:
        _keep(diff, old[~last], new[~last])
        last += 1
    old, new = old[first : len(old) - last], new[first : len(new) - last]
    if old and new:
        _add(diff, old, new)
    elif old or new:
        diff.hunks += whole_hunks(old or new, added=not old)


def _add(diff: ClassDiff, old: list[Part], new: list[Part]) -> list[Hunk]:
    hunks, shifts = compare_parts(old, new)
    diff.hunks += hunks
    diff.shifts += shifts
    return hunks


def _keep(diff: ClassDiff, old: Part, new: Part) -> None:
    """Note where a part with the same text was before."""
    diff.shifts.append((new.line + new.member.lead, old.line - new.line))
