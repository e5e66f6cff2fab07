"""Size the edit of a test file that is not measured.

Tests are half of a history's text, and all that is asked of them is roughly how many lines came
and went. So their lines are compared as two sets, without an outline.
"""

import re

from metrix.history.commits import Change, Hunk

_EMPTY_LINE = re.compile(b"\n\n")  # found sooner by a pattern than by `bytes.split`
_CODE_LINE = re.compile(rb"\n(?!\*|/[/*]|(?:import|package)[\w.*]+;)[^\n]")


def paragraphs(content: bytes) -> frozenset[bytes]:
    """Return the stretches between a file's empty lines, most of which an edit leaves alone."""
    return frozenset(_EMPTY_LINE.split(content))


def size_change(change: Change, old: frozenset[bytes], new: frozenset[bytes]) -> None:
    """Give a change one hunk, which has the counts of lines but no place."""
    before, after = _lines(old - new), _lines(new - old)
    deleted, added = _count_code(before - after), _count_code(after - before)
    if deleted or added:
        change.hunks.append(Hunk(0, 0, 0, 0, deleted, added))


def _lines(texts: frozenset[bytes]) -> set[bytes]:
    return set(b"\n".join(texts).translate(None, b" \t\r").split(b"\n"))


def _count_code(lines: set[bytes]) -> int:
    return len(_CODE_LINE.findall(b"\n" + b"\n".join(lines)))
