"""Count the lines and tokens of code that has no comments."""

import re
from collections import Counter

from metrix.java.facts import Tokens
from metrix.java.lexical import LITERAL, NAME, STRING

_KEYWORDS = frozenset(
    b"""abstract assert boolean break byte case catch char class continue default do double else
    enum extends final finally float for if implements instanceof int interface long native new
    private protected public return short static strictfp super switch synchronized this throw
    throws transient try void volatile while""".split()
)
_SEPARATORS = b"([{,;"
_NOT_SEPARATORS = bytes(byte for byte in range(256) if byte not in _SEPARATORS)
_IN_WORDS = {byte for byte in range(256) if re.fullmatch(NAME, bytes([byte]))}
_WORDS_ONLY = bytes(byte if byte in _IN_WORDS else 32 for byte in range(256))
# `>>` counts as two `>`, so that closing two type argument lists is the same with a space between.
_OPERATOR = re.compile(rb"\.\.\.|->|::|\+\+|--|&&|\|\||<<=?|[-+*/%&|^<>=!]=?|[.?:~@]")
_OPERATORS_ONLY = bytes(byte if byte in b".-:+&|<>*/%^=!?~@" else 32 for byte in range(256))
# A number with a point or a signed exponent would fall into pieces, so it is taken out first.
# With every digit written as 0, a pattern that starts with one fixed byte shows if there is any.
_ZEROED = bytes.maketrans(b"123456789", b"000000000")
_SPLIT_NUMBER = re.compile(rb"0(?<![\w$]0)(?:(?<=\.0)|\w*+(?:\.|(?<=[eEpP])[-+]))")
_NUMBER = re.compile(
    rb"([\d.](?<![\w$\x80-\xff].)(?:(?<=\d)|\d)"
    rb"(?:(?<=0)[xX][\w.]*+(?:(?<=[pP])[-+]\w+)?|[\w.]*+(?:(?<=[eE])[-+]\w+)?))"
)


def count_tokens(code: bytes) -> Tokens:
    """Operands are names and literals. Operators are the rest, a pair of brackets being one."""
    lines = sum(map(bool, map(bytes.strip, code.split(b"\n"))))
    code, literals = _take_out(LITERAL if b"'" in code else STRING, code)
    if _SPLIT_NUMBER.search(code.translate(_ZEROED)):
        code, numbers = _take_out(_NUMBER, code)
        literals += numbers
    words = code.translate(_WORDS_ONLY).split()
    distinct_words = set(words)
    keywords = len([*filter(_KEYWORDS.__contains__, words)])
    distinct_keywords = len(distinct_words & _KEYWORDS)
    separators = code.translate(None, _NOT_SEPARATORS)
    distinct_separators = sum(map(separators.__contains__, _SEPARATORS))
    runs = Counter(code.translate(_OPERATORS_ONLY).split())
    symbols = [(symbol, count) for run, count in runs.items() for symbol in _OPERATOR.findall(run)]
    return Tokens(
        lines=lines,
        semicolons=separators.count(b";"),
        operators=keywords + len(separators) + sum([count for _, count in symbols]),
        operands=len(words) - keywords + len(literals),
        distinct_operators=distinct_keywords + distinct_separators + len(dict(symbols)),
        distinct_operands=len(distinct_words) - distinct_keywords + len(set(literals)),
    )


def _take_out(pattern: re.Pattern[bytes], code: bytes) -> tuple[bytes, list[bytes]]:
    pieces = pattern.split(code)
    return b" ".join(pieces[::2]), pieces[1::2]
