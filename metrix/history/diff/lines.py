"""Compare two versions of a piece of code, line by line."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from operator import sub

from msgspec import Struct
from rapidfuzz.distance import Indel, Levenshtein

from metrix.history.commits import CODE, DOCUMENTATION, STRINGS, Hunk
from metrix.java.documentation import without_documentation, without_strings
from metrix.java.outline.classes import Part
from metrix.java.tokens import TEXT_BLOCK_LINE_END, code_lines

Shift = tuple[int, int]
"""A new line, and what to add to it and to the following ones to get their old lines."""

_LARGEST_TABLE = 1 << 28  # Indel needs a bit for each pair of lines, and Levenshtein does not
_MAY_BE_TEXT = re.compile(b'["@%b]' % TEXT_BLOCK_LINE_END)


class Code(Struct, gc=False):
    """The lines with code of some parts of a file, which need not lie side by side."""

    lines: list[bytes]
    numbers: list[int]
    gaps: list[int]
    """The line of each part that does not begin where the one before it ends."""


def code_of(parts: Sequence[Part], *, spaced: bool = False) -> Code:
    """Return the code of parts that are given in the file's order."""
    if len(parts) == 1 and not spaced:  # the usual case, in which nothing need be joined
        lines, numbers = parts[0].member.code
        start = parts[0].line
        return Code(lines, [start + number for number in numbers], [])
    code, end = Code([], [], []), -1
    for part in parts:
        lines, numbers = part.member.code
        if spaced:
            lines = list(filter(None, code_lines(part.member.text, spaced=True)))
        start = part.line
        if start != end and code.lines:
            code.gaps.append(start)
        end = start + part.member.newlines
        shared = bool(numbers) and code.numbers[-1:] == [start + numbers[0]]
        if shared:
            code.lines[-1] += b" " * spaced + lines[0]
        code.lines += lines[shared:]
        code.numbers += [start + number for number in numbers[shared:]]
    return code


def compare_parts(old: Sequence[Part], new: Sequence[Part]) -> tuple[list[Hunk], list[Shift]]:
    """Return the hunks between two versions, and how far the other lines have moved.

    A hunk counts added or deleted lines exactly when the versions' tokens differ.
    """
    before, after = code_of(old), code_of(new)
    if b"".join(before.lines) != b"".join(after.lines):
        return _compare(before, after, differ=True)
    if _same_token_ends(old, new):
        return _compare(before, after, differ=False)
    return _compare(code_of(old, spaced=True), code_of(new, spaced=True), differ=True)


def whole_hunks(parts: Sequence[Part], *, added: bool) -> list[Hunk]:
    """Return the hunks that add, or else delete, these parts."""
    code = code_of(parts)
    runs = _runs(code, 0, len(code.numbers))
    return [_hunk([], run, 0, 0, True) if added else _hunk(run, [], 0, 0, True) for run in runs]


def matching_blocks(old: Sequence[bytes], new: Sequence[bytes]) -> list[tuple[int, int, int]]:
    """Return the start in each and the length of the runs that they share, and last their ends."""
    distance = Indel if len(old) * len(new) < _LARGEST_TABLE else Levenshtein
    return [(run.a, run.b, run.size) for run in distance.editops(old, new).as_matching_blocks()]


def _same_token_ends(old: Sequence[Part], new: Sequence[Part]) -> bool:
    """Say whether code with the same characters also has them cut into the same tokens."""
    texts = [b"".join([p.member.text[p.member.code_start :] for p in side]) for side in (old, new)]
    if texts[0].split() == texts[1].split():  # quicker, and mostly enough
        return True
    before, after = (b" ".join(code_lines(text, spaced=True)).split() for text in texts)
    return before == after


def _compare(before: Code, after: Code, *, differ: bool) -> tuple[list[Hunk], list[Shift]]:
    """`differ` says whether the tokens do."""
    hunks: list[Hunk] = []
    shifts: list[Shift] = []
    all_deleted = all_added = b""
    old_at = new_at = 0
    for old_start, new_start, size in matching_blocks(before.lines, after.lines):
        if old_start > old_at or new_start > new_at:
            deleted = b"".join(before.lines[old_at:old_start])
            added = b"".join(after.lines[new_at:new_start])
            all_deleted += deleted
            all_added += added
            places = _place(before, old_at), _place(after, new_at)
            runs = _runs(before, old_at, old_start), _runs(after, new_at, new_start)
            for old, new in zip_longest(*runs):
                hunks.append(_hunk(old or [], new or [], *places, differ and deleted != added))
        old_at, new_at = old_start + size, new_start + size
        numbers = after.numbers[new_start:new_at]
        at = 0
        for shift, run in groupby(map(sub, before.numbers[old_start:old_at], numbers)):
            shifts.append((numbers[at], shift))
            at += len(list(run))
    if differ and (nature := _nature(before, after, all_deleted, all_added)) != CODE:
        for hunk in hunks:
            hunk.nature = nature
    return hunks, shifts


def _runs(code: Code, start: int, end: int) -> Iterator[list[int]]:
    """Yield the numbers of some lines, cut where other code lies between them."""
    numbers = code.numbers[start:end]
    if code.gaps:
        for _, run in groupby(numbers, key=lambda number: bisect_right(code.gaps, number)):
            yield list(run)
    elif numbers:
        yield numbers


def _place(code: Code, at: int) -> int:
    """Return the line at which something would stand that is put in before the line `at`."""
    return code.numbers[at - 1] + 1 if at else code.numbers[0] if code.numbers else 0


def _hunk(old: list[int], new: list[int], old_at: int, new_at: int, is_edit: bool) -> Hunk:
    old_span = (old[0], old[-1] + 1 - old[0]) if old else (old_at, 0)
    new_span = (new[0], new[-1] + 1 - new[0]) if new else (new_at, 0)
    return Hunk(*old_span, *new_span, len(old) * is_edit, len(new) * is_edit)


def _nature(before: Code, after: Code, deleted: bytes, added: bytes) -> int:
    if not _MAY_BE_TEXT.search(deleted) and not _MAY_BE_TEXT.search(added):
        return CODE
    old, new = b"".join(before.lines), b"".join(after.lines)
    if without_documentation(old) == without_documentation(new):
        return DOCUMENTATION
    if TEXT_BLOCK_LINE_END not in deleted + added:  # then the changed lines can be read alone
        old, new = deleted, added
    return STRINGS if without_strings(old) == without_strings(new) else CODE
