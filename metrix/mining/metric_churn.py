"""The churn and entropy of source metrics between releases (D'Ambros, Lanza and Robbes, 2010)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from metrix.history.labels.labeller import Labeller
from metrix.metrics.rows import ClassRow

METRICS = ("wmc", "dit", "noc", "cbo", "rfc", "lcom", "nom", "npm", "ca", "ce", "max_cc", "loc")
COLUMNS = [f"{kind}_{metric}" for kind in ("churn", "entropy") for metric in METRICS]


class MetricChurn:
    """Give it one release after another. Classes are followed through moves and renames."""

    def __init__(self, labeller: Labeller) -> None:
        self._labeller = labeller
        self._commit = ""
        self._keys: list[tuple[str, str]] = []
        self._values = np.zeros((0, len(METRICS)))
        self._sums = np.zeros((0, len(COLUMNS)))

    def advance(self, commit: str, classes: Sequence[ClassRow]) -> NDArray[np.float64]:
        """Return `COLUMNS` for each class of the next release."""
        keys = [(row.path, row.name) for row in classes]
        values = np.array([[row.metrics[name] for name in METRICS] for row in classes], np.float64)
        values = values.reshape(-1, len(METRICS))
        earlier = self._predecessors(commit, keys)
        new, old = list(earlier), list(earlier.values())
        deltas = np.abs(values[new] - self._values[old])
        sums = np.zeros((len(classes), len(COLUMNS)))
        sums[new] = self._sums[old] + np.hstack([deltas, weighted_entropy(deltas)])
        self._commit, self._keys, self._values, self._sums = commit, keys, values, sums
        return sums

    def _predecessors(self, commit: str, keys: list[tuple[str, str]]) -> dict[int, int]:
        """Return, by each class's index in `keys`, its index in the release before."""
        index = {key: at for at, key in enumerate(keys)}
        found = {index[key]: at for at, key in enumerate(self._keys) if key in index}
        if paths := {path for path, name in self._keys if (path, name) not in index}:
            sought = [at for at, (path, _) in enumerate(self._keys) if path in paths]
            labels = self._labeller.label(self._commit, [self._keys[i] for i in sought], commit, ())
            for at, successor in zip(sought, labels.successors, strict=True):
                if successor in index:
                    found.setdefault(index[successor], at)
        return found


def weighted_entropy(deltas: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return each class's share of a column's change, times the entropy of all the shares.

    The entropy's base is the number of classes that changed, so it lies between 0 and 1.
    """
    shares = deltas / np.maximum(deltas.sum(axis=0), np.finfo(float).tiny)
    bits = -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=0)
    changed = np.count_nonzero(deltas, axis=0)
    entropy: NDArray[np.float64] = shares * bits / np.log2(np.maximum(changed, 2))
    return entropy + 0.0  # never a negative zero
