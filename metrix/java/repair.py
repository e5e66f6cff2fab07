"""Disguise valid Java that tree-sitter-java rejects. Runs only on a file with errors.

Every disguise keeps each byte's offset, so names are still read from the real code.
"""

import re
from collections.abc import Iterator

from metrix.java.lexical import LITERAL, NAME

_ESCAPES = re.compile(rb"\\\\|(?:\\u+[0-9a-fA-F]{4})+")
_KEPT_ESCAPED = {ord(character): f"\\u{ord(character):04x}" for character in "\0\n\r"}
_VISIBLE = re.compile(rb"[^\n]")
_ANNOTATION = rb"@\s*%b(?>(?:\.%b)*)(?:\s*\([^()]*\))?\s*" % (NAME, NAME)
_VARARGS_ANNOTATIONS = re.compile(rb"(?:%b){1,8}(?=\.\.\.)" % _ANNOTATION)
_OLD_NAMES = re.compile(
    rb"\benum\b(?!\s+%b\s*(?:\{|implements\b))|(?:(?<=\.)|(?<=void ))assert\b" % NAME
)
_CONSTRUCTOR_TYPE_ARGUMENTS = re.compile(rb"(?<=[{};.])\s*+<[^{};()]*>(?=\s*(?:super|this)\s*\()")
_CONSTRUCTOR_CALL = re.compile(rb"\b(?:super|this)(?=\s*\()")
_PATTERN_START = re.compile(rb"\b(case|instanceof)\s+")
_PATTERN_TOKEN = re.compile(rb"%b|->|\S" % NAME)
_RECORD_NAME = re.compile(
    rb"(?<![\w$.])%b(?>(?:\s*\.\s*%b)+)(?=\s*(?:<[^()]*>\s*)?\()" % (NAME, NAME)
)
_PATTERN_MODIFIER = re.compile(rb"\bfinal\b|%b" % _ANNOTATION)
_UNNAMED_PATTERN = re.compile(rb"(?:\s_|\))\s*$")


def without_unicode_escapes(text: bytes) -> bytes:
    """Return `text` with each escape such as \\u0061 replaced by its character."""
    return _ESCAPES.sub(_unescaped, text)


def for_the_grammar(code: bytes) -> bytes:
    """Return code of the same length that the grammar accepts, if `code` is valid."""
    masked = bytearray(LITERAL.sub(lambda found: b"0" * len(found[0]), code))
    result = bytearray(code)
    for start, disguise in list(_disguises(bytes(masked))):
        for at, byte in enumerate(disguise, start):
            if byte != masked[at]:
                result[at] = byte
    return bytes(result)


def _unescaped(found: re.Match[bytes]) -> bytes:
    if found[0] == b"\\\\":
        return found[0]
    units = bytes.fromhex(found[0].translate(None, b"\\u").decode())
    return units.decode("utf-16-be", errors="replace").translate(_KEPT_ESCAPED).encode()


def _disguises(code: bytes) -> Iterator[tuple[int, bytes]]:
    for unreadable in (_VARARGS_ANNOTATIONS, _CONSTRUCTOR_TYPE_ARGUMENTS):
        for found in unreadable.finditer(code):
            yield found.start(), _blank(found[0])
    for keyword in (_OLD_NAMES, _CONSTRUCTOR_CALL):
        for found in keyword.finditer(code):
            yield found.start(), b"$"
    end = 0
    for found in _PATTERN_START.finditer(code):
        if found.start() >= end:
            spans = _patterns(code, found.end(), is_case=found[1] == b"case")
            for start, end in spans:
                yield start, _plain_pattern(code[start:end], one_of_many=len(spans) > 1)


def _patterns(code: bytes, start: int, is_case: bool) -> list[tuple[int, int]]:
    """Return the span of each pattern or constant in the list that begins at `start`."""
    spans, depth = [], 0
    for token in _PATTERN_TOKEN.finditer(code, start):
        word = token[0]
        depth += (word in (b"(", b"<")) - (word in (b")", b">"))
        ends_item = depth == 0 and word in (b",", b"?", b"&", b"|", b"when")
        if ends_item or depth < 0 or word in (b"->", b":", b";", b"{", b"}"):
            spans.append((start, token.start()))
            if not (is_case and word == b","):
                break
            start = token.end()
    return spans


def _plain_pattern(pattern: bytes, one_of_many: bool) -> bytes:
    if one_of_many and _UNNAMED_PATTERN.search(pattern):
        # `case B _, C _` passes as a list of constants.
        indent = len(pattern) - len(pattern.lstrip())
        return pattern[:indent] + b"$" + _blank(pattern[indent + 1 :])
    pattern = _PATTERN_MODIFIER.sub(lambda found: _blank(found[0]), pattern)
    return _RECORD_NAME.sub(lambda found: re.sub(rb"[. ]", b"$", found[0]), pattern)


def _blank(code: bytes) -> bytes:
    return _VISIBLE.sub(b" ", code)
