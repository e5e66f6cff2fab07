"""Tell code that runs from the strings and annotations that only describe it."""

import re

from metrix.java.lexical import LITERAL, STRING
from metrix.patterns import lazy_pattern

_ANNOTATION = lazy_pattern(
    rb"@([\w$.]++)\((?>(?:[^()\"']++|%b|\((?>(?:[^()\"']++|%b)*)\))*)\)" % ((LITERAL.pattern,) * 2),
    re.DOTALL,
)
# Those of Swagger, OpenAPI, Knife4j, JUnit, Jackson and JMX, and others that are named alike.
_DOCUMENTING = lazy_pattern(
    rb"Api(?:Operation\w*|Model\w*|Param|Implicit\w+|Responses?|Support|Sort)?|APIResponses?"
    rb"|(?:Array)?Schema|Operation|Tags?|ExampleObject|DisplayName|\w*Description|\w*Documentation"
    rb"|Comment|Docs?"
)
_DOCUMENTING_ELEMENT = lazy_pattern(
    rb"(?<=[(,])(?:desc(?:ription)?|summary|notes?|title|examples?|doc(?:umentation)?|comment"
    rb"|remarks?|help|reason|justification)=(?:%b\+?)+" % STRING.pattern,
    re.DOTALL,
)


def without_documentation(code: bytes) -> bytes:
    """Return code, as `code_lines` writes it, without what only documents it.

    The string of a `@Query` or a `@GetMapping` stays, since the program's behaviour depends on it.
    """
    return _ANNOTATION.sub(_undocumented, code)


def without_strings(code: bytes) -> bytes:
    """Return code with every string literal emptied."""
    return LITERAL.sub(lambda found: b'""' if found[0].startswith(b'"') else found[0], code)


def _undocumented(annotation: re.Match[bytes]) -> bytes:
    if _DOCUMENTING.fullmatch(annotation[1].rpartition(b".")[2]):
        return b""
    return _DOCUMENTING_ELEMENT.sub(b"", annotation[0])
