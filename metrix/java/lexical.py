"""Patterns for Java's tokens, over UTF-8 bytes.

Only single characters are repeated possessively: before Python 3.11.5, `(?:…)*+` is faulty.
"""

import re
from zlib import crc32

NAME = rb"[\w$\x80-\xff]++"
# An unclosed text block or comment matches to the end of the file, so that no scan is repeated.
_TEXT_BLOCK = rb'"""(?:[^"\\]++|\\.|"(?!""))*(?:""")?'
_STRING = rb'"(?:[^"\\\n]++|\\[^\n])*"?'
_CHARACTER = rb"'(?:[^'\\\n]++|\\[^\n])*'?"
COMMENT = rb"//[^\n]*+|/\*[^*]*+(?:\*++[^*/][^*]*+)*\*++/"
_UNCLOSED_COMMENT = rb"/\*.*"
_QUOTED = b"|".join([_TEXT_BLOCK, _STRING, _CHARACTER])

LITERAL = re.compile(b"(%b)" % _QUOTED, re.DOTALL)
STRING = re.compile(b'("(?:%b|%b))' % (_TEXT_BLOCK[1:], _STRING[1:]), re.DOTALL)
"""`LITERAL` without characters. It starts with one fixed byte, so it is found much sooner."""
COMMENT_OR_LITERAL = re.compile(b"(%b|%b|%b)" % (COMMENT, _UNCLOSED_COMMENT, _QUOTED), re.DOTALL)


def checksum(name: str) -> int:
    """Return the 32 bits that stand for a name in packed arrays."""
    return crc32(name.encode())
