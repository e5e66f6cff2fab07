"""Find the units that call a method."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from metrix.metrics.packed import END_OF_UNIT, Links


class CallGraph:
    """Units are known by their index among those of all classes, in order."""

    def __init__(self, classes: Sequence[Links]) -> None:
        self._callees = _Keys(each.callees for each in classes)
        self._called_as = _Keys(each.called_as for each in classes)

    def callers(self, unit: int) -> list[int]:
        """Return the units that call this one, or a method that it overrides.

        It is no caller of itself, and nor is another overrider, which only passes the call on.
        """
        keys = self._called_as.of(unit)
        return sorted(self._callees.units_with(keys) - self._called_as.units_with(keys))


class _Keys:
    """The checksums of `Links.callees` or `called_as`, for all units."""

    def __init__(self, packed: Iterable[bytes]) -> None:
        self._keys = np.frombuffer(b"".join(packed), np.uint32)
        self._ends = np.flatnonzero(self._keys == END_OF_UNIT)

    def of(self, unit: int) -> NDArray[np.uint32]:
        return self._keys[self._ends[unit - 1] + 1 if unit else 0 : self._ends[unit]]

    def units_with(self, keys: NDArray[np.uint32]) -> set[int]:
        return set(np.searchsorted(self._ends, np.flatnonzero(np.isin(self._keys, keys))).tolist())
