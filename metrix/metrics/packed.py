"""One file's results, packed so that those of thousands load at once and join into columns."""

import re
from array import array
from collections.abc import Iterable

from msgspec import Raw, Struct, msgpack

from metrix.java.lexical import checksum
from metrix.metrics.catalog import CLASS_METRICS, CONSTRUCTS, METHOD_METRICS
from metrix.metrics.rows import ClassRow, MethodRow, Problem

CLASS_NUMBERS = (*CLASS_METRICS, *CONSTRUCTS)
METHOD_NUMBERS = (*METHOD_METRICS, "name_checksum", "is_constructor", "is_routine")
END_OF_UNIT = 0

_ROUTINE = re.compile(r"(?:get|set|is)[A-Z]|toString\(\)$|hashCode\(\)$|equals\(Object\)$")
_ROW = msgpack.Decoder(ClassRow)


class Links(Struct, array_like=True, gc=False):
    """A class's ties to scanned classes, which are known by their `Symbol.key`."""

    key: int
    superclass: int
    uses: bytes
    polymorphic: bytes
    """Its abstract methods and those that it overrides, each as a class and a position.

    These two are arrays of 64-bit integers.
    """
    callees: bytes
    called_as: bytes
    """For each of its units: the scanned methods that it calls, and those whose calls reach it.

    These two are arrays of 32-bit checksums, with `END_OF_UNIT` after those of each.
    """


class PackedClass(Struct, array_like=True, gc=False):
    """A class's row, still without the metrics of its relations, and what is read of all rows."""

    name: str
    kind: str
    numbers: bytes
    """Its `CLASS_NUMBERS`, as doubles."""
    method_numbers: bytes
    """The `METHOD_NUMBERS` of each of its units, as unsigned 32-bit integers."""
    links: Links
    encoded_row: Raw

    @classmethod
    def of(cls, row: ClassRow, links: Links) -> "PackedClass":
        """Pack a row."""
        values = row.metrics | row.constructs
        numbers = array("d", [values[key] for key in CLASS_NUMBERS])
        methods = array("I", [n for method in row.methods for n in _method_numbers(row, method)])
        encoded = Raw(msgpack.encode(row))
        return cls(row.name, row.kind, numbers.tobytes(), methods.tobytes(), links, encoded)

    def row(self) -> ClassRow:
        """Return the row that was packed."""
        return _ROW.decode(self.encoded_row)


class FileResult(Struct, array_like=True, gc=False):
    """What is known of one file without the results of the others."""

    package: str = ""
    classes: list[PackedClass] = []
    problems: list[Problem] = []
    offered: bytes = b""
    read: str = ""
    """What it offers and what it read, as `metrix.java.linking.dependencies` has them."""
    facts_key: str | None = None
    """That of the facts which it was made from. Without one it is never reused."""
    left_out: bool = False


def _method_numbers(owner: ClassRow, method: MethodRow) -> Iterable[int]:
    return (
        *[getattr(method, key) for key in METHOD_METRICS],
        checksum(method.name),
        method.name.startswith(f"{owner.name.rpartition('.')[2]}("),
        method.kind == "method" and bool(_ROUTINE.match(method.name)),
    )
