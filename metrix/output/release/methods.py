"""The methods to read and their changed code, alike in HTML and in Markdown."""

import re
from typing import NamedTuple

from metrix.changes.advice import Reading
from metrix.changes.forecast import EditedUnit
from metrix.output.markdown import Link
from metrix.output.release.wording import source_url
from metrix.output.text import shortened
from metrix.release.contents import Contents
from metrix.release.passages import CodeLine, Passage
from metrix.scoring.plan import Stop
from metrix.wording import counted

CODE_KEY = "In the code, + is a changed line, ! is one to look at first, and - borders a deletion."
_LONGEST_NAME = 50
_LONGEST_PATH = 70
_LONG_PARAMETERS = re.compile(r"\([^()]{25,}\)")


class ReadingRow(NamedTuple):
    """A method to read, as it is shown."""

    name: Link
    path: str
    size: str
    marks: list[Link]
    reasons: str
    steps: list[str]

    @property
    def short_path(self) -> str:
        """Its path, without the folders in the middle that would not fit on a line."""
        return shortened(self.path, _LONGEST_PATH)


def reading_row(contents: Contents, reading: Reading) -> ReadingRow:
    """Return what is shown of a method to read."""
    path = reading.path
    sizes = {"changed line": reading.changed_lines, "deletion": len(reading.deletions)}
    url = source_url(contents, path, reading.start_line, reading.end_line)
    marked, reasons = reading.marks or reading.deletions[:1], "; ".join(reading.reasons)
    return ReadingRow(
        Link(method_name(contents, reading), url),
        path,
        ", ".join(counted(size, noun) for noun, size in sizes.items() if size),
        [Link(str(line), source_url(contents, path, line)) for line in marked],
        f"{reasons[0].upper()}{reasons[1:]}." if reasons else "",
        [action.message for action in reading.actions or ()],
    )


def method_name(contents: Contents, unit: Reading | EditedUnit) -> str:
    """Return, for example, "Cart.total(int)" or "Cart (declarations)"."""
    owner, member = contents.short_names[unit.name], member_name(contents, unit)
    if len(owner + member.partition("(")[0]) > _LONGEST_NAME:  # the path names the outer class
        owner = owner.rpartition(".")[2]
    return f"{owner}{' ' if member.startswith('(') else '.'}{member}"


def member_name(contents: Contents, unit: Reading | EditedUnit | Stop) -> str:
    """Return a unit's name. Long parameters are left out, unless they tell overloads apart."""
    name = unit.method.partition("(")[0]
    namesakes = [m for m in contents.unit_names[unit.path, unit.name] if m.startswith(f"{name}(")]
    return unit.method if namesakes[1:] else _LONG_PARAMETERS.sub("(…)", unit.method)


def marked_lines(contents: Contents, passage: Passage) -> list[int]:
    """Return the lines of a passage to look at first: those that its place in the list names."""
    unit, readings = passage.unit, contents.change.read_first if contents.change else []
    listed = (r.marks for r in readings if (r.path, r.start_line) == (unit.path, unit.start_line))
    return next(listed, [each.line for each in unit.lines[:1]])


def sign(line: CodeLine, marks: list[int]) -> str:
    """Return what stands beside a line of code, so that colour is not needed to read it."""
    if line.number in marks:
        return "!"
    return "+" if line.is_changed else "-" if line.borders_deletion else " "
