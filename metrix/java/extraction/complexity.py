"""What a statement adds to its member's cognitive complexity, by the walk that measures it."""

from tree_sitter import Node

from metrix.java.fragments import FIELDS, measure_fragment


class Complexity:
    """For the statements of one member."""

    def __init__(self, source: bytes, member: Node, cognitive: int) -> None:
        """`cognitive` is the member's measure, in which the linker has counted recursion."""
        self._source = source
        body = None if member.type in FIELDS else member.child_by_field_name("body")
        code, self._levels = measure_fragment(source, body or member)
        is_recursive = member.type == "method_declaration" and cognitive > code.cognitive
        self._own_calls = self._calls_to_itself(member) if is_recursive else {}

    def in_place(self, statement: Node, braces: Node) -> int:
        """Return what a statement adds where it stands, directly within `braces`."""
        return self._cost(statement, self._levels[braces.start_byte])

    def alone(self, statement: Node) -> int:
        """Return what it would add at the top of a method."""
        return self._cost(statement, 0)

    def recursion_within(self, start: int, end: int) -> int | None:
        """Return 1 if all the member's calls to itself lie between two offsets, and 0 if not.

        Return None if only the linker could tell.
        """
        outside = [is_sure for at, is_sure in self._own_calls.items() if not start <= at < end]
        if len(outside) == len(self._own_calls) or any(outside):
            return 0
        return None if outside else 1

    def _calls_to_itself(self, method: Node) -> dict[int, bool]:
        """Return the offset of each call that may be one, and whether it surely is."""
        name = self._name(method)
        siblings = (method.parent or method).named_children
        is_alone = sum(self._name(member) == name for member in siblings) == 1
        calls, pending = {}, method.children_by_field_name("body")
        for node in pending:
            pending += node.named_children
            if node.type in ("method_invocation", "method_reference") and self._name(node) == name:
                is_bare = node.type == "method_invocation" and node.child_count == 2
                calls[node.start_byte] = is_alone and is_bare
        return calls

    def _name(self, node: Node) -> bytes:
        name = node.child_by_field_name("name") or node.children[-1]
        return self._source[name.start_byte : name.end_byte]

    def _cost(self, statement: Node, nesting: int) -> int:
        return measure_fragment(self._source, statement, nesting=nesting).code.cognitive
