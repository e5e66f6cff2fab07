"""Tell the expressions that a compiler may work out itself from those that it cannot."""

from functools import cache, cached_property

from tree_sitter import Node, Query, QueryCursor

from metrix.java.syntax import JAVA

_OPERATIONS = frozenset(
    {"binary_expression", "unary_expression", "parenthesized_expression", "ternary_expression"}
)
_LITERALS = ("_literal", "true", "false")


def operands(condition: Node) -> list[Node]:
    """Return what a condition joins with `&&`, `||` and `!`."""
    found, pending = [], [condition]
    while pending:
        node = pending.pop()
        operator = node.child_by_field_name("operator")
        if node.type == "parenthesized_expression" or (
            operator and operator.type in ("&&", "||", "!")
        ):
            pending += node.named_children
        else:
            found.append(node)
    return found


class Constants:
    """Goes by one file. A name that it does not declare may be a constant."""

    def __init__(self, source: bytes, root: Node) -> None:
        self._source, self._root = source, root

    def may_be_constant(self, expression: Node) -> bool:
        """Say whether nothing in the file rules out that this is a constant expression."""
        pending = [expression]
        while pending:
            node = pending.pop()
            if _compares_nulls(node):
                continue
            if node.type in _OPERATIONS:
                pending += node.named_children
            elif node.type == "cast_expression":
                pending += node.children_by_field_name("value")
            elif node.type == "field_access":
                pending += node.children_by_field_name("field")
                if self._text(node).endswith(b".length"):
                    return False
            elif node.type == "identifier":
                if self._text(node) in self._variables:
                    return False
            elif node.type in ("null_literal", "class_literal") or not node.type.endswith(
                _LITERALS
            ):
                return False
        return True

    def _text(self, node: Node) -> bytes:
        return self._source[node.start_byte : node.end_byte]

    @cached_property
    def _variables(self) -> set[bytes]:
        """The names that are declared here, and never as final with a value."""
        found = QueryCursor(_declarations()).captures(self._root)
        names = set(map(self._text, found.get("variable", ())))
        return names - set(map(self._text, found.get("constant", ())))


def _compares_nulls(node: Node) -> bool:
    """`null == null` is no constant expression, but compilers work it out all the same."""
    return node.type == "binary_expression" and all(
        operand.type == "null_literal" for operand in node.named_children
    )


@cache
def _declarations() -> Query:
    valued = "(variable_declarator name: (identifier) @constant value: (_))"
    return Query(
        JAVA,
        f"""
        (variable_declarator name: (identifier) @variable)
        (formal_parameter name: (identifier) @variable)
        (enhanced_for_statement name: (identifier) @variable)
        (constant_declaration {valued})
        (field_declaration (modifiers "final") {valued})
        (local_variable_declaration (modifiers "final") {valued})
        """,
    )
