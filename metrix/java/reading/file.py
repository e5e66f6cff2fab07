"""Extract the facts of one file."""

from itertools import accumulate

import msgspec
from tree_sitter import Node

from metrix.java.depth import DEEPEST_CLASS, TOO_DEEP, deep_recursion
from metrix.java.facts import (
    GENERATED,
    INTERFACES,
    LITERAL_TYPES,
    PUBLIC,
    Body,
    FileFacts,
    Outline,
    TypeDeclaration,
)
from metrix.java.generated import has_generated_marker
from metrix.java.lombok.config import DEFAULT_CONFIG, LombokConfig
from metrix.java.lombok.members import add_members
from metrix.java.reading.declarations import ClassReader
from metrix.java.reading.lombok_annotations import LombokReader
from metrix.java.reading.tokens import count_tokens
from metrix.java.reading.walk import Utf8Text, Walk
from metrix.java.syntax import TYPE_DECLARATIONS, Parsed, parse


def extract_facts(
    source: bytes, *, even_if_generated: bool = True, lombok: LombokConfig = DEFAULT_CONFIG
) -> FileFacts:
    """Return what a file says, or else why it cannot be measured."""
    marked = has_generated_marker(source)
    if marked and not even_if_generated:
        return FileFacts(generated=True)  # such files are often the largest by far
    parsed = parse(source)
    if b"\0" in source:  # UTF-16 shows its marker only when it is decoded
        marked = has_generated_marker(parsed.text)
    if parsed.problem:
        return FileFacts(generated=marked, problem=(parsed.problem.line, parsed.problem.message))
    package, imports = _read_header(parsed.header.decode())
    try:
        with deep_recursion():
            types, bodies = _read_types(parsed, imports, lombok)
    except RecursionError:
        return FileFacts(generated=marked, problem=(1, TOO_DEEP))
    top_level = [declaration for declaration in types if declaration.outer < 0]
    annotated = bool(top_level) and all(declaration.flags & GENERATED for declaration in top_level)
    return FileFacts(
        package,
        [declaration.name for declaration in top_level],
        msgspec.msgpack.encode(Outline(imports, types)),
        msgspec.msgpack.encode(bodies),
        generated=marked or annotated,
    )


def _read_header(header: str) -> tuple[str, list[str]]:
    package, imports = "", []
    for statement in header.split(";"):
        match statement.split():
            case ["import", name]:
                imports.append(name)
            case ["import", "static" | "module" as modifier, *name] if name[0][0] != ".":
                imports.append(f"{modifier} {''.join(name)}")
            case ["import", *name]:
                imports.append("".join(name))
            case ["package", *name]:
                package = "".join(name)
    return package, imports


def _read_types(
    parsed: Parsed, imports: list[str], lombok: LombokConfig
) -> tuple[list[TypeDeclaration], list[Body]]:
    """Return the named types in the order in which they begin, and then the implicit ones."""
    source, root = parsed.source, parsed.tree.root_node
    text = source.decode() if source.isascii() else Utf8Text(source)
    code_lines_up_to = [0, *accumulate(map(bool, source.split(b"\n")))]
    top_level = root.named_children
    if any(node.type == "method_declaration" for node in top_level):
        top_level = [root]
    pending = [(node, -1, 0) for node in reversed(top_level)]
    types: list[TypeDeclaration] = []
    nodes, bodies = [], []
    while pending:
        node, outer, depth = pending.pop()
        if depth > DEEPEST_CLASS:
            raise RecursionError
        walk = Walk(text)
        declaration = TypeDeclaration("", TYPE_DECLARATIONS.get(node.type, "class"), 0, outer)
        reader = ClassReader(walk, declaration, named=True)
        if node is root:
            reader.read_members(node)
        elif node.type in TYPE_DECLARATIONS:
            reader.read(node)
        else:
            continue
        if outer >= 0 and types[outer].kind in INTERFACES:
            declaration.flags |= PUBLIC
        for code in reader.methods + [unit.code for unit in walk.units]:
            code.lines = code_lines_up_to[code.end_line] - code_lines_up_to[code.start_line - 1]
        pending += [(member, len(types), depth + 1) for member in reversed(reader.member_types)]
        types.append(declaration)
        nodes.append(node)
        bodies.append(
            Body(
                node.start_point[0] + 1,
                node.children[-1].end_point[0] + 1,
                count_tokens(_own_code(source, node, reader.member_types)),
                walk.constructs,
                reader.methods,
                walk.code,
                walk.units,
                walk.scopes,
                list(walk.rows)[len(LITERAL_TYPES) :],
            )
        )
    if b"lombok." in parsed.header or b"@lombok." in source:
        read = LombokReader(text, imports).read
        classes = {at: read(node, types[at]) for at, node in enumerate(nodes) if node is not root}
        add_members(types, classes, lombok)
    return types, bodies


def _own_code(source: bytes, node: Node, member_types: list[Node]) -> bytes:
    pieces, start = [], node.start_byte
    for member in member_types:
        one_line = member.start_point[0] == member.end_point[0]
        pieces += [source[start : member.start_byte], b" " if one_line else b"\n"]
        start = member.end_byte
    return b"".join([*pieces, source[start : node.end_byte]])
