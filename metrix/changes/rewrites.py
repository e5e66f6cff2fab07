"""Find the fixes whose lines a change rewrites, or which it undoes."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from metrix.changes.evidence import Evidence, Place, change_to
from metrix.history.commits import DOCUMENTATION, Change, Hunk
from metrix.history.diff.lines import matching_blocks
from metrix.history.szz.origins import says_something
from metrix.java.lexical import LITERAL

_MOST_FIXES = 4  # of one unit; each costs a comparison of two files


class Rewrite(NamedTuple):
    """A fix that a change goes over."""

    fix: int
    """Its index in the timeline."""
    line: int
    """Where the change does so, counted from 1."""
    lines: int
    """How many of the fix's lines it alters or deletes."""
    is_undone: bool
    """It puts back what the fix replaced, or deletes the fix's lines and writes none instead."""


def rewritten_fixes(evidence: Evidence, places: Sequence[Place]) -> list[list[Rewrite]]:
    """Return, for each place, the fixes from before the change that it goes over, newest first."""
    suspects = [(place, fix) for place in places for fix in _earlier_fixes(evidence, place)]
    commits = evidence.commits([fix for _, fix in suspects])
    edits = [
        (place, fix, edit)
        for (place, fix), commit in zip(suspects, commits, strict=True)
        if (edit := change_to(place.unit.path, commit))
    ]
    # One read of all versions is quicker than one for each fix.
    evidence.code(
        [b for place, _, edit in edits for c in (edit, place.change) for b in _versions(c)]
    )
    found = [(place, _rewrite(evidence, place, fix, edit)) for place, fix, edit in edits]
    return [[each for its, each in found if each and its is place] for place in places]


def _earlier_fixes(evidence: Evidence, place: Place) -> list[int]:
    if not (place.change.old_blob and _hunks_in(place)):
        return []
    fixes = evidence.method_fixes(place, days=inf)
    return [fix for fix in fixes if fix not in evidence.own_commits][:_MOST_FIXES]


def _versions(change: Change) -> list[str]:
    return [change.old_blob or change.new_blob, change.new_blob]


def _rewrite(evidence: Evidence, place: Place, fix: int, edit: Change) -> Rewrite | None:
    faulty, fixed, before, after = evidence.code([*_versions(edit), *_versions(place.change)])
    of_the_fix = _surviving_lines(edit, faulty, fixed, before)
    written = {line for hunk in place.change.hunks for line in _new_lines(hunk, after)}
    lost = [
        (hunk, of_the_fix[at], before[at])
        for hunk in _hunks_in(place)
        for at in range(hunk.old_start, hunk.old_start + hunk.old_count)
        if at in of_the_fix and before[at] not in written  # or else it was only moved
    ]
    if not lost:
        return None
    is_undone = all(_undoes(hunk, after, its, faulty) for hunk, its, _ in lost)
    if is_undone and _moved_away(evidence, place, {text for _, _, text in lost}):
        return None
    if not is_undone:  # a new parameter list says nothing of the fix
        lost = [each for each in lost if not _is_head(each[2], place)]
    if not lost:
        return None
    first = lost[0][0]
    return Rewrite(fix, first.new_start + bool(first.added), len(lost), is_undone)


def _is_head(line: bytes, place: Place) -> bool:
    before, name, _ = line.partition(f"{place.unit.method.partition('(')[0]}(".encode())
    return bool(name) and b"(" not in before and line.endswith(b"{")


def _surviving_lines(
    edit: Change, faulty: list[bytes], fixed: list[bytes], before: list[bytes]
) -> dict[int, Hunk]:
    """Return the lines of `before` that the fix wrote, each with the hunk that did."""
    wrote = {}
    for hunk in edit.hunks:
        if hunk.added and hunk.nature != DOCUMENTATION:
            kept = set(_old_lines(hunk, faulty))
            for at, line in enumerate(_new_lines(hunk, fixed), hunk.new_start):
                if says_something(line) and line not in kept:
                    wrote[at] = hunk
    return {
        start + at - fixed_start: hunk
        for fixed_start, start, size in matching_blocks(fixed, before)
        for at, hunk in wrote.items()
        if 0 <= at - fixed_start < size
    }


def _moved_away(evidence: Evidence, place: Place, lines: set[bytes]) -> bool:
    """Say whether the change writes all these lines in other files. Literals are not compared."""
    classes = evidence.scores.context.classes
    elsewhere = (
        each for each in evidence.diff.lines if classes[each.owner].path != place.unit.path
    )
    written = {b"".join(each.text.split()) for each in elsewhere if not each.deleted}
    return all(LITERAL.sub(b'""', line) in written for line in lines)


def _hunks_in(place: Place) -> list[Hunk]:
    lines = range(place.unit.start_line - 1, place.unit.end_line)
    return [hunk for hunk in place.change.hunks if hunk.deleted and hunk.new_start in lines]


def _undoes(hunk: Hunk, after: list[bytes], of_fix: Hunk, faulty: list[bytes]) -> bool:
    """Say whether a hunk leaves the code as the fix's hunk found it."""
    now, then = _new_lines(hunk, after), _old_lines(of_fix, faulty)
    is_whole = hunk.deleted >= of_fix.added
    return is_whole and list(filter(says_something, now)) == list(filter(says_something, then))


def _old_lines(hunk: Hunk, old: list[bytes]) -> list[bytes]:
    return old[hunk.old_start : hunk.old_start + hunk.old_count]


def _new_lines(hunk: Hunk, new: list[bytes]) -> list[bytes]:
    return new[hunk.new_start : hunk.new_start + hunk.new_count]
