"""What makes an edit an edit: Java's tokens, without comments and layout."""

import re

from metrix.java.escapes import without_unicode_escapes
from metrix.java.lexical import COMMENT_OR_LITERAL, NAME

_WHITE_SPACE = b" \t\f"
# Inside a literal, white space is content. It is kept as control characters, which no code has.
_KEEP_SPACES = bytes.maketrans(_WHITE_SPACE, b"\x01\x02\x03")
TEXT_BLOCK_LINE_END = b"\x04"
_TOKEN = re.compile(rb"%b|\+\+|--|\S" % NAME)


def code_lines(text: bytes, *, spaced: bool = False) -> list[bytes]:
    """Return the tokens of each line, written together. `text` must begin outside any comment.

    That is quick, but makes `a + ++b` look like `a++ + b`. With `spaced`, tokens stay apart.
    """
    if b"\\u" in text:
        text = without_unicode_escapes(text)
    pieces = COMMENT_OR_LITERAL.split(text)
    if len(pieces) > 1:
        pieces[1::2] = map(_reduced, pieces[1::2])
        text = b"".join(pieces)
    if spaced:
        return [b" ".join(_TOKEN.findall(line)) for line in text.split(b"\n")]
    return text.translate(None, _WHITE_SPACE).split(b"\n")


def _reduced(piece: bytes) -> bytes:
    """Return what counts of a comment or a literal, on as many lines as it has."""
    if piece[0] == 47:  # "/"
        return b"\n" * piece.count(b"\n") or b" "
    if b"\n" in piece:
        piece = _text_block(piece)
    return piece.translate(_KEEP_SPACES)


def _text_block(piece: bytes) -> bytes:
    """Take out the white space that the compiler does: shared indentation, and at line ends."""
    opening, *lines = (line.rstrip() for line in piece.split(b"\n"))
    indent = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
    return (TEXT_BLOCK_LINE_END + b"\n").join([opening, *(line[indent:] for line in lines)])
