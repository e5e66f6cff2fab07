"""Tell, from the files' text, whether a line is new or was only moved, rewrapped or merged."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

from metrix.history.code_lines import code_lines
from metrix.history.commits import Change, Hunk
from metrix.history.diffing import line_hunks
from metrix.repo.git import Git

_PUNCTUATION = b"{}();,"
_FILLERS = frozenset({b"", b"else", b"try", b"finally", b"@Override"})

Lines = Callable[[str], list[bytes]]
"""Gives a blob's lines, without comments, imports or white space."""


class Place(NamedTuple):
    """A line of a blob, counted from 0."""

    blob: str
    line: int


class Question(NamedTuple):
    """Where were these lines of this blob before?"""

    blob: str
    lines: list[int]
    change: Change | None = None
    """The edit that made the blob."""
    beside: Sequence[Change] = ()
    """Other changes of that commit, from which code may have moved."""
    merged: Sequence[str] = ()
    """Where a merge made the blob: the versions before it, latest first."""
    ignored: bool = False
    """The edit is declared to have written nothing."""


def line_before(hunks: Iterable[Hunk], line: int) -> int | None:
    """Return where a line was before `hunks`, or None if they put it there."""
    shift = 0
    for old_start, old_count, new_start, new_count, _, _ in hunks:
        if line < new_start:
            break
        if line < new_start + new_count:
            return None
        shift = old_start + old_count - new_start - new_count
    return line + shift


def faulty_lines(git: Git, changes: Sequence[Change]) -> list[list[int]]:
    """Return, for each change, the old lines whose code it changes or deletes."""
    read = _reader(git, (blob for each in changes for blob in (each.old_blob, each.new_blob)))
    return [_faulty(change, read(change.old_blob), read(change.new_blob)) for change in changes]


def answer_all(git: Git, questions: Sequence[Question]) -> list[dict[int, Place]]:
    """Return, for each question, the earlier place of those lines that are not new."""
    read = _reader(git, (blob for question in questions for blob in _blobs(question)))
    return [
        _before_edit(each, each.change, read) if each.change else _before_merge(each, read)
        for each in questions
    ]


def _blobs(question: Question) -> list[str]:
    changes = [question.change, *question.beside] if question.change else []
    earlier = [*question.merged, *(change.old_blob for change in changes if change.old_blob)]
    return [question.blob, *earlier] if earlier else []


def _reader(git: Git, blobs: Iterable[str]) -> Lines:
    names = sorted(set(filter(None, blobs)))
    contents = dict(zip(names, git.blobs(names), strict=True))
    return cache(lambda blob: code_lines(contents.get(blob) or b""))


def _faulty(change: Change, old: list[bytes], new: list[bytes]) -> list[int]:
    faulty = []
    for hunk in change.hunks:
        replacement = new[hunk.new_start : hunk.new_start + hunk.new_count]
        lines = old[hunk.old_start : hunk.old_start + hunk.old_count]
        if b"".join(lines) != b"".join(replacement):
            kept = set(replacement)
            faulty += [
                at
                for at, line in enumerate(lines, hunk.old_start)
                if line not in kept and line.strip(_PUNCTUATION) not in _FILLERS
            ]
    return faulty


def _before_merge(question: Question, read: Lines) -> dict[int, Place]:
    origins: dict[int, Place] = {}
    merged = b"\n".join(read(question.blob))
    for blob in question.merged:
        if len(origins) == len(question.lines):
            break
        hunks = line_hunks(b"\n".join(read(blob)), merged)
        for line in question.lines:
            if (before := line_before(hunks, line)) is not None:
                origins.setdefault(line, Place(blob, before))
    return origins


def _before_edit(question: Question, change: Change, read: Lines) -> dict[int, Place]:
    old, new = read(change.old_blob), read(question.blob)
    origins = {}
    for hunk in change.hunks:
        end = min(hunk.new_start + hunk.new_count, len(new))
        for line in question.lines:
            if hunk.new_start <= line < end:
                before = _in_hunk(hunk, old, new, line, question.ignored)
                if before is not None:
                    origins[line] = Place(change.old_blob, before)
    for source in (change, *question.beside):
        if left := [line for line in question.lines if line not in origins and line < len(new)]:
            origins |= _moved(source, read(source.old_blob), new, left)
    return origins


def _in_hunk(
    hunk: Hunk, old: list[bytes], new: list[bytes], line: int, ignored: bool
) -> int | None:
    """Return the hunk's old line with the same code, or in an ignored hunk the most alike."""
    offset = line - hunk.new_start
    candidates = [at for at in _old_range(hunk, old) if old[at]]
    candidates.sort(key=lambda at: abs(at - hunk.old_start - offset))
    same = next((at for at in candidates if old[at] == new[line]), None)
    if same is not None or not candidates:
        return same
    replaced = old[hunk.old_start : hunk.old_start + hunk.old_count]
    if b"".join(replaced) == b"".join(new[hunk.new_start : hunk.new_start + hunk.new_count]):
        column = sum(map(len, new[hunk.new_start : line])) + len(new[line]) // 2
        for at, text in enumerate(replaced, hunk.old_start):
            column -= len(text)
            if column < 0:
                return at
    if ignored or not (hunk.added or hunk.deleted):
        return max(candidates, key=lambda at: Indel.normalized_similarity(old[at], new[line]))
    return None


def _moved(
    source: Change, old: list[bytes], new: list[bytes], lines: list[int]
) -> dict[int, Place]:
    """Find lines among those that `source` deleted. A line moves with a neighbour."""
    deleted: dict[bytes, list[int]] = {}
    for hunk in source.hunks:
        for at in _old_range(hunk, old):
            deleted.setdefault(old[at], []).append(at)
    origins: dict[int, Place] = {}
    for line in lines:
        for at in deleted.get(new[line], [])[:20]:
            if any(_neighbour(old, at, step) == _neighbour(new, line, step) for step in (-1, 1)):
                origins.setdefault(line, Place(source.old_blob, at))
    return origins


def _old_range(hunk: Hunk, old: list[bytes]) -> range:
    return range(hunk.old_start, min(hunk.old_start + hunk.old_count, len(old)))


def _neighbour(lines: list[bytes], at: int, step: int) -> bytes:
    """Return the nearest line on one side that says something."""
    at += step
    while 0 <= at < len(lines) and lines[at].strip(_PUNCTUATION) in _FILLERS:
        at += step
    return lines[at] if 0 <= at < len(lines) else b""
