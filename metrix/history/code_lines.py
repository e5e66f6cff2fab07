"""Reduce Java text to what makes an edit an edit."""

import re

from metrix.java.lexical import COMMENT_OR_LITERAL

_WHITE_SPACE = b" \t\r\f"
_KEEP_SPACES = bytes.maketrans(b" \t", b"\x01\x02")
_HEADER_LINE = re.compile(rb"\n[ \t]*+(?:import|package) [\w .*]++;")


def code_lines(text: bytes) -> list[bytes]:
    """Return each line without comments, imports and white space. Literals keep their spaces."""
    pieces = COMMENT_OR_LITERAL.split(b"\n%b\n" % text)
    pieces[1::2] = map(_reduced, pieces[1::2])
    code = _HEADER_LINE.sub(b"\n", b"".join(pieces))
    return code.translate(None, _WHITE_SPACE).split(b"\n")[1:-1]


def _reduced(piece: bytes) -> bytes:
    if piece.startswith(b"/"):
        return b"\n" * piece.count(b"\n")
    if b"\n" in piece:  # a text block, whose indentation is not part of it
        piece = b"\n".join(map(bytes.strip, piece.split(b"\n")))
    return piece.translate(_KEEP_SPACES)
