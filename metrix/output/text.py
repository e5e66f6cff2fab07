"""Text for any output: users' words kept as text, and numbers as people read them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

import msgspec

from metrix.wording import counted

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def printable(text: str) -> str:
    """Spell out control characters, so that they cannot steer a terminal or break a line."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def percent(share: float) -> str:
    """Return a share in whole per cent."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def horizon(days: int) -> str:
    """Return "a year", or a number of days."""
    return "a year" if days == 365 else counted(days, "day")


def fix_count(expected: float) -> str:
    """Return a number of expected fixes, with a decimal only where it is small."""
    return f"{expected:,.{int(expected < 9.95)}f}"


def shortened(path: str, width: int) -> str:
    """Drop folders from the middle of a path until it fits, as far as that can be done."""
    first, *rest = path.split("/")
    while len(path) > width and len(rest) > 1:
        del rest[0]
        path = "/".join([first, "...", *rest])
    return path


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return CSV in which no cell is a formula to a spreadsheet."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(map(_cell, header))
    writer.writerows([_cell(v) if isinstance(v, str) else v for v in row] for row in rows)
    return buffer.getvalue()


def as_json(document: object) -> bytes:
    """Return UTF-8 JSON on one line."""
    return msgspec.json.encode(document) + b"\n"


def _cell(text: str) -> str:
    return printable(f"'{text}" if text.startswith(_FORMULA_STARTS) else text)
