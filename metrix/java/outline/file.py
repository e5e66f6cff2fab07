"""The outline of one version of a file, in whichever encoding it was saved."""

import re
from collections.abc import Sequence

from msgspec import Struct

from metrix.java.decoding import every_reading, readings
from metrix.java.line_ends import with_plain_line_ends
from metrix.java.outline import names
from metrix.java.outline.classes import ClassOutline, Part, classes_in
from metrix.java.outline.members import (
    METHOD,
    TYPE,
    Member,
    UnbalancedError,
    split_file,
    type_of,
)

_PACKAGE = re.compile(r"(?:^|;)\s*package\s([^;]*);")
_GENERATED = re.compile(rb"@(?:[\w.]+\.)?Generated\b")


class Outline(Struct, gc=False):
    """A file's text, cut into members."""

    text: bytes = b""
    header: bytes = b""
    """Its package and import statements."""
    members: Sequence[Member] = ()
    is_balanced: bool = True
    """Whether its brackets match. If not, it has no members."""
    saved_as: bytes = b""
    """Its bytes, where their encoding had to be guessed."""

    @property
    def line_count(self) -> int:
        """Its lines up to the last with code."""
        if not self.members:
            return self.text.count(b"\n")
        return self.header.count(b"\n") + sum([member.newlines for member in self.members]) + 1

    @property
    def package(self) -> str:
        """The name of its package."""
        found = _PACKAGE.search(names.declaration(self.header))
        return "".join(found[1].split()) if found else ""

    @property
    def is_annotated_as_generated(self) -> bool:
        """Whether each of its outermost types is."""
        heads = [m.text[m.code_start : m.head_end] for m in self.members if m.kind == TYPE]
        return bool(heads) and all(map(_GENERATED.search, heads))

    def classes_at(self, path: str) -> list[ClassOutline]:
        """Return its classes. That of a compact source file is named after the file at `path`."""
        line = self.header.count(b"\n")
        if any(each.kind == METHOD and each.name.endswith(")") for each in self.members):
            whole = type_of(self.text[len(self.header) :], self.members)
            return classes_in(file_stem(path), Part(whole, line))
        classes = []
        for member in self.members:
            if member.kind == TYPE:
                classes += classes_in(member.name, Part(member, line))
            line += member.newlines
        return classes


def file_stem(path: str) -> str:
    """Return the name of a Java file without its folder and its ending."""
    return path.rpartition("/")[2].removesuffix(".java")


def outline_of(content: bytes, similar: Outline | None = None) -> Outline:
    """Return the outline of a file in any common encoding. A `similar` one only saves time."""
    texts = readings(content)
    for text in texts:
        outline = _outline(text, similar or Outline())
        if outline.is_balanced:
            outline.saved_as = b"" if content.endswith(text) else content
            return outline
    return Outline(source_text(content), is_balanced=False)


def source_text(content: bytes) -> bytes:
    """Return a file as UTF-8, with the lines that its outline counts."""
    return with_plain_line_ends(b"".join(readings(content)[:1]))


def read_alike(old: Outline, new: Outline) -> tuple[Outline, Outline]:
    """Return two versions of a file in the encodings under which they have most in common.

    A guess at an encoding may change from one version to the next, and that is no edit.
    """
    if old.saved_as and new.text:
        return _closest(old, new), new
    if new.saved_as and old.text:
        return old, _closest(new, old)
    return old, new


def _closest(outline: Outline, other: Outline) -> Outline:
    lines = set(other.text.splitlines())
    texts = [outline.text, *map(with_plain_line_ends, every_reading(outline.saved_as))]
    best = max(texts, key=lambda text: len(lines.intersection(text.splitlines())))
    closest = _outline(best, outline)
    return closest if closest.is_balanced else outline


def _outline(text: bytes, similar: Outline) -> Outline:
    text = with_plain_line_ends(text)
    try:
        return Outline(text, *split_file(text, similar.members, similar.header))
    except UnbalancedError:
        return Outline(text, is_balanced=False)
