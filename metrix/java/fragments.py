"""Measure a part of a member by itself, with the visitors that the metrics come from."""

from typing import NamedTuple

from tree_sitter import Node

from metrix.java.facts import Code
from metrix.java.reading.walk import UnitNesting, Utf8Text, Walk, visit

FIELDS = frozenset({"field_declaration", "constant_declaration", "enum_constant"})


class Fragment(NamedTuple):
    """Measured code. A call of a method to itself is not counted: only the linker sees that."""

    code: Code
    levels: dict[int, int]
    """The nesting within each pair of braces, by the offset of the first."""


def measure_fragment(source: bytes, *nodes: Node, nesting: int = 0) -> Fragment:
    """Measure `nodes` as if they stood `nesting` levels deep in a method."""
    walk, levels = Walk(Utf8Text(source)), dict[int, int]()
    walk.nesting, walk.unit_prefix, walk.levels = nesting, None, levels
    walk.code = Code(nodes[0].start_point[0] + 1, nodes[-1].end_point[0] + 1)
    if nodes[0].type in FIELDS:
        walk.unit_nesting = UnitNesting(0, is_own_body=False)
    for node in nodes:
        visit(walk, node)
    walk.code.cognitive -= walk.unit_nesting.excess if walk.unit_nesting else 0
    return Fragment(walk.code, levels)
