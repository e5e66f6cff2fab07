"""List the branches of each member of a file, and the bodies and blocks that hold them."""

from collections import defaultdict
from typing import NamedTuple

from tree_sitter import Node

from metrix.java.branch_keys import STRUCTURES, Branch, own_branches
from metrix.java.depth import deep_recursion
from metrix.java.facts import Code
from metrix.java.fragments import FIELDS, measure_fragment
from metrix.java.syntax import METHODS, members_of, parse

_HOLDS_MEMBERS = frozenset(
    {"program", "class_body", "interface_body", "annotation_type_body"}
    | {"enum_body", "enum_body_declarations"}
)
_VALUES = frozenset({"variable_declarator", "argument_list"})
_BLOCKS = STRUCTURES | {"switch_expression", "lambda_expression"}


class Block(NamedTuple):
    """A branching statement or a lambda."""

    node: Node
    branches: range
    """Its positions among the branches of its body."""


class Body(NamedTuple):
    """A member's own code, or a method of an anonymous or local class in it."""

    node: Node
    branches: list[int]
    """Their positions among those of the member."""
    blocks: list[Block]
    """Outer ones come before those that they hold."""
    inner: list[Node]
    """The bodies that stand directly in this one, and are no part of it."""


class Member(NamedTuple):
    """The code of a method, an initialiser or a field."""

    branches: list[Branch]
    bodies: list[Body]
    """Its own comes first."""
    calls: set[str]
    """The names of the methods that it calls or refers to."""
    source: bytes

    def cognitive(self, body: Body, block: Block | None = None) -> int:
        """Return the cognitive complexity that a body, or a block of it, has as a method."""
        node = block.node if block else body.node
        if node.type == "lambda_expression":
            node = node.children[-1]
        with deep_recursion():
            whole = measure_fragment(self.source, node)
            inner = [
                measure_fragment(self.source, each, nesting=whole.levels[each.start_byte])
                for each in body.inner
                if each.start_byte in whole.levels
            ]
        return whole.code.cognitive - sum(each.code.cognitive for each in inner)


class FileMembers:
    """Finds the members of a file that parses."""

    def __init__(self, content: bytes) -> None:
        parsed = parse(content)
        self._source = parsed.source
        self._by_lines: dict[tuple[int, int], list[Node]] = defaultdict(list)
        self._unclaimed: dict[tuple[int, int, str], list[Member]] = {}
        pending = [parsed.tree.root_node]
        while pending:
            node = pending.pop()
            children = node.named_children
            pending += reversed(children)
            for member in children if node.type in _HOLDS_MEMBERS else ():
                self._by_lines[member.start_point[0] + 1, member.end_point[0] + 1].append(member)

    def member(self, name: str, start_line: int, end_line: int, branches: int) -> Member:
        """Return the unit on these lines. Its name and count tell it from others that are there.

        Ask once for each: overloads that share their lines come in order.
        """
        key = start_line, end_line, simple_name(name)
        if key not in self._unclaimed:
            self._unclaimed[key] = [_read(node, self._source) for node in self._named(*key)]
        members = self._unclaimed[key]
        if not members:
            return Member([], [], set(), self._source)
        misfits = [abs(len(member.branches) - branches) for member in members]
        return members.pop(misfits.index(min(misfits)))

    def branching_fields(self, name: str, start_line: int, end_line: int) -> dict[str, Code]:
        """Return a class's fields and enum constants whose values have branches, by name."""
        fields = {}
        for node in self._named(start_line, end_line, simple_name(name))[:1]:
            for member in members_of(node.child_by_field_name("body") or node):
                if member.type in FIELDS and (code := _values_of(member, self._source)).branches:
                    fields[_name_of(member)] = code
        return fields

    def _named(self, start_line: int, end_line: int, name: str) -> list[Node]:
        nodes = self._by_lines[start_line, end_line]
        return [node for node in nodes if _name_of(node) == name] or nodes


def simple_name(unit: str) -> str:
    """Return `f` for `f(int)` and for `ONE.f(int)`."""
    return unit.partition("(")[0].rpartition(".")[2]


def _name_of(member: Node) -> str:
    name = (member.child_by_field_name("declarator") or member).child_by_field_name("name")
    return (name.text or b"").decode(errors="replace") if name else ""


def _values_of(field: Node, source: bytes) -> Code:
    """Measure a field without the class body that an enum constant may have."""
    values = [part for part in field.named_children if part.type in _VALUES]
    if not values:
        return Code()
    with deep_recursion():
        code = measure_fragment(source, *values).code
    code.start_line, code.end_line = field.start_point[0] + 1, field.end_point[0] + 1
    return code


def _read(root: Node, source: bytes) -> Member:
    own = root.child_by_field_name("body") if root.type in METHODS else None
    member = Member([], [Body(own or root, [], [], [])], set(), source)
    for body in member.bodies:  # which grow in number as inner methods are met
        _read_body(body, member)
    return member


def _read_body(body: Body, member: Member) -> None:
    branches, blocks, source = member.branches, body.blocks, member.source
    pending: list[Node | int] = [body.node]  # a number stands for the end of that block
    structures_before: list[int] = []  # for each block
    structures = 0
    while pending:
        node = pending.pop()
        if isinstance(node, int):
            ended, start = blocks[node].node, blocks[node].branches.start
            blocks[node] = Block(ended, range(start, len(body.branches)))
            if ended.type in STRUCTURES and structures - structures_before[node] > 2:
                at = body.branches[start]
                branches[at] = branches[at]._replace(is_nest=True)
            continue
        if node.type in METHODS and (inner := node.child_by_field_name("body")):
            body.inner.append(inner)
            member.bodies.append(Body(inner, [], [], []))
            continue
        if node.type in _BLOCKS:
            pending.append(len(blocks))
            blocks.append(Block(node, range(len(body.branches), 0)))
            structures_before.append(structures)
            structures += node.type in STRUCTURES
        if node.type in ("method_invocation", "method_reference"):
            name = node.child_by_field_name("name") or node.children[-1]
            member.calls.add(source[name.start_byte : name.end_byte].decode(errors="replace"))
        for branch in own_branches(node, source):
            body.branches.append(len(branches))
            branches.append(branch)
        pending += reversed(node.named_children)
