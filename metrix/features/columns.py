"""A column has a number for each class, method, edit or line."""

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.float64]
Indexes = NDArray[np.intp]


def numbered(keys: list[str]) -> Indexes:
    """Return a number for each key, the same for equal keys."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)


def quantile(values: Column, share: float) -> float:
    """Return what `np.quantile` does. That loads masked arrays, which a hook has no time for."""
    return float(np.interp(share * (len(values) - 1), np.arange(len(values)), np.sort(values)))
