"""Describe a branch in forms by which it is recognised after a move or a refactoring."""

import re
from typing import NamedTuple

from tree_sitter import Node

from metrix.java.lexical import LITERAL, NAME

STRUCTURES = frozenset(
    {"if_statement", "ternary_expression", "catch_clause"}
    | {"while_statement", "do_statement", "for_statement", "enhanced_for_statement"}
)
_TOKEN = re.compile(rb"%b|%b|\S" % (LITERAL.pattern[1:-1], NAME), re.DOTALL)
_TELLING_KEYWORDS = frozenset(
    {b"null", b"true", b"false", b"new", b"instanceof", b"return", b"throw", b"break", b"continue"}
)
_QUALIFIER = re.compile(rb"\b\w+ \. ")
_ACCESSOR = re.compile(rb"\b(?:(?:get|is)(?=[A-Z]))?(\w+) \( \)")
_TYPE_PATTERN = re.compile(rb"(\binstanceof (?:\w+ \. )*\w+) \w+")
_GETTER_PREFIX = re.compile(rb"^(?:get|is)(?=[A-Z])")
_LONGEST_TEXT = 1000
_LONGEST_SHAPE = 40


class Terms(NamedTuple):
    """What some code speaks of, in any order, and whether or not it is negated."""

    names: frozenset[bytes]
    """Of variables, methods and types. Any of `<`, `<=`, `>` and `>=` adds the name `<`."""
    literals: frozenset[bytes]
    constants: frozenset[bytes]


class Branch(NamedTuple):
    """One thing that raises cyclomatic complexity."""

    condition: bytes
    shape: bytes
    """Its condition and the first statement that it guards, without the names of variables."""
    skeleton: bytes
    """Its shape without literals and constants."""
    wording: bytes
    """Its condition and that statement with their names, but `x` for `this.x` and `a.getX()`."""
    terms: Terms
    """Those of its condition."""
    action: bytes
    """The wording of that statement alone. Empty if it says as little as `return 0` or `n++`."""
    is_nest: bool = False
    """Whether it holds several further `if`s or loops."""


def own_branches(node: Node, source: bytes) -> list[Branch]:
    """Return the branches that `node` itself makes, without those of its parts."""

    def branch(start: int, end: int, last: int, selector: bytes = b"") -> Branch:
        """The condition runs from `start` to `end`, and what it guards from there to `last`."""
        condition = _tokens(source[start : min(end, start + _LONGEST_TEXT)])
        statement = _tokens(source[end : min(last, end + _LONGEST_TEXT)].partition(b";")[0])
        both = condition + statement
        written = _TYPE_PATTERN.sub(rb"\1", b" ".join(condition))  # `o instanceof T t` without `t`
        action = _wording(statement) if sum(map(len, _terms(statement))) > 1 else b""
        terms = _terms(_tokens(selector) + condition)
        skeleton = _shape([b"#" if _is_literal(t) or t.isupper() else t for t in both])
        return Branch(selector + written, _shape(both), skeleton, _wording(both), terms, action)

    if node.type in STRUCTURES:
        if node.type in ("if_statement", "ternary_expression", "do_statement"):
            test = node.child_by_field_name("condition") or node
            return [branch(test.start_byte, test.end_byte, node.end_byte)]
        return [branch(node.start_byte, node.children[-1].start_byte, node.end_byte)]
    if node.type == "binary_expression" and node.children[1].type in ("&&", "||"):
        left = node.children[0]
        near = left.children[-1] if left.child_count and left.children[0].is_named else left
        return [branch(near.start_byte, node.end_byte, node.end_byte)]
    if node.type == "switch_expression":
        _, selector, block = node.children
        chosen = source[selector.start_byte : selector.end_byte][:_LONGEST_TEXT]
        return [
            branch(case.start_byte, case.end_byte, arm.end_byte, chosen)
            for arm in block.named_children
            for label in arm.named_children
            if label.type == "switch_label"
            for case in label.named_children
            if case.text != b"default"
        ]
    return []


def _tokens(code: bytes) -> list[bytes]:
    return [token for token in _TOKEN.findall(code) if token != b"final"]


def _is_literal(token: bytes) -> bool:
    return token[:1] in b"0123456789\"'"


def _shape(tokens: list[bytes]) -> bytes:
    """Leave out what a move tends to change: braces, qualifiers and the names of variables."""
    kept = []
    for token, following in zip(tokens, [*tokens[1:], b""], strict=False):
        if token in b"{}." or (following == b"." and token[:1].isalpha()):
            continue
        is_variable = token[:1].islower() and following != b"(" and token not in _TELLING_KEYWORDS
        kept.append(b"_" if is_variable else token)
    return b" ".join(kept[:_LONGEST_SHAPE])


def _wording(tokens: list[bytes]) -> bytes:
    """Leave out braces, and how a value is reached: that changes when code leaves its class."""
    text = b" ".join(token for token in tokens if token not in b"{}")
    return _ACCESSOR.sub(rb"\1", _QUALIFIER.sub(b"", text)).lower()


def _terms(tokens: list[bytes]) -> Terms:
    names, literals, constants = set(), set(), set()
    for token, following in zip(tokens, [*tokens[1:], b""], strict=False):
        first = token[:1]
        if _is_literal(token):
            literals.add(token)
        elif token.isupper():
            constants.add(token)
        elif token in b"<>":
            names.add(b"<")
        elif first.isupper() and following == b".":
            continue  # the class that a constant or a static method comes from
        elif first.isalpha() and token not in (b"this", b"return", b"if", b"else"):
            names.add(_GETTER_PREFIX.sub(b"", token).lower())
    return Terms(frozenset(names), frozenset(literals), frozenset(constants))
