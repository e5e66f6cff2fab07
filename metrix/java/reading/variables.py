"""Read the parts that declarations of fields, parameters and locals share."""

import re
from typing import NamedTuple

from tree_sitter import Node

from metrix.java import facts
from metrix.java.reading.walk import VISIT, Walk, kind

MODIFIERS = kind("modifiers")
_SPREAD = kind("spread_parameter")
_RECEIVER = kind("receiver_parameter")
_KEYWORD_FLAGS = {
    "public": facts.PUBLIC,
    "protected": facts.PROTECTED,
    "private": facts.PRIVATE,
    "static": facts.STATIC,
    "abstract": facts.ABSTRACT,
}
_ANNOTATION_FLAGS = {"Deprecated": facts.DEPRECATED, "Generated": facts.GENERATED}
_ANNOTATION_NAME = re.compile(r"@\s*([\w$.]+)")


class Parameters(NamedTuple):
    """A parameter list. Varargs are written as an array."""

    names: list[str]
    types: tuple[str, ...]
    flags: int


def read_modifiers(walk: Walk, node: Node) -> int:
    """Visit a list of modifiers, and return its flags."""
    written = walk.text[node.start_byte : node.end_byte]
    flags = walk.modifiers.get((walk.scope, written))
    if flags is not None:
        return flags
    flags, is_counted = 0, "(" in written  # an annotation's arguments are code
    for part in node.children:
        word = part.type
        if word in _KEYWORD_FLAGS:
            flags |= _KEYWORD_FLAGS[word]
        elif word == "synchronized" or word == "volatile":
            walk.constructs.concurrency += 1
            is_counted = True
        elif part.is_named:
            VISIT[part.kind_id](walk, part)
            flags |= _ANNOTATION_FLAGS.get(walk.source(part.children[1]).rpartition(".")[2], 0)
    if not is_counted:
        walk.modifiers[walk.scope, written] = flags
    return flags


def split_modifiers(walk: Walk, node: Node) -> tuple[int, list[Node]]:
    """Return a declaration's flags, and its named parts after the modifiers."""
    parts = node.named_children
    if parts[0].kind_id == MODIFIERS:
        return read_modifiers(walk, parts[0]), parts[1:]
    return 0, parts


def read_declarator(walk: Walk, node: Node, written: str) -> tuple[str, str, Node | None]:
    """Return the name, whole type and value of `a[] = value`, declared with the type `written`."""
    parts = node.children
    name = walk.source(parts[0])
    if len(parts) % 2 == 0:
        written += walk.source(parts[1])
    return name, written, parts[-1] if len(parts) > 2 else None


def declare_parameters(walk: Walk, node: Node) -> Parameters:
    """Make each parameter in a list a local variable."""
    names, types, flags = [], [], 0
    for parameter in node.named_children:
        if parameter.kind_id == _RECEIVER:
            continue
        _, parts = split_modifiers(walk, parameter)
        written = walk.source(parts[0])
        if parameter.kind_id == _SPREAD:
            before_name = walk.text[parts[0].end_byte : parts[-1].start_byte]
            for annotation in _ANNOTATION_NAME.findall(before_name):
                walk.type_row(annotation.rstrip("."))
            name, written, flags = walk.source(parts[-1]), f"{written}[]", facts.VARARGS
        else:
            name = walk.source(parts[1])
            if len(parts) > 2:
                written += walk.source(parts[2])
        if name != "this":
            walk.locals[name] = facts.UNKNOWN if written == "var" else walk.type_row(written)
            names.append(name)
            types.append(written)
    return Parameters(names, tuple(types), flags)
