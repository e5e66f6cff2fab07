"""Find the delimiter, the headings and the rows among whatever else a CSV file holds."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from metrix.errors import MetrixError
from metrix.tabular.grid import MAX_BYTES, Grid

_DELIMITERS = "\t;|,"  # a tie goes to the earlier: commas also occur inside numbers
_SAMPLE_ROWS = 60
_SAMPLE_CHARACTERS = 1 << 20
_FEWEST_UNMATCHED = 5
_END = "\uffff"  # a code point that Unicode keeps out of texts
_QUOTED_CELL = re.compile(rf'(?<![^\n {_DELIMITERS}])"(?:[^"]++|"")*+(?:"|\Z)')
_LETTER = re.compile(r"[^\W\d_]")
_NUMBER = re.compile(r"[-+.,\d]*\d")
_SUMMARY = re.compile(r"(grand |sub)?totals?:?|sum:?|average:?|mean:?", re.IGNORECASE)

Row = tuple[int, list[str]]
"""A line number, and the cells that start on that line."""

csv.field_size_limit(MAX_BYTES)  # Python's own limit, 128 KiB, is less than a pasted log


class Table(NamedTuple):
    """The table in a CSV file. Its rows are read on demand, and may be of any width."""

    headings: list[str]
    delimiter: str
    rows: Iterator[Row]


def csv_table(text: str) -> Table:
    """Return the table, without titles, notes and empty rows."""
    opening = text[:_SAMPLE_CHARACTERS]
    # A quoted stack trace is full of tabs, which say nothing about the file's delimiter.
    unquoted = _QUOTED_CELL.sub("x", opening)
    delimiter = max(_DELIMITERS, key=lambda candidate: _regularity(unquoted, candidate))
    heading_line, headings = _heading_row(_sample(opening, delimiter))
    named = _without_padding(headings)
    rows = (
        (line, cells)
        for line, cells in _rows(text, delimiter)
        if line > heading_line and not _is_note(cells, named)
    )
    return Table(headings, delimiter, rows)


def csv_grid(text: str) -> Grid:
    """Return the cells of the table, in rows as wide as the headings and without a total."""
    headings, delimiter, rows = csv_table(text)
    grid = Grid(headings, delimiter)
    grid.check_size(text.count("\n") - 1)
    named = _without_padding(headings)
    short: dict[int, list[int]] = {}  # the lines of each width
    for line, cells in rows:
        if len(cells) < len(named):
            short.setdefault(len(cells), []).append(line)
        if not any(cells[len(headings) :]):
            cells = (cells + [""] * (len(headings) - len(cells)))[: len(headings)]
        grid.add(line, cells)
    # Where two tables were joined, the rows that the second lacks all end after the first. A few
    # short rows, or rows that lack one cell, are damaged instead.
    for width, lines in short.items():
        if len(lines) < _FEWEST_UNMATCHED or width == len(headings) - 1:
            raise grid.width_error(lines[0], width)
    if grid.rows and is_total(grid.rows[-1]):
        del grid.rows[-1], grid.lines[-1]
    return grid


def is_total(cells: Sequence[str]) -> bool:
    """Say whether a row opens with a word such as "Total"."""
    return bool(_SUMMARY.fullmatch(next(filter(None, cells), "")))


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # Only a quote that is never closed takes this last line into its cell.
    lines = chain(io.StringIO(text), ["\n", _END])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for raw in reader:
            if raw == [_END]:
                return
            if raw and raw[-1].endswith(_END):
                raise csv.Error("the file ends inside it")
            cells = list(map(str.strip, raw))
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise MetrixError(f"line {line} is not CSV ({error}); is a quote left open?") from error


def _sample(text: str, delimiter: str) -> list[Row]:
    """Return the first rows. `text` is only the file's opening, so it may end inside a cell."""
    rows: list[Row] = []
    with suppress(MetrixError):
        rows.extend(islice(_rows(text, delimiter), _SAMPLE_ROWS))
    return rows


def _regularity(text: str, delimiter: str) -> int:
    """Count the first rows that `delimiter` cuts into as many cells as it does another."""
    widths = Counter(len(cells) for _, cells in _sample(text, delimiter) if len(cells) > 1)
    usual, *others = sorted(widths.values(), reverse=True) or [0]
    return usual + sum(count for count in others if count > 1)


def _heading_row(sample: list[Row]) -> Row:
    """Return the first row that is about as full as the rows below it: titles are emptier."""
    if not sample:
        raise MetrixError("the file is empty")
    filled = [sum(map(bool, cells)) for _, cells in sample]
    usual = sorted(filled)[len(filled) * 3 // 4]
    if usual < 2:
        raise MetrixError("found no columns that commas, semicolons or tabs separate")
    first = next(at for at, count in enumerate(filled) if count > 1 and count >= 0.6 * usual)
    line, cells = sample[first]
    if 2 * sum(bool(_LETTER.search(cell)) for cell in cells) <= filled[first]:
        raise MetrixError(f"line {line} holds values, not headings; add a row of column names")
    return line, cells


def _without_padding(cells: list[str]) -> list[str]:
    return cells[: max(at for at, cell in enumerate(cells) if cell) + 1]


def _is_note(cells: list[str], headings: list[str]) -> bool:
    """Whether this row is a remark, or the headings again."""
    if cells[: len(headings)] == headings:
        return True
    lone = len(cells) - cells.count("") == 1 and (len(headings) > 2 or len(cells) == 1)
    remark = lone or (cells[0].startswith("#") and len(cells) < len(headings))
    return remark and not _NUMBER.fullmatch("".join(cells))
