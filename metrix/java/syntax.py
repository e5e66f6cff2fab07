"""Turn a file's bytes into a syntax tree of its code alone."""

import re
from functools import cache
from typing import NamedTuple

import tree_sitter_java
from tree_sitter import Language, Node, Parser, Tree

from metrix.java.decoding import LARGEST_FILE, readings
from metrix.java.depth import DEEPEST_CLASS, TOO_DEEP
from metrix.java.disguises import disguised
from metrix.java.disguises.punctuation import SPACED_ANNOTATION_TYPE
from metrix.java.disguises.records import parse_with_wrapped_records
from metrix.java.escapes import without_unicode_escapes
from metrix.java.lexical import COMMENT_OR_LITERAL, LITERAL, NAME
from metrix.java.line_ends import with_plain_line_ends

JAVA = Language(tree_sitter_java.language())
TYPE_DECLARATIONS = {
    "class_declaration": "class",
    "interface_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
    "annotation_type_declaration": "annotation",
}
CONSTRUCTORS = frozenset({"constructor_declaration", "compact_constructor_declaration"})
METHODS = CONSTRUCTORS | {"method_declaration", "annotation_type_element_declaration"}

_HEADER = re.compile(
    rb"(?>(?:\s*+(?:(?:package|import(?:\s+(?:static|module)(?=\s+[^\s.]))?)\s+%b"
    rb"(?:\s*+\.\s*+(?:%b|\*))*\s*+)?;)*)" % (NAME, NAME)
)
_OPEN_TYPE_ARGUMENTS = re.compile(rb"(?:<[\w$.?\s]++)+")
_CONFLICT = re.compile(rb"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)
_BESIDE_TYPES = frozenset({";", "package_declaration", "import_declaration", "module_declaration"})
_COMPACT_MEMBERS = frozenset({"method_declaration", "local_variable_declaration"})


class SyntaxProblem(NamedTuple):
    """Why a file is not Java that can be measured."""

    line: int
    message: str


class Parsed(NamedTuple):
    """A file's code. Every token is on the line where it was written."""

    tree: Tree
    source: bytes
    """The UTF-8 that the tree's offsets point into. It has no comments, no indentation, and no
    package or import statements."""
    problem: SyntaxProblem | None
    header: bytes = b""
    """The package and import statements."""
    text: bytes = b""
    """The whole file in UTF-8, with its comments."""


def parse(source: bytes) -> Parsed:
    """Parse a file in any common encoding and of any Java version."""
    if len(source) > LARGEST_FILE:
        return _refused(f"larger than {LARGEST_FILE >> 20} MiB, the most that metrix reads")
    first = None
    for text in readings(source):
        parsed = _parse_text(text)
        if parsed.problem is None:
            return parsed
        first = first or parsed
    return (
        first
        if first and b"\0" not in first.text
        else _refused("not a text file in any known encoding")
    )


def _parse_text(text: bytes) -> Parsed:
    text = with_plain_line_ends(text).rstrip(b"\x1a \n")
    header, code = _split(text)
    if code.count(b"<") > DEEPEST_CLASS:  # the parser would need gigabytes if they are not closed
        runs = _OPEN_TYPE_ARGUMENTS.findall(code)
        if any(run.count(b"<") > DEEPEST_CLASS for run in runs):
            return _refused(TOO_DEEP)
    tree = _parser().parse(code)
    if tree.root_node.has_error or SPACED_ANNOTATION_TYPE.search(code):
        if marker := _CONFLICT.search(code):
            line = _line_of(marker, code)
            return Parsed(tree, code, SyntaxProblem(line, "merge conflict marker"), header, text)
        header, code = _split(without_unicode_escapes(text))
        tree = parse_with_wrapped_records(_parser(), disguised(code))
    return Parsed(tree, code, _first_problem(tree.root_node, code), header, text)


def members_of(body: Node) -> list[Node]:
    """Return what a type's body declares. In an enum the constants come first."""
    members = body.named_children
    if members and members[-1].type == "enum_body_declarations":
        return members[:-1] + members[-1].named_children
    return members


@cache
def _parser() -> Parser:
    return Parser(JAVA)


def _refused(message: str) -> Parsed:
    return Parsed(_parser().parse(b""), b"", SyntaxProblem(1, message))


def _split(text: bytes) -> tuple[bytes, bytes]:
    """Return the header and the code. Without the rest, parsing is a third quicker."""
    pieces = COMMENT_OR_LITERAL.split(text)
    if len(pieces) > 1 and pieces[-2].startswith(b"/*") and not pieces[-2][2:].endswith(b"*/"):
        pieces[-2] = b"*"  # a comment that never ends is an error, which the parser must see
    pieces[1::2] = [
        b"\n" * piece.count(b"\n") or b" " if piece.startswith(b"/") else piece
        for piece in pieces[1::2]
    ]
    code = b"\n".join(map(bytes.strip, b"".join(pieces).split(b"\n")))
    found = _HEADER.match(code)
    header = found[0] if found else b""
    return header, b"\n" * header.count(b"\n") + code[len(header) :]


def _first_problem(root: Node, code: bytes) -> SyntaxProblem | None:
    if root.has_error:
        # The grammar lets a string run on over lines, and so finds the error somewhere else.
        for literal in LITERAL.finditer(code):
            if not literal[0][1:].endswith(literal[0][:1]):
                return SyntaxProblem(_line_of(literal, code), "syntax error: unclosed quote")
        return _first_error(root, code)
    kinds = {node.type for node in root.children}
    allowed = _BESIDE_TYPES.union(TYPE_DECLARATIONS)
    if "method_declaration" in kinds:
        allowed |= _COMPACT_MEMBERS
    for node in root.children:
        if node.type not in allowed:
            return SyntaxProblem(node.start_point[0] + 1, "syntax error: code outside any class")
    return None


def _line_of(found: re.Match[bytes], code: bytes) -> int:
    return code.count(b"\n", 0, found.start()) + 1


def _first_error(node: Node, code: bytes) -> SyntaxProblem:
    file_end = node.end_byte
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    if node.is_missing:
        return SyntaxProblem(node.start_point[0] + 1, f"syntax error: missing {node.type}")
    # An error that swallows the rest of the file was found at its end, not at its start.
    if node.end_byte == file_end:
        return SyntaxProblem(node.end_point[0] + 1, "syntax error by the end of the file")
    near = code[node.start_byte : node.end_byte][:30].partition(b"\n")[0].decode(errors="ignore")
    return SyntaxProblem(node.start_point[0] + 1, f"syntax error near {near!r}")
