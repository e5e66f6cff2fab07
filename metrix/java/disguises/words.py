"""Disguises for single names and numbers."""

from unicodedata import category

from metrix.java.disguises.code import QUALIFIED_NAME, WORD_END, WORD_START, MaskedCode
from metrix.java.lexical import NAME
from metrix.patterns import lazy_pattern

# Unicode categories, as in Character.isJavaIdentifierPart. A character that this Python does not
# know yet (Cn) may be a letter to a newer JDK.
_BEGINS_NAME = frozenset({"Lu", "Ll", "Lt", "Lm", "Lo", "Nl", "Sc", "Pc", "Cn"})
_CONTINUES_NAME = _BEGINS_NAME | {"Nd", "Mc", "Mn", "Cf", "Cc"}
_UNUSUAL_NAME = lazy_pattern(
    rb"%b[\w$]*+[\0-\x08\x0e-\x1b\x7f-\xff][\w$\0-\x08\x0e-\x1b\x7f-\xff]*+" % WORD_START
)

_PARTS = {b"d": rb"\d(?:[\d_]*\d)?", b"x": rb"[\da-f](?:[\da-f_]*[\da-f])?"}
_NUMBER = lazy_pattern(
    rb"(?i)(?<![\w$.])(?:0x[\w.]*+(?:(?<=p)[-+]\w++)?|\.?\d[\w.]*+(?:(?<=e)[-+]\w++)?)"
)
_INTEGER = lazy_pattern(
    rb"(?i)(?:0x%(x)b|0b[01](?:[01_]*[01])?|0[0-7_]*[0-7]|(?!0)%(d)b)l?" % _PARTS
)
_FRACTION = lazy_pattern(
    rb"(?i)(?=.*[.epfd])(?:(?:%(d)b(?:\.(?:%(d)b)?)?|\.%(d)b)(?:e[-+]?%(d)b)?"
    rb"|0x(?:%(x)b(?:\.(?:%(x)b)?)?|\.%(x)b)p[-+]?%(d)b)[fd]?" % _PARTS
)

_ENUM_AS_NAME = lazy_pattern(rb"\benum\b(?!\s+%b\s*(?:\{|implements\b))" % NAME)
_ASSERT = lazy_pattern(rb"%bassert%b" % (WORD_START, WORD_END))
_ASSERT_AS_NAME = lazy_pattern(
    rb"(?:\.|\b(?:void|boolean)\s)\s*+assert\b|%bassert\s*+(?:=|\.(?!\d)|\(\s*+\)(?!\s*+->))"
    % WORD_START
)
_ASSERT_CALL = lazy_pattern(rb"%bassert\s*+\(" % WORD_START)
_COMMA_OR_NESTED = lazy_pattern(rb"[,({]|(?:\.|\b[A-Z]\w*+)\s*+<[\w\s$,.?<>\[\]]{0,200}>")
_SEMICOLON = lazy_pattern(rb"\s*+;")

_MODULE = lazy_pattern(rb"%bmodule\s++%b\s*+\{" % (WORD_START, QUALIFIED_NAME))
_MODULE_IMPORT = lazy_pattern(rb"\bimport\s++(module)\s++(?!\.)")
_TRANSITIVE_AS_NAME = lazy_pattern(rb"\btransitive(?=\s*+[;.])")
_CONTEXTUAL_AS_NAME = lazy_pattern(
    rb"%b(?:(?:open|module|with)%b|record%b(?!\s*+\(|\s++%b\s*+[(<])"
    rb"|(?<!non-)sealed(?=\s*+[^\w\s$@])|yield(?=\s*+(?:[:;,)=]|\.(?!\d))))"
    % (WORD_START, WORD_END, WORD_END, NAME)
)

_CONSTRUCTOR_TYPE_ARGUMENTS = lazy_pattern(rb"(?<=[{};.])\s*+<[^{};()]*>(?=\s*(?:super|this)\s*\()")
_CONSTRUCTOR_CALL = lazy_pattern(rb"\b(?:super|this)(?=\s*\()")
_THIS_AS_RESOURCE = lazy_pattern(rb"(?:\btry\s*+\(|;)\s*+(this)(?=\s*+[;)])")


def unusual_letters(code: MaskedCode) -> None:
    """`price€`: Java allows more in a name than Unicode's rules for identifiers do."""
    for found in code.find(_UNUSUAL_NAME):
        first, *rest = map(category, found[0].decode(errors="replace"))
        if first in _BEGINS_NAME and _CONTINUES_NAME.issuperset(rest):
            code.write(found.start(), b"$" * len(found[0]))


def numbers(code: MaskedCode) -> None:
    """`1__000`, `0_644` and `012d` become plain numbers of their kind."""
    for found in code.find(_NUMBER):
        digits = b"1" * (len(found[0]) - 1)
        if _INTEGER.fullmatch(found[0]):
            code.write(found.start(), digits + b"1")
        elif _FRACTION.fullmatch(found[0]):
            code.write(found.start(), digits + b"d")


def old_names(code: MaskedCode) -> None:
    """`enum` was a name until Java 5, and `assert` until Java 1.4."""
    code.make_names(_ENUM_AS_NAME)
    calls = [found.end() - 1 for found in code.find(_ASSERT_CALL)]
    if _ASSERT_AS_NAME.search(code.text) or any(_has_several_arguments(code, at) for at in calls):
        code.make_names(_ASSERT)


def _has_several_arguments(code: MaskedCode, opening: int) -> bool:
    closing = code.partner.get(opening, opening)
    at = opening + 1 if _SEMICOLON.match(code.text, closing + 1) else closing
    while found := _COMMA_OR_NESTED.search(code.text, at, closing):
        if found[0] == b",":
            return True
        at = max(found.end(), code.partner.get(found.start(), 0))
    return False


def contextual_keywords(code: MaskedCode) -> None:
    """`open: while (…)`, `record.Key key`: such words are keywords in a few places only."""
    for found in code.find(_MODULE_IMPORT):
        code.blank(*found.span(1))
    code.make_names(_TRANSITIVE_AS_NAME if _MODULE.search(code.text) else _CONTEXTUAL_AS_NAME)


def this_and_super(code: MaskedCode) -> None:
    """`try (this)`, and `super(…)` after other statements, pass as a variable and a method."""
    for found in code.find(_CONSTRUCTOR_TYPE_ARGUMENTS):
        code.blank(*found.span())
    code.make_names(_CONSTRUCTOR_CALL)
    for found in code.find(_THIS_AS_RESOURCE):
        code.write(found.start(1), b"$")
