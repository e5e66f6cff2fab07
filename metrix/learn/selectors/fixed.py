"""Sets of features that are chosen by name."""

from collections.abc import Sequence

from metrix.learn.base import Array
from metrix.learn.selectors.base import Columns, Selector

CK_LOC = ("wmc", "dit", "noc", "cbo", "rfc", "lcom", "loc")
MS18 = (*CK_LOC, "ca", "ce", "npm", "lcom3", "dam", "moa", "mfa", "cam", "ic", "cbm", "amc")
PROMISE = (*MS18, "max_cc", "avg_cc")
LI_HENRY = ("dit", "noc", "mpc", "rfc", "lcom", "dac", "wmc", "nom", "size1", "size2")


class FixedSet(Selector):
    """Keeps the named columns, whatever their case. An array's columns are x0, x1 and so on."""

    def __init__(self, names: Sequence[str] = CK_LOC) -> None:
        self.names = names

    def _select(self, X: Array, y: Array, groups: Array | None) -> Columns:
        numbered = [f"x{column}" for column in range(X.shape[1])]
        present = [name.lower() for name in getattr(self, "feature_names_in_", numbered)]
        if missing := [name for name in self.names if name.lower() not in present]:
            raise ValueError(f"the data has no column {', '.join(missing)}")
        return [present.index(name.lower()) for name in self.names]
