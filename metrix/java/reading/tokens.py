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
_IN_WORDS = {byte for byte in range(256) if re.fullmatch(NAME, bytes([byte]))}
_WORDS_ONLY = bytes(byte if byte in _IN_WORDS else 32 for byte in range(256))
# `>>` counts as two `>`, so that closing two type argument lists is the same with a space between.
_OPERATOR = re.compile(rb"\.\.\.|->|::|\+\+|--|&&|\|\||<<=?|[-+*/%&|^<>=!]=?|[.?:~@]")
_OPERATORS_ONLY = bytes(byte if byte in b".-:+&|<>*/%^=!?~@" else 32 for byte in range(256))
# A number with a point or a signed exponent would fall into pieces, so it is taken out first.
_NUMBER_SHAPES = bytes.maketrans(b"123456789EpP+", b"000000000eee-")
_SPLIT_NUMBERS = (b".0", b"0.", b"0e-")
_NUMBER = re.compile(
    rb"(?<![\w$\x80-\xff])(0[xX][\w.]*+(?:(?<=[pP])[-+]\w+)?|\.?\d[\w.]*+(?:(?<=[eE])[-+]\w+)?)"
)


def count_tokens(code: bytes) -> Tokens:
    """Operands are names and literals. Operators are the rest, a pair of brackets being one."""
    lines = sum(map(bool, map(bytes.strip, code.split(b"\n"))))
    code, literals = _take_out(LITERAL if b"'" in code else STRING, code)
    if any(map(code.translate(_NUMBER_SHAPES).__contains__, _SPLIT_NUMBERS)):
        code, numbers = _take_out(_NUMBER, code)
        literals += numbers
    words = code.translate(_WORDS_ONLY).split()
    distinct_words = set(words)
    keywords = sum(map(_KEYWORDS.__contains__, words))
    distinct_keywords = len(distinct_words & _KEYWORDS)
    separators = [code.count(separator) for separator in _SEPARATORS]
    runs = Counter(code.translate(_OPERATORS_ONLY).split())
    symbols = [(symbol, count) for run, count in runs.items() for symbol in _OPERATOR.findall(run)]
    return Tokens(
        lines=lines,
        semicolons=separators[-1],
        operators=keywords + sum(separators) + sum([count for _, count in symbols]),
        operands=len(words) - keywords + len(literals),
        distinct_operators=distinct_keywords + sum(map(bool, separators)) + len(dict(symbols)),
        distinct_operands=len(distinct_words) - distinct_keywords + len(set(literals)),
    )


def _take_out(pattern: re.Pattern[bytes], code: bytes) -> tuple[bytes, list[bytes]]:
    pieces = pattern.split(code)
    return b" ".join(pieces[::2]), pieces[1::2]
