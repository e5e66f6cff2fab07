"""QMOOD's metrics of a whole package or project (Bansiya and Davis)."""

from collections.abc import Sequence

from metrix.metrics.definitions import ratio
from metrix.metrics.rows import ClassRow

ATTRIBUTES = {
    "reusability": {"dcc": -0.25, "cam": 0.25, "npm": 0.5, "dsc": 0.5},
    "flexibility": {"dam": 0.25, "dcc": -0.25, "moa": 0.5, "nop": 0.5},
    "understandability": dict.fromkeys(("dam", "cam"), 0.33)
    | dict.fromkeys(("ana", "dcc", "nop", "nom", "dsc"), -0.33),
    "functionality": {"cam": 0.12} | dict.fromkeys(("nop", "npm", "dsc", "noh"), 0.22),
    "extendibility": dict.fromkeys(("ana", "mfa", "nop"), 0.5) | {"dcc": -0.5},
    "effectiveness": dict.fromkeys(("ana", "dam", "moa", "mfa", "nop"), 0.2),
}
"""The weight of each design property in each quality attribute."""


def dsc(classes: Sequence[ClassRow]) -> int:
    """Its classes, of every kind."""
    return len(classes)


def noh(classes: Sequence[ClassRow]) -> int:
    """Its classes that have a scanned subclass and no scanned superclass."""
    return sum(row.parent is None and row.metrics["noc"] > 0 for row in classes)


def ana(classes: Sequence[ClassRow]) -> float:
    """The mean number of superclasses above a class, not counting `Object`: `dit` − 1."""
    return ratio(sum(max(row.metrics["dit"] - 1, 0) for row in classes), len(classes))
