"""What a line of code holds, counted from its text alone."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from metrix.features.columns import Column
from metrix.java.lexical import COMMENT_OR_LITERAL, NAME
from metrix.java.nesting import brace_depths
from metrix.java.outline.file import source_text
from metrix.java.tokens import code_lines

_NAME = re.compile(NAME)
_TERNARY = rb"\?(?!\s*+(?:[>,]|(?:extends|super)\b))"

_PATTERNS = {
    "tokens": rb'%b|""|\S' % NAME,
    "calls": rb"\b(?!(?:if|for|while|switch|catch|synchronized|try|return)\b)\w++\s*+\(",
    "conditions": rb"\b(?:if|for|while|switch|catch)\b|&&|\|\||!(?!=)|%b" % _TERNARY,
    "logs": rb"(?i)\b_?log(?:ger)?\s*+\.\s*+\w++\s*+\(",
    "throws": rb"\bthrow\b",
    "declares": rb"\b(?:public|protected|private)\b",
    "is_annotation": rb"^\s*+@",
    "is_punctuation": rb"^[\s{}();,]*+$",
    "is_unfinished": rb"^\s*+(?![@}]).*[^\s;{}]\s*+$",
}
"""What is counted in a line. `is_unfinished` means that its statement goes on in the next."""


class SourceLines:
    """A file's lines, counted from 0."""

    def __init__(self, content: bytes) -> None:
        text = source_text(content)
        self._code = code_lines(text)
        self.bare = COMMENT_OR_LITERAL.sub(_emptied, text).split(b"\n")
        """Without comments, and with empty literals."""
        self.depths = brace_depths(self.bare)

    def has_code(self, line: int) -> bool:
        """Say whether a line holds more than comments and white space."""
        return line < min(len(self._code), len(self.bare)) and bool(self._code[line])


def syntax_counts(lines: Sequence[bytes]) -> dict[str, Column]:
    """Return how often each construct occurs in each of some `SourceLines.bare` lines."""
    distinct = {line: at for at, line in enumerate(dict.fromkeys(lines))}
    rows = np.array([distinct[line] for line in lines], np.intp)
    return {
        name: np.array([*map(len, map(re.compile(pattern).findall, distinct))], float)[rows]
        for name, pattern in _PATTERNS.items()
    }


def repetitions(lines: Sequence[bytes], classes: Sequence[int]) -> dict[str, Column]:
    """Return how routine each of some `SourceLines.bare` lines is among them.

    `copies` are the others with the same tokens. `lookalikes` are the others of its class that
    differ at most in names and numbers. Mere brackets have neither.
    """
    squeezed = [b"".join(line.split()) for line in lines]
    shapes = [(owner, _NAME.sub(b"a", line)) for owner, line in zip(classes, squeezed, strict=True)]
    says_something = np.array([bool(line.strip(b"{}();,")) for line in squeezed])
    return {
        "copies": _others(squeezed) * says_something,
        "lookalikes": _others(shapes) * says_something,
    }


def _others(keys: Sequence[Hashable]) -> Column:
    counts = Counter(keys)
    return np.array([counts[key] - 1 for key in keys], float)


def _emptied(found: re.Match[bytes]) -> bytes:
    return (b" " if found[0].startswith(b"/") else b'""') + b"\n" * found[0].count(b"\n")
