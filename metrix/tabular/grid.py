"""A table's cells before they have types, and the limits on its size."""

from dataclasses import dataclass, field
from sys import intern

from metrix.errors import MetrixError

MAX_BYTES = 256 << 20
MAX_COLUMNS = 2_000
MAX_ROWS = 1_000_000
MAX_CELLS = 50_000_000


@dataclass
class Grid:
    """Headings, and rows of text that are as wide as they are."""

    headings: list[str]
    delimiter: str = ","
    rows: list[tuple[str, ...]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    nominal: dict[int, list[str]] = field(default_factory=dict)
    """The values that ARFF declares for a column, by the column's place."""
    weights: dict[int, float] = field(default_factory=dict)
    """The weights that ARFF gives rows, by line."""

    def check_size(self, row_count: int) -> None:
        """Refuse a table of this many rows, before they are read, if it is too large."""
        width = len(self.headings)
        for noun, count, limit in (
            ("columns", width, MAX_COLUMNS),
            ("lines", row_count, MAX_ROWS),
            ("cells", row_count * width, MAX_CELLS),
        ):
            if count > limit:
                raise MetrixError(f"larger than the limit of {limit:,} {noun} for a table")

    def add(self, line: int, cells: list[str]) -> None:
        """Append the row that was found on `line`."""
        if len(cells) != len(self.headings):
            raise self.width_error(line, len(cells))
        self.rows.append(tuple(map(intern, cells)))  # most cells repeat
        self.lines.append(line)

    def width_error(self, line: int, width: int) -> MetrixError:
        """Return the complaint about a row with too few or too many cells."""
        return MetrixError(
            f"line {line} has {width} cells, but there are {len(self.headings)} columns"
        )
