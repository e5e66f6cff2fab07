"""Take method bodies out of a file before it is parsed, which makes parsing several times as quick.

Labels need the parser only to tell where each member begins and ends.
"""

import re
from typing import NamedTuple

from metrix.java.lexical import COMMENT_OR_LITERAL

_DEEPEST_BLOCK = 10
_SKIPPED = COMMENT_OR_LITERAL.pattern.removeprefix(b"(").removesuffix(b")")
_MARK = b"$hollow"
_STAND_IN = re.compile(rb"\{int \$hollow(\d+);\}")  # valid as a block and as a class's body
# A record's body looks like a method's, and a lone carriage return ends a comment.
_UNSUITED = re.compile(rb"record\s++\w++\s*+[(<]|\r(?!\n)|\$hollow|\0")


def _block(depth: int) -> bytes:
    inner = b"|" + _block(depth - 1) if depth else b""
    return rb"\{(?>(?:[^{}\"'/]++|%b|/%b)*)\}" % (_SKIPPED, inner)


_BODY = re.compile(
    rb"%b|\)\s*+(?:throws\s[\w\s.,]++)?(%b)" % (_SKIPPED, _block(_DEEPEST_BLOCK)), re.DOTALL
)


class Hollow(NamedTuple):
    """A file with a stand-in for each body that was taken out."""

    content: bytes
    bodies: list[bytes]

    def filled(self, code: bytes) -> bytes:
        """Return a part of the file with its bodies put back."""
        if not self.bodies:
            return code
        return _STAND_IN.sub(lambda found: self.bodies[int(found[1])], code)


def hollowed(content: bytes) -> Hollow:
    """Return the file without its bodies, or whole where it needs decoding or might mislead."""
    if not content.isascii() or _UNSUITED.search(content):
        return Hollow(content, [])
    bodies: list[bytes] = []
    pieces, start = [], 0
    for found in _BODY.finditer(content):
        if found[1]:
            pieces += [content[start : found.start(1)], b"{int %b%d;}" % (_MARK, len(bodies))]
            bodies.append(found[1])
            start = found.end()
    return Hollow(b"".join([*pieces, content[start:]]), bodies)
