"""Add an item to a list in someone's YAML file, keeping all that it holds, comments included."""

import textwrap
from typing import Any

import yaml

_LIST = "tag:yaml.org,2002:seq"
_SINGLE_VALUES = ("tag:yaml.org,2002:str", "tag:yaml.org,2002:map")


class LayoutError(Exception):
    """The file is written in a way that lines cannot safely be added to."""


def top_level(content: bytes) -> dict[str, yaml.Node]:
    """Return the top-level entries. Tags such as GitLab's !reference are not interpreted."""
    try:
        documents = list(yaml.compose_all(content, yaml.SafeLoader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" (line {mark.line + 1})" if mark else ""
        raise LayoutError(f"it is not valid YAML{where}") from error
    if documents[1:] and list(_entries(documents[0])) == ["spec"]:
        del documents[0]  # GitLab's header
    if documents[1:]:
        raise LayoutError("it holds several YAML documents")
    return _entries(documents[0]) if documents else {}


def _entries(root: yaml.Node) -> dict[str, yaml.Node]:
    if root.value == "":
        return {}
    if not isinstance(root, yaml.MappingNode):
        raise LayoutError("it is not a YAML mapping")
    return {str(key.value): value for key, value in root.value}


def on_one_line(item: str) -> str:
    """Return a list item in the form that fits into a message."""
    (value,) = yaml.safe_load(item)
    return " ".join(yaml.safe_dump(value, default_flow_style=True, sort_keys=False).split())


def with_item(content: bytes, key: str, item: str) -> bytes:
    """Return `content` with `item`, a line or more starting with "- ", last in the list `key`."""
    node = top_level(content).get(key)
    if node is None:
        result = _with_lines(content, None, f"{key}:\n{textwrap.indent(item, '  ')}")
    elif isinstance(node, yaml.SequenceNode) and not node.flow_style:
        result = _with_lines(content, node, item)
    elif node.tag == _LIST and "\n" not in item.strip():
        result = _with_flow_item(content, node, on_one_line(item))
    else:
        raise LayoutError(f"its `{key}` is not a list with one item to a line")
    old = _plain(content)
    _require_meaning(result, {**old, key: [*old.get(key, []), *yaml.load(item, yaml.BaseLoader)]})
    return result


def as_list(content: bytes, key: str) -> bytes:
    """Return `content` with a single value under `key` turned into a list of that value."""
    node = top_level(content).get(key)
    if node is None or node.tag not in _SINGLE_VALUES:
        return content
    start, end = node.start_mark, node.end_mark
    lines = content.splitlines(keepends=True)
    if lines[start.line][: start.column].isspace():  # it has lines of its own
        for at in range(start.line + 1, min(end.line + 1, len(lines))):
            if lines[at].startswith(b" "):
                lines[at] = b"  " + lines[at]
        result = _inserted(b"".join(lines), start, "- ")
    else:
        result = _inserted(_inserted(content, end, "]"), start, "[")
    old = _plain(content)
    _require_meaning(result, {**old, key: [old[key]]})
    return result


def with_word(content: bytes, table: str, key: str, word: str) -> bytes:
    """Return `content` with `word` in the list `key` of the mapping `table`."""
    outer = top_level(content).get(table)
    old = _plain(content)
    entries = old.get(table, {})
    if not (isinstance(entries, dict) and isinstance(entries.get(key, []), list)):
        raise LayoutError(f"its `{table}` has no list `{key}`")
    if word in entries.get(key, []):
        return content
    inner = {name.value: value for name, value in outer.value}.get(key) if outer else None
    if outer is None:
        result = _with_lines(content, None, f"{table}:\n  {key}: [{word}]\n")
    elif inner is None:
        result = _with_lines(content, outer, f"{key}: [{word}]\n")
    elif not inner.flow_style:
        result = _with_lines(content, inner, f"- {word}\n")
    else:
        result = _with_flow_item(content, inner, word)
    _require_meaning(result, {**old, table: {**entries, key: [*entries.get(key, []), word]}})
    return result


def _with_flow_item(content: bytes, node: yaml.Node, item: str) -> bytes:
    """Add an item to a list in brackets."""
    if node.value:
        return _inserted(content, node.value[-1].end_mark, f", {item}")
    return _inserted(content, node.start_mark, item, after=len("["))


def _inserted(content: bytes, mark: yaml.Mark, text: str, after: int = 0) -> bytes:
    """Insert text so many characters after a mark, whose column does not count a BOM."""
    lines = content.splitlines(keepends=True)
    line = lines[mark.line].decode(errors="surrogateescape")
    at = mark.column + after + line.startswith("\ufeff")
    lines[mark.line] = f"{line[:at]}{text}{line[at:]}".encode(errors="surrogateescape")
    return b"".join(lines)


def _with_lines(content: bytes, node: yaml.Node | None, addition: str) -> bytes:
    """Add lines at the end of a list or mapping, indented as it is; or else of the file."""
    lines = content.splitlines(keepends=True)
    at = len(lines)
    if node:
        at = node.end_mark.line + (node.end_mark.column > 0)
        addition = textwrap.indent(addition, " " * node.start_mark.column)
        if lines[at - 1][: node.end_mark.column].isspace():
            at -= 1  # it ends where the next key of the mapping around it begins
        while not lines[at - 1].strip() or lines[at - 1].startswith(b"#"):
            at -= 1  # these introduce whatever follows
    elif lines and lines[-1].strip() == b"...":
        at -= 1
    if at and not lines[at - 1].endswith((b"\n", b"\r")):
        addition = f"\n{addition}"
    line_end = "\r\n" if b"\r\n" in content else "\n"
    return b"".join([*lines[:at], addition.replace("\n", line_end).encode(), *lines[at:]])


def _plain(content: bytes) -> dict[str, Any]:
    try:
        *_, last = None, *yaml.load_all(content, yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise LayoutError("adding lines would change its meaning") from error
    return last or {}


def _require_meaning(content: bytes, expected: dict[str, Any]) -> None:
    if _plain(content) != expected:
        raise LayoutError("adding lines would change its meaning")
