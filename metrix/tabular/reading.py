"""Read a table of metrics: CSV as people and spreadsheets save it, or ARFF."""

from pathlib import Path

import pandas as pd

from metrix.decoding import decode_text
from metrix.errors import MetrixError
from metrix.tabular.arff import arff_grid, is_arff
from metrix.tabular.cells import typed_columns
from metrix.tabular.csv import csv_grid
from metrix.tabular.grid import MAX_BYTES

WEIGHT = "{weight}"

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(path: Path | str) -> pd.DataFrame:
    """Return the table in `path`, indexed by line number.

    Columns of numbers are floats and the others are text, with NaN for a missing cell. Columns
    that name things, such as `release`, stay text. A repeated heading gets `.1`, `.2` and so on.
    ARFF's nominal attributes are categorical, unless all their values are numbers. If its rows
    weigh differently, their weights are the column `WEIGHT`.
    """
    try:
        with Path(path).open("rb") as file:
            too_large = Path(path).stat().st_size > MAX_BYTES
            content = b"" if too_large else file.read(MAX_BYTES + 1)
        if too_large or len(content) > MAX_BYTES:
            raise MetrixError(f"larger than the limit of {MAX_BYTES >> 20} MiB for a table")
        return parse_table(content)
    except OSError as error:
        raise MetrixError(f"cannot read {path}: {error.strerror}") from error
    except MetrixError as error:
        raise MetrixError(f"{path}: {error}") from error


def parse_table(content: bytes) -> pd.DataFrame:
    """Return the table that a file with this content holds."""
    if content.startswith(_WORKBOOK_SIGNATURES):
        raise MetrixError("this is a workbook or an archive; save the sheet as CSV")
    decoded = decode_text(content)
    if decoded is None:
        raise MetrixError("this is not text; expected CSV or ARFF")
    text = decoded.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    grid = arff_grid(text) if is_arff(text) else csv_grid(text)
    if not grid.rows:
        raise MetrixError("the table has no rows")
    table = pd.DataFrame(typed_columns(grid), index=pd.Index(grid.lines, name="line"))
    weights = [grid.weights.get(line, 1.0) for line in grid.lines]
    if not any(weights):
        raise MetrixError("every row has the weight 0")
    return table.assign(**{WEIGHT: weights}) if len(set(weights)) > 1 else table
