"""Weka's ARFF format: read dense or sparse, and written dense."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from metrix.errors import MetrixError
from metrix.tabular.grid import Grid

_QUOTED = r"""'(?>(?:[^'\\]|\\.)*)'|"(?>(?:[^"\\]|\\.)*)\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_VALUE = re.compile(rf"""\s*+((?:\d++\s++)?(?:{_QUOTED})|(?!['"])[^,%]*+)\s*+(,|%.*|$)""")
_WORD = re.compile(rf"""[\s,]*+(?:%.*|$|({_QUOTED}|[^\s,%'"][^\s,%]*+)(?![^\s,%]))""")
_NOMINAL = re.compile(rf"""\{{((?>{_QUOTED}|[^}}'"])*+)\}}""")
_WEIGHT = re.compile(r"""(?<=[\s,}])\{\s*+([0-9.+-][0-9.eE+-]*+)\s*+\}\s*+(?:%[^'"{]*+)?$""")
_SPARSE_VALUE = re.compile(r"([0-9]{1,9})\s+(.+)")
_START = re.compile(r"^[ \t]*@(relation|attribute)\s", re.IGNORECASE | re.MULTILINE)
_DATA = re.compile(r"^[ \t]*@data\b.*", re.IGNORECASE | re.MULTILINE)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_TO_ESCAPES = str.maketrans(
    {"\\": "\\\\", "'": "\\'", **{char: f"\\{letter}" for letter, char in _ESCAPES.items()}}
)
_HEAVIEST = 1e15
_PLAIN = re.compile(r"[\w./$-]+")


def is_arff(text: str) -> bool:
    """Whether `text` declares a relation or attributes near its start."""
    return bool(_START.search(text, 0, 1 << 18))


def arff_grid(text: str) -> Grid:
    """Return the attributes' names and the rows of values."""
    marker = _DATA.search(text)
    if not marker:
        raise MetrixError("this ARFF file has no @data line")
    declarations = text[: marker.start()].split("\n")
    grid = _declared(declarations)
    grid.check_size(text.count("\n", marker.end()) - 1)
    width = len(grid.headings)
    # What a sparse row means by leaving a value out.
    zeros = [grid.nominal.get(at, ["0"])[0] for at in range(width)]
    for line, content in enumerate(text[marker.end() :].split("\n"), len(declarations)):
        content = content.strip()
        if not content or content.startswith("%"):
            continue
        if "{" in content and (weight := _WEIGHT.search(content)):
            content = content[: weight.start()].rstrip().removesuffix(",")
            grid.weights[line] = _weight(weight[1], line)
        if content.startswith("{"):
            grid.add(line, _sparse_row(content, zeros, line))
        else:
            grid.add(line, _dense_row(content, width, line))
    return grid


def _weight(text: str, line: int) -> float:
    with suppress(ValueError):
        if (weight := float(text)) == 0 or 1 / _HEAVIEST <= weight <= _HEAVIEST:
            return weight
    raise MetrixError(
        f"line {line}: a row's weight must be 0, or from {1 / _HEAVIEST:g} to {_HEAVIEST:g}"
    )


def _declared(declarations: list[str]) -> Grid:
    grid = Grid([])
    for line, content in enumerate(map(str.strip, declarations), 1):
        if found := _ATTRIBUTE.fullmatch(content):
            if found[2].lower().startswith("relational"):
                raise MetrixError(f"line {line}: a relational attribute does not fit in a table")
            if nominal := _NOMINAL.match(found[2]):
                grid.nominal[len(grid.headings)] = _nominal_values(nominal[1], line)
            grid.headings.append(_unquoted(found[1]))
        elif content and not content.lower().startswith(("%", "@relation")):
            raise MetrixError(f"line {line} is not an ARFF declaration")
    return grid


def as_arff(
    relation: str, types: Mapping[str, str], rows: Iterable[Sequence[str | float | None]]
) -> str:
    """Return a file with these attributes, each with its type. None and "" are missing values."""
    lines = [f"@RELATION {_written(relation)}", ""]
    lines += [f"@ATTRIBUTE {_written(name)} {kind}" for name, kind in types.items()]
    lines += ["", "@DATA", *(",".join(map(_written, row)) for row in rows)]
    return "\n".join(lines) + "\n"


def _written(value: str | float | None) -> str:
    if value is None or value == "":
        return "?"
    if not isinstance(value, str) or _PLAIN.fullmatch(value):
        return str(value)
    return f"'{value.translate(_TO_ESCAPES)}'"


def _nominal_values(content: str, line: int) -> list[str]:
    values = _between_commas(content)
    if values is None or len(values) == 1:
        values = _words(content)
    if values is None:
        raise _bad_quote(line)
    return values or [""]


def _dense_row(content: str, width: int, line: int) -> list[str]:
    """Split at commas, which allows spaces in a bare value, or else as Weka does."""
    values = _between_commas(content)
    if values is not None and len(values) == width:
        return values
    words = _words(content)
    if words is not None and (len(words) == width or values is None or len(values) == 1):
        return words
    if values is None:
        raise _bad_quote(line)
    return values


def _between_commas(content: str) -> list[str] | None:
    if not any(mark in content for mark in "'\"%"):
        return [value.strip() for value in content.split(",")]
    values, at = [], 0
    while found := _VALUE.match(content, at):
        values.append(_unquoted(found[1].strip()))
        if found[2] != ",":
            return values
        at = found.end()
    return None


def _words(content: str) -> list[str] | None:
    """Return the values that commas, tabs or spaces separate, in any mixture."""
    values: list[str] = []
    at = 0
    while found := _WORD.match(content, at):
        if found[1] is None:
            return values
        values.append(_unquoted(found[1]))
        at = found.end()
    return None


def _bad_quote(line: int) -> MetrixError:
    return MetrixError(f"line {line} has text after a closing quote, or a quote left open")


def _sparse_row(content: str, zeros: list[str], line: int) -> list[str]:
    row, entries = zeros.copy(), _between_commas(content[1:].rpartition("}")[0])
    if entries is None:
        raise _bad_quote(line)
    for entry in filter(None, entries):
        found = _SPARSE_VALUE.fullmatch(entry)
        if not found or int(found[1]) >= len(row):
            raise MetrixError(f"line {line}: {entry[:40]!r} is not a column's index and a value")
        row[int(found[1])] = _unquoted(found[2])
    return row


def _unquoted(value: str) -> str:
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), value[1:-1])
    return value
