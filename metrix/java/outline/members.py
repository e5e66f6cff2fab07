"""Cut a file's text into members, which together make up the whole text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, compress
from operator import attrgetter

from msgspec import Struct

from metrix.java.lexical import COMMENT, COMMENT_OR_LITERAL
from metrix.java.outline import names
from metrix.java.tokens import code_lines

METHOD, INITIALISER, FUNCTION, HOLDER, TYPE, OTHER = range(6)
"""A FUNCTION is a field or enum constant with a lambda or a switch in it. A HOLDER is one with
class bodies in it. OTHER is any other field, and the first and last lines of a type or HOLDER."""

_NEWLINES = attrgetter("newlines")
_DEEPEST_TYPE = 60  # a type below this depth is taken as a part of the one around it
_SKIPPED = COMMENT_OR_LITERAL.pattern[1:-1]
_TRIVIA = rb"(?>(?:\s++|%b)*)" % COMMENT


def _run_without(marks: bytes, nested: bytes = b"") -> bytes:
    """Return a pattern for code up to one of `marks` that is in no comment or literal."""
    return rb"(?>(?:[^%b\"'/]++|%b%b|/)*)" % (marks, nested and nested + b"|", _SKIPPED)


def _inside(brackets: bytes, depth: int) -> bytes:
    """Return a pattern for code up to a bracket that is not closed within `depth` levels."""
    nested = (
        rb"\%c%b\%c" % (brackets[0], _inside(brackets, depth - 1), brackets[1]) if depth else b""
    )
    return _run_without(brackets, nested)


_INSIDE = {
    ord("{"): re.compile(_inside(b"{}", 3), re.DOTALL).match,
    ord("("): re.compile(_inside(b"()", 0), re.DOTALL).match,
}
_HEAD = _run_without(b"{}();=", rb"\([^()\"'/]*+\)")
_FIRST_OF_HEAD = re.compile(b"(%b)%b" % (_TRIVIA, _HEAD), re.DOTALL).match
_SPACE_AND_COMMENTS = re.compile(_TRIVIA).match
_VALUE = re.compile(_run_without(b"{}();,"), re.DOTALL).match
_HEADER = re.compile(rb"(?>(?:%b(?:(?:import|package)\b%b)?;)*)" % (_TRIVIA, _run_without(b";{")))
_IN_VALUE = re.compile(rb"%b|->|\bswitch\b|\{" % _SKIPPED, re.DOTALL)
_BEFORE_INITIALISER = re.compile(rb"(?:static%b)?" % _TRIVIA).fullmatch
_TYPE_WORD = re.compile(rb"class|interface|enum|record")
_OPEN_BRACE, _CLOSE_BRACE, _OPEN_PARENTHESIS, _SEMICOLON, _COMMA, _EQUALS = b"{}(;,="


class UnbalancedError(Exception):
    """The brackets do not match, or the text ends in the middle of a member."""


class Member(Struct, gc=False):
    """A declaration, with the comments and white space before it. It can stand in many versions."""

    kind: int
    text: bytes
    newlines: int
    lead: int
    """The newlines before its first token."""
    code_start: int
    head_end: int = 0
    """Offsets in `text`: of its first token, and of what follows its name and parameters."""
    members: Sequence["Member"] = ()
    keyword: str = ""
    offsets: Sequence[int] = ()
    """Of a type: the newlines before each of its members."""
    types: Sequence[int] = ()
    """Of a type: the positions of the members that are types too."""
    known_name: str | None = None
    known_type_parameters: str | None = None
    known_code: tuple[list[bytes], list[int]] | None = None

    @property
    def name(self) -> str:
        """Its name, as a unit or a type."""
        if self.known_name is None:
            self.known_name = _name(self.kind, self.text[self.code_start : self.head_end])
        return self.known_name

    @property
    def type_parameters(self) -> str:
        """Those of a generic method, or else an empty string."""
        if self.known_type_parameters is None:
            head = self.text[self.code_start : self.head_end]
            may_have = self.kind == METHOD and b"<" in head
            self.known_type_parameters = names.type_parameters(head) if may_have else ""
        return self.known_type_parameters

    @property
    def code(self) -> tuple[list[bytes], list[int]]:
        """Its lines that have code, and their numbers from the line on which `text` begins."""
        if self.known_code is None:
            lines = code_lines(self.text[self.code_start :])
            numbers = compress(range(self.lead, self.lead + len(lines)), lines)
            self.known_code = list(filter(None, lines)), list(numbers)
        return self.known_code


@lru_cache(maxsize=1 << 14)  # an edited method mostly keeps its first line
def _name(kind: int, head: bytes) -> str:
    declared = names.declaration(head)
    if kind == INITIALISER:
        return f"{declared.strip()} {{}}".lstrip()
    if kind == METHOD:
        return names.method_name(declared)
    return names.variable_name(re.split(r"[({]", declared)[0])


def plain_member(text: bytes, code_start: int = 0) -> Member:
    """Return a stretch of text as a member that has no parts."""
    return _leaf(OTHER, text, code_start, 0)


def type_of(text: bytes, members: Sequence[Member]) -> Member:
    """Return a type that consists of these members, of which there is at least one."""
    *offsets, newlines = accumulate(map(_NEWLINES, members), initial=0)
    whole = Member(TYPE, text, newlines, members[0].lead, members[0].code_start, members=members)
    whole.offsets = offsets
    whole.types = [at for at, member in enumerate(members) if member.kind == TYPE]
    return whole


def _leaf(kind: int, text: bytes, code_start: int, head_end: int) -> Member:
    lead = text.count(b"\n", 0, code_start)
    return Member(kind, text, lead + text.count(b"\n", code_start), lead, code_start, head_end)


def split_file(
    text: bytes, similar: Sequence[Member] = (), similar_header: bytes = b""
) -> tuple[bytes, list[Member]]:
    """Return the package and import statements, and the members that follow them.

    The members of a `similar` file are used again where their text recurs, which saves time only.
    """
    header = _end(
        _HEADER.match(text, len(similar_header) if text.startswith(similar_header) else 0)
    )
    try:
        members, end = _members(text, header, similar, 0)
    except IndexError as error:
        raise UnbalancedError from error
    if end < len(text) and _end(_SPACE_AND_COMMENTS(text, end)) < len(text):
        raise UnbalancedError
    return text[:header], members


def _members(
    text: bytes, at: int, similar: Sequence[Member], depth: int
) -> tuple[list[Member], int]:
    """Return the members from `at` up to a closing brace or the text's end, and where they end."""
    members: list[Member] = []
    expected, count = 0, len(similar)
    position_of: dict[bytes, int] = {}
    while True:
        if expected < count and text.startswith(similar[expected].text, at):
            member: Member | None = similar[expected]
            expected += 1
        elif expected + 1 < count and text.startswith(similar[expected + 1].text, at):
            member = similar[expected + 1]
            expected += 2
        else:
            member = _member(text, at, similar, depth)
            if member and count:
                position_of = position_of or {each.text: n for n, each in enumerate(similar)}
                expected = position_of.get(member.text, expected - 1) + 1
        if member is None:
            return members, at
        members.append(member)
        at += len(member.text)


def _member(text: bytes, at: int, similar: Sequence[Member], depth: int) -> Member | None:
    found = _FIRST_OF_HEAD(text, at)
    assert found
    start, end = found.end(1), found.end()
    if start == len(text) or text[start] == _CLOSE_BRACE:
        return None
    while text[end] == _OPEN_PARENTHESIS:
        end = _end(_FIRST_OF_HEAD(text, _closed(text, end)))
    mark, head = text[end], text[start:end]
    if mark == _EQUALS:
        return _variable(text[at : _value_end(text, end, False)], start - at, end - at, depth)
    if mark == _SEMICOLON:
        is_method = b"(" in head and "(" in names.declaration(head)
        kind, last = METHOD if is_method else OTHER, end + 1
    elif mark != _OPEN_BRACE:
        raise UnbalancedError
    elif _TYPE_WORD.search(head) and (declared := names.declared_type(names.declaration(head))):
        if depth < _DEEPEST_TYPE:
            return _type(text, at, start, end, declared, similar, depth)
        kind, last = OTHER, _closed(text, end)
    else:
        kind, last = INITIALISER if _BEFORE_INITIALISER(head) else METHOD, _closed(text, end)
    return _leaf(kind, text[at:last], start - at, end - at)


def _type(
    text: bytes,
    at: int,
    start: int,
    brace: int,
    declared: tuple[str, str],
    similar: Sequence[Member],
    depth: int,
) -> Member:
    keyword, name = declared
    members, end = [plain_member(text[at : brace + 1], start - at)], brace + 1
    while keyword == "enum" and (constant := _constant(text, end, depth)):
        members += constant
        end += sum([len(part.text) for part in constant])
        if not constant[-1].text.endswith(b","):
            break
    namesake = next((m for m in similar if m.kind == TYPE and m.known_name == name), None)
    # An enum's constants read differently from other members, so its members are not used again.
    reusable = namesake.members[1:-1] if namesake and namesake.keyword != "enum" else ()
    inner, end = _members(text, end, reusable, depth + 1)
    last = _past_closing_brace(text, end)
    members += [*inner, plain_member(text[end:last], last - end - 1)]
    whole = type_of(text[at:last], members)
    whole.head_end, whole.keyword, whole.known_name = brace - at, keyword, name
    return whole


def _constant(text: bytes, at: int, depth: int) -> list[Member]:
    start = _end(_SPACE_AND_COMMENTS(text, at))
    if text[start] == _CLOSE_BRACE:
        return []
    own = text[at : _value_end(text, start, True)]
    end = len(own.rstrip(b",;"))
    constant = _variable(own, start - at, end, depth)
    if constant.kind != FUNCTION or end == len(own):
        return [constant]
    # Its semicolon becomes a comma when the next constant is added, and that is no edit of it.
    return [_leaf(FUNCTION, own[:end], start - at, end), plain_member(own[end:])]


def _variable(text: bytes, start: int, head_end: int, depth: int) -> Member:
    """Return a field or an enum constant, whose whole text this is."""
    member = _leaf(OTHER, text, start, head_end)
    if b"{" not in text and b"->" not in text:
        return member
    parts: list[Member] = []
    at, part_start, before = start, 0, b""
    while found := _IN_VALUE.search(text, at):
        before = text[at : found.start()].rstrip()[-1:] or before
        at = found.end()
        if found[0] in (b"->", b"switch"):
            member.kind = FUNCTION
            return member
        if found[0] == b"{":
            # A class's body follows its arguments or a constant's name. Other braces hold arrays.
            if before not in b"=]({," and depth < _DEEPEST_TYPE:
                inner, end = _members(text, at, (), depth + 1)
                parts += [plain_member(text[part_start:at]), *inner]
                part_start, at = end, _past_closing_brace(text, end)
            before = b"{"
    if parts:
        member.kind, member.members = HOLDER, [*parts, plain_member(text[part_start:])]
    return member


def _value_end(text: bytes, at: int, is_constant: bool) -> int:
    while True:
        at = _end(_VALUE(text, at))
        mark = text[at]
        if mark in _INSIDE:
            at = _closed(text, at)
        elif mark == _SEMICOLON or (mark == _COMMA and is_constant):
            return at + 1
        elif mark == _COMMA:
            at += 1
        elif mark == _CLOSE_BRACE and is_constant:
            return at
        else:
            raise UnbalancedError


def _closed(text: bytes, at: int) -> int:
    """Return the place after the bracket that closes the one at `at`."""
    opening, depth = text[at], 1
    inside = _INSIDE[opening]
    while depth:
        at = _end(inside(text, at + 1))
        depth += 1 if text[at] == opening else -1
    return at + 1


def _past_closing_brace(text: bytes, at: int) -> int:
    brace = _end(_SPACE_AND_COMMENTS(text, at))
    if brace == len(text):
        raise UnbalancedError
    return brace + 1


def _end(found: re.Match[bytes] | None) -> int:
    assert found  # each pattern here also matches no text at all
    return found.end()
