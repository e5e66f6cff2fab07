"""Tell where `var`, or a lambda's parameter, may get a type that no parameter can be declared with.

Such a type is an anonymous class, or an intersection. The compiler makes one where values of
different types meet: `c ? 1 : "a"` and `List.of(1, "a")` hold a `Serializable & Comparable<…>`.
"""

import re
from collections.abc import Mapping, Sequence

from tree_sitter import Node

from metrix.java.extraction.variables import Variable

_HAS_NO_GENERIC_METHODS = re.compile(
    r"String|Math|Boolean|Character|Integer|Long|Float|Double|Big(Decimal|Integer)|Paths?|Pattern"
    r"|Local(Date|Time|DateTime)|Instant|Duration"
)
_LITERAL_TYPES = {
    "string_literal": "String",
    "character_literal": "char",
    "decimal_integer_literal": "int",
    "decimal_floating_point_literal": "double",
    "true": "boolean",
    "false": "boolean",
}
_SUFFIXES = {"l": "long", "f": "float"}


class Inference:
    """Goes by the syntax of one member, and errs on the side of "it may"."""

    def __init__(self, source: bytes, member: Node) -> None:
        self._source = source
        siblings = (member.parent or member).named_children
        methods = [each for each in siblings if each.type == "method_declaration"]
        generic = [each for each in methods if each.child_by_field_name("type_parameters")]
        self._generic = set(map(self._name, generic))
        self._declared = set(map(self._name, methods))

    def may_be_undenotable(self, value: Node, scope: Mapping[str, Variable]) -> bool:
        """Say whether the type of `value`, or a part of that type, may have no name."""
        pending = [value]
        for node in pending:
            variable = scope.get(self._text(node)) if node.type == "identifier" else None
            if (variable and variable.is_undenotable) or self._may_make_one(node, scope):
                return True
            pending += node.named_children
        return False

    def _may_make_one(self, node: Node, scope: Mapping[str, Variable]) -> bool:
        field = node.children_by_field_name
        match node.type:
            case "class_body" | "block" | "switch_block":  # the last two may give several values
                return True
            case "cast_expression":
                return len(field("type")) > 1
            case "ternary_expression":
                return self._may_differ(node.named_children[1:], scope)
            case "method_invocation" if self._may_be_generic(node, scope):
                return self._may_differ(field("arguments")[0].named_children, scope)
            case "object_creation_expression" if self._text(field("type")[0]).endswith("<>"):
                return self._may_differ(field("arguments")[0].named_children, scope)
        return False

    def _may_be_generic(self, call: Node, scope: Mapping[str, Variable]) -> bool:
        """A method of another file may be generic, unless its class is known to have none."""
        name, receiver = self._name(call), self._text(call.child_by_field_name("object"))
        if call.child_by_field_name("type_arguments"):
            return False
        if receiver in ("", "this"):
            return name in self._generic or name not in self._declared
        owner = receiver.rpartition(".")[2]
        is_class = owner[:1].isupper() and not owner.isupper() and receiver not in scope
        if not is_class:
            owner = self.type_of(call.children[0], scope)
        return not _HAS_NO_GENERIC_METHODS.fullmatch(owner)

    def _may_differ(self, values: Sequence[Node], scope: Mapping[str, Variable]) -> bool:
        types = [self.type_of(value, scope) for value in values if value.type != "null_literal"]
        return len(types) > 1 and ("" in types or len(set(types)) > 1)

    def type_of(self, value: Node, scope: Mapping[str, Variable]) -> str:
        """Return the type of an expression as it is written, or "" if that is not plain to see."""
        text = self._text(value)
        match value.type:
            case "identifier":
                return scope[text].type if text in scope else ""
            case "parenthesized_expression" | "unary_expression":
                return self.type_of(value.named_children[0], scope)
            case "binary_expression" if value.children[1].type in ("+", "-", "*", "/", "%"):
                types = {self.type_of(operand, scope) for operand in value.named_children}
                return "String" if "String" in types else min(types) * (len(types) == 1)
            case "object_creation_expression" | "cast_expression":
                written = self._text(value.child_by_field_name("type"))
                return "" if written.endswith("<>") else written
            case "decimal_integer_literal" | "decimal_floating_point_literal":
                return _SUFFIXES.get(text[-1].lower(), _LITERAL_TYPES[value.type])
        return _LITERAL_TYPES.get(value.type, "")

    def _name(self, node: Node) -> str:
        return self._text(node.child_by_field_name("name"))

    def _text(self, node: Node | None) -> str:
        return self._source[node.start_byte : node.end_byte].decode() if node else ""
