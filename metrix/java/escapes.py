"""Replace Unicode escapes, which the grammar knows only within literals."""

import re

_ESCAPES = re.compile(rb"\\\\|(?:\\u+[0-9a-fA-F]{4})+")
_KEPT_ESCAPED = {ord(character): f"\\u{ord(character):04x}" for character in "\0\n\r"}


def without_unicode_escapes(text: bytes) -> bytes:
    """Return `text` with each escape such as \\u0061 replaced by its character."""
    return _ESCAPES.sub(_unescaped, text)


def _unescaped(found: re.Match[bytes]) -> bytes:
    if found[0] == b"\\\\":
        return found[0]
    units = bytes.fromhex(found[0].translate(None, b"\\u").decode())
    return units.decode("utf-16-be", errors="replace").translate(_KEPT_ESCAPED).encode()
