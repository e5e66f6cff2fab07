"""Read a file's `Layout` from its syntax."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import msgpack
from tree_sitter import Node

from metrix.coverage.layout import Layout, Routine, Statement
from metrix.java.constants import Constants, operands
from metrix.java.disguises.records import unwrapped
from metrix.java.extraction.jumps import JUMPS, TRIES
from metrix.java.lexical import LITERAL
from metrix.java.syntax import TYPE_DECLARATIONS, Parsed, members_of, parse
from metrix.repo.snapshot import Reader, SourceFile

_SIMPLE = frozenset(
    {"expression_statement", "return_statement", "throw_statement", "local_variable_declaration"}
)
_CONDITIONAL = frozenset({"if_statement", "while_statement", "do_statement", "for_statement"})
_CLASS_BODIES = frozenset({"class_body", "enum_body", "interface_body"})
_HAS_CODE = re.compile(rb"[(=]|\+\+|--|\b(?:return|throw)\b")
_MAY_BRANCH = re.compile(rb"[?<>!{@]|==|&&|\|\||\binstanceof\b")
_DECIDES = re.compile(rb"\?|&&|\|\|")
_NO_CODE = re.compile(rb"(?:package|import)\s[^;]*;|")
_IDLE = re.compile(rb"(?:[{}\s]|else|try|finally|do|@\w++)+")
_DOES_NOTHING = re.compile(rb"(?:[{};\s]|return\b|super\s*\(\s*\))+")
_GENERATED = re.compile(rb"@[\w.]*Generated")


def encoded_layouts(reader: Reader, files: Sequence[SourceFile]) -> list[bytes]:
    """Return the layout of each file."""
    contents = (each if isinstance(each, bytes) else b"" for each in reader.read(files))
    return [msgpack.encode(layout_of(content)) for content in contents]


def layout_of(content: bytes) -> Layout:
    """Return the layout of a file's bytes."""
    parsed = parse(content)
    return Layout() if parsed.problem else _Reader(parsed).layout


class _Reader:
    def __init__(self, parsed: Parsed) -> None:
        source, root = parsed.source, parsed.tree.root_node
        self._javadoc = {n for n, line in enumerate(parsed.text.split(b"\n"), 1) if b"/**" in line}
        self._source, self._constants = source, Constants(source, root)
        lines = list(enumerate(source.split(b"\n"), 1))
        self.layout = Layout(
            lines={number for number, text in lines if not _NO_CODE.fullmatch(text)},
            idle={number for number, text in lines if _IDLE.fullmatch(text)},
        )
        self.layout.lines.add(1)  # where Eclipse's compiler puts a reference such as `int[]::new`
        self.layout.has_hidden_members = b"lombok" in parsed.text
        self._classes: list[tuple[Node, str | None]] = [(root, "")]
        """Each body yet to be read, with the start of its member types' names, if they have any."""
        for body, prefix in self._classes:
            self._read_members(body, prefix)

    def _text(self, node: Node | None) -> bytes:
        return self._source[node.start_byte : node.end_byte] if node else b""

    def _read_members(self, body: Node, prefix: str | None) -> None:
        for member in map(unwrapped, members_of(body)):
            name = self._text(member.child_by_field_name("name")).decode()
            if member.type.startswith("enum_"):  # Eclipse's compiler has code on their Javadoc
                before = member.prev_sibling.end_point[0] if member.prev_sibling else 0
                above = range(before + 1, member.start_point[0] + 1)
                self.layout.lines |= self._javadoc.intersection(above)
            inside = member.child_by_field_name("body")
            if inside and member.type in TYPE_DECLARATIONS:
                name = name.replace("$", ".")
                self._classes.append((inside, None if prefix is None else f"{prefix}{name}."))
                if prefix is not None:
                    self._note_class(member, prefix + name)
            elif member.type != "method_declaration":
                self._read_routine(member, (prefix or "")[:-1], "", 0)
            elif inside:
                self._read_routine(member, (prefix or "")[:-1], name, len(_parameters(member)))
                body_starts = inside.start_point[0] + 1
                if all(part.start_point[0] >= body_starts for part in inside.children[1:]):
                    self.layout.idle.update(range(member.start_point[0] + 1, body_starts + 1))

    def _note_class(self, node: Node, name: str) -> None:
        self.layout.classes.add(name)
        if self._is_generated(node):
            self.layout.generated.add(name)
        for component in _parameters(node):
            self.layout.components.add((name, self._text(component.children[-1]).decode()))

    def _is_generated(self, declaration: Node) -> bool:
        return bool(_GENERATED.search(self._text(declaration.child(0))))

    def _is_empty_constructor(self, node: Node) -> bool:
        body = node.child_by_field_name("body") if node.type == "constructor_declaration" else None
        return bool(_DOES_NOTHING.fullmatch(self._text(body))) and not _parameters(node)

    def _read_routine(self, node: Node, owner: str, name: str, parameters: int) -> None:
        is_accessor = not parameters and (owner, name) in self.layout.components
        may_be_absent = is_accessor or self._is_generated(node) or self._is_empty_constructor(node)
        routine = Routine(owner, name, parameters, *_lines(node, node), may_be_absent)
        self.layout.routines.append(routine)
        pending, is_live = node.named_children[::-1], True
        while pending:
            part = pending.pop()
            if part.type in _CLASS_BODIES:
                self._classes.append((part, None))
                continue
            if part.type in _CONDITIONAL and (condition := part.child_by_field_name("condition")):
                tests = operands(condition)
                if not any(map(self._constants.may_be_constant, tests)):
                    if is_live and part.type != "do_statement":  # whose body may always jump
                        routine.statements.append(
                            Statement(*_lines(part, condition), 2 * len(tests))
                        )
                elif self._text(condition).strip(b"() ") != b"true":
                    is_live = False  # the compiler may drop a branch, and all that follows a jump
            elif part.type in TRIES and self._may_be_dropped(part):
                is_live = False
            elif part.type in _SIMPLE and is_live:
                routine.statements += self._simple(part)
            if part.type not in _SIMPLE or b"{" in self._text(part):
                pending += part.named_children[::-1]

    def _may_be_dropped(self, attempt: Node) -> bool:
        """Say whether some statements of a `try` may be missing from a report.

        One without code catches nothing, a `finally` that jumps replaces the jumps before it, and
        JaCoCo hides code that closes a resource.
        """
        last = attempt.children[-1]
        cleanup = last.children[-1].named_children if last.type == "finally_clause" else []
        return (
            not _HAS_CODE.search(self._text(attempt.child_by_field_name("body")))
            or any(statement.type in JUMPS for statement in cleanup)
            or b"addSuppressed" in self._text(attempt)
        )

    def _simple(self, node: Node) -> Iterator[Statement]:
        text = LITERAL.sub(b"0", self._text(node))
        if node.type == "local_variable_declaration" and (b"=" not in text or b"final" in text):
            return
        if node.parent and node.parent.type == "switch_rule":  # its value may be a mere constant
            return
        around = (
            self._source[node.start_byte - 1 : node.start_byte]
            + self._source[node.end_byte : node.end_byte + 1]
        )
        may_branch = around != b"\n\n" or bool(_MAY_BRANCH.search(text))
        tests = _tests(node) if _DECIDES.search(text) and b"{" not in text else []
        must_branch = bool(tests) and not any(map(self._constants.may_be_constant, tests))
        yield Statement(*_lines(node, node), 2 * must_branch, may_branch)


def _tests(statement: Node) -> list[Node]:
    """Return what the `?:`, `&&` and `||` of a statement decide on."""
    found, pending = [], [statement]
    while pending:
        node = pending.pop()
        parts = node.named_children
        if node.type == "ternary_expression":
            found += operands(parts[0])
        elif node.type == "binary_expression" and node.children[1].type in ("&&", "||"):
            found += (parts := operands(node))
        pending += parts
    return found


def _lines(first: Node, last: Node) -> tuple[int, int]:
    return first.start_point[0] + 1, last.end_point[0] + 1


def _parameters(declaration: Node) -> list[Node]:
    lists = declaration.children_by_field_name("parameters")
    parameters = chain.from_iterable(each.named_children for each in lists)
    return [parameter for parameter in parameters if parameter.type != "receiver_parameter"]
