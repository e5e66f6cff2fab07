"""Compare metrix with the bytecode metrics of a PROMISE table.

python benchmarks/promise_agreement.py SOURCE_FOLDER ant-1.7.csv
"""

import sys
from pathlib import Path

import pandas as pd

from metrix.api import metrics

OUR_KEYS = {"wmc": "nom"}
NOT_METRICS = ("name", "version", "name.1", "bug")


def correlations(source: Path, table: Path) -> tuple[pd.Series, int, int]:
    """Return Spearman's rho for each column, the classes matched, and the table's classes."""
    theirs = pd.read_csv(table).set_index("name.1")  # the second `name` is the class's
    ours = (
        metrics(source, include_tests=True, cache=False).drop_duplicates("name").set_index("name")
    )
    shared = theirs.index.intersection(ours.index)
    rho = {
        column: theirs.loc[shared, column].corr(
            ours.loc[shared, OUR_KEYS.get(column, column)], method="spearman"
        )
        for column in theirs.columns
        if column not in NOT_METRICS
    }
    return pd.Series(rho), len(shared), len(theirs)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    found, matched, listed = correlations(Path(sys.argv[1]), Path(sys.argv[2]))
    print(f"{matched} of {listed} classes matched")
    print(found.round(4).to_string())
