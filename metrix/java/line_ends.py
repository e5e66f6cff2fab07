"""Give a file the line ends that the compiler sees, written in one way."""

import re

from metrix.java.lexical import COMMENT_OR_LITERAL

_ESCAPED = re.compile(rb"\\u+000[aAdD]")
# A backslash that is itself escaped begins nothing.
_UP_TO_ESCAPED = re.compile(rb"//(?:[^\\]|\\.)*?(?:%b)+" % _ESCAPED.pattern)


def with_plain_line_ends(text: bytes) -> bytes:
    """Return `text` with a line feed after each line, and its lines numbered as in an editor.

    An escaped line end closes a `//` comment, so such a comment is cut out, and what follows it
    on its line is code.
    """
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\\" in text and _ESCAPED.search(text):
        text = COMMENT_OR_LITERAL.sub(_without_closed_comments, text)
    return text.rstrip(b"\x1a")


def _without_closed_comments(piece: re.Match[bytes]) -> bytes:
    rest = piece[0]
    while closed := _UP_TO_ESCAPED.match(rest):
        rest = rest[closed.end() :].lstrip()
    return rest if rest == piece[0] else b" " + rest
