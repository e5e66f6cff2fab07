"""Name a member by the text of its declaration."""

import re
from collections import Counter

from metrix.java.escapes import without_unicode_escapes
from metrix.java.lexical import COMMENT_OR_LITERAL

_NAME = r"[^\s!-#%-/:-@[-^`{-~]+"  # anything but white space and punctuation
_ANNOTATION = re.compile(rf"@\s*(?!interface\b){_NAME}(?:\s*\.\s*{_NAME})*\s*(\()?")
_PARENTHESIS = re.compile(r"[()]")
_TYPE = re.compile(
    rf"(?<![\w$.])(?:(class|interface|enum)\s+({_NAME})|(record)\s+({_NAME})\s*[(<])"
)
_LAST_NAME_BACKWARDS = re.compile(rf"[\s\[\]]*({_NAME})")
_ANGLE_OR_COMMA = re.compile(r"[<>,]")
_TYPE_PARAMETERS = re.compile(
    r"\s*(?:(?:public|protected|private|static|final|abstract|default|synchronized|native"
    r"|strictfp)\b\s*)*<"
)
_FINAL = re.compile(r"(?<![\w$])final\s")


def declaration(head: bytes) -> str:
    """Return the start of a member without its comments and annotations."""
    if b"\\u" in head:
        head = without_unicode_escapes(head)
    if b"/" in head or b"@" in head:
        head = COMMENT_OR_LITERAL.sub(b" ", head)
    return _without_annotations(head.decode(errors="replace"))


def declared_type(declared: str) -> tuple[str, str] | None:
    """Return the keyword and the name, if this declares a type."""
    found = _TYPE.search(declared)
    return found and (found[1] or found[3], found[2] or found[4])


def method_name(declared: str) -> str:
    """Return, for example, "total(int, List)". A record's compact constructor has no list."""
    before, parenthesis, after = declared.partition("(")
    name = _last_name(before)
    if not parenthesis:
        return name
    types = []
    for parameter in _split_at_commas(after.partition(")")[0]):
        if (variable := _last_name(parameter)) not in ("", "this"):
            written, _, dimensions = parameter.rpartition(variable)
            types.append(erased(_FINAL.sub("", written).strip() + dimensions))
    return f"{name}({', '.join(types)})"


def type_parameters(head: bytes) -> str:
    """Return those of a method, such as `<TextendsNumber>`, without white space; or ""."""
    declared = declaration(head)
    if not (found := _TYPE_PARAMETERS.match(declared)):
        return ""
    depth = 0
    for mark in _ANGLE_OR_COMMA.finditer(declared):
        depth += (mark[0] == "<") - (mark[0] == ">")
        if not depth:
            return "".join(declared[found.end() - 1 : mark.end()].split())
    return ""


def variable_name(declared: str) -> str:
    """Return the name of the first variable that is declared."""
    return _last_name(_split_at_commas(declared)[0])


def erased(written: str) -> str:
    """Return a type without annotations, type arguments and white space."""
    if written.isidentifier():
        return written
    written = _without_annotations(written)
    if "<" in written:
        written = written[: written.index("<")] + written[written.rfind(">") + 1 :]
    return "".join(written.split())


def numbered(names: list[str]) -> list[str]:
    """Tell the units of a class apart that have one name: `static {}`, `static {} #2`."""
    if len(set(names)) == len(names):
        return names
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(f"{name} #{seen[name]}" if seen[name] > 1 else name)
    return distinct


def _last_name(text: str) -> str:
    found = _LAST_NAME_BACKWARDS.match(text[::-1])
    return found[1][::-1] if found else ""


def _without_annotations(text: str) -> str:
    if "@" not in text:
        return text
    kept, at = [], 0
    while found := _ANNOTATION.search(text, at):
        kept.append(text[at : found.start()])
        at, depth = found.end(), int(bool(found[1]))
        while depth and (mark := _PARENTHESIS.search(text, at)):
            at, depth = mark.end(), depth + (1 if mark[0] == "(" else -1)
    return " ".join([*kept, text[at:]])


def _split_at_commas(text: str) -> list[str]:
    """Split a list of declarations, but not the type arguments in it."""
    if "<" not in text:
        return text.split(",")
    parts, start, depth = [], 0, 0
    for mark in _ANGLE_OR_COMMA.finditer(text):
        depth += (mark[0] == "<") - (mark[0] == ">")
        if mark[0] == "," and not depth:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [*parts, text[start:]]
