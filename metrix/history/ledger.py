"""Hold what the lineages record, so that a long history loads at once and a commit adds little.

There are two records: entries of a table, and edits. Most of each are settled: sorted, so that
they can be searched as they come from the cache. The recent ones are in the order of their making.
"""

import os
from array import array
from bisect import bisect_left, bisect_right
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
EditTable = NDArray[np.int32]

LINEAGE, COMMIT, ADDED, DELETED, DOCUMENTS_ONLY = EDIT_FIELDS = range(5)
"""The numbers that are kept of an edit."""

_MOST_RECENT = 5000


class Packed(msgspec.Struct):
    """The settled part of a ledger, or the recent part, as it is cached."""

    edition: bytes = b""
    """A random mark of the settled part, which the recent part repeats."""
    keys: bytes = b""
    values: bytes = b""
    commits: bytes = b""
    """Each entry that was ever made in the table, and the commit that made it."""
    edits: bytes = b""


class _Part(NamedTuple):
    keys: Numbers
    values: Numbers
    commits: NDArray[np.int32]
    edits: EditTable

    @classmethod
    def of(cls, packed: Packed) -> "_Part":
        keys, values = (np.frombuffer(each, np.int64) for each in (packed.keys, packed.values))
        commits, edits = (np.frombuffer(each, np.int32) for each in (packed.commits, packed.edits))
        return cls(keys, values, commits, edits.reshape(-1, len(EDIT_FIELDS)))

    def sorted(self) -> "_Part":
        """Entries of one key, and edits of one lineage, keep their order."""
        return self.select(*(np.argsort(by, kind="stable") for by in (self.keys, self.lineages)))

    def select(self, entries: Numbers, edits: Numbers) -> "_Part":
        columns = self.keys[entries], self.values[entries], self.commits[entries]
        return _Part(*columns, self.edits[edits])

    def latest(self, keys: Numbers, otherwise: Numbers) -> Numbers:
        """Return the last value of each key in a sorted part."""
        if not len(self.keys):
            return otherwise
        at = np.searchsorted(self.keys, keys, side="right") - 1
        return np.where(self.keys[at] == keys, self.values[at], otherwise)

    @property
    def lineages(self) -> NDArray[np.int32]:
        return self.edits[:, LINEAGE]


class Ledger:
    """A key that was never entered has the value 0. Commits come in order, known by index."""

    def __init__(self, settled: Packed | None = None, recent: Packed | None = None) -> None:
        self.settled = settled or Packed()
        self._old = _Part.of(self.settled)
        self._old_keys = array("q", self.settled.keys)
        self._all_edits: EditTable | None = None
        self._begin(recent or Packed())

    def __len__(self) -> int:
        """Return how many entries were ever made."""
        return len(self._old_keys) + len(self._keys)

    def get(self, key: int) -> int:
        """Return a key's value."""
        value = self._table.get(key)
        if value is not None:
            return value
        at = bisect_right(self._old_keys, key) - 1
        return int(self._old.values[at]) if at >= 0 and self._old_keys[at] == key else 0

    def get_many(self, keys: Numbers) -> Numbers:
        """Return the value of each key."""
        recent = self._sorted_recent()
        return recent.latest(keys, self._old.latest(keys, np.zeros(len(keys), np.int64)))

    def keys(self) -> Numbers:
        """Return every key that was ever entered."""
        return np.append(self._old.keys, self._keys).astype(np.int64, copy=False)

    def enter(self, key: int, value: int, commit: int) -> None:
        """Give a key a value."""
        if self.get(key) != value:
            self._table[key] = value
            self._keys.append(key)
            self._values.append(value)
            self._commits.append(commit)

    def add_edit(self, numbers: tuple[int, int, int, int, int]) -> None:
        """Record the `EDIT_FIELDS` of an edit."""
        self._edits.extend(numbers)
        self._all_edits = None

    def edits(self) -> EditTable:
        """Return a row for each edit, by lineage and then by commit."""
        if self._all_edits is None:
            recent = self._sorted_recent()
            self._all_edits = _merged_edits(self._old, recent)
        return self._all_edits

    def rewind(self, commits: int) -> None:
        """Forget all but the first `commits` commits."""
        old, width = self._old, len(EDIT_FIELDS)
        entries, edits = (
            np.flatnonzero(at < commits) for at in (old.commits, old.edits[:, COMMIT])
        )
        if len(entries) < len(old.keys) or len(edits) < len(old.edits):
            self._settle(old.select(entries, edits))
            return
        kept = bisect_left(self._commits, commits)
        del self._keys[kept:], self._values[kept:], self._commits[kept:]
        del self._edits[bisect_left(self._edits[COMMIT::width], commits) * width :]
        self._begin(self._packed_recent())

    def copy(self) -> "Ledger":
        """Return a ledger that can be added to without altering this one."""
        return Ledger(*self.packed())

    def packed(self) -> tuple[Packed, Packed]:
        """Return the settled part and the recent part. The first seldom changes."""
        self._sorted_recent()
        return self.settled, self._packed_recent()

    def _begin(self, recent: Packed) -> None:
        self._keys, self._values = array("q", recent.keys), array("q", recent.values)
        self._commits, self._edits = array("i", recent.commits), array("i", recent.edits)
        self._table = dict(zip(self._keys, self._values, strict=True))
        self._all_edits = None

    def _packed_recent(self) -> Packed:
        arrays = self._keys, self._values, self._commits, self._edits
        return Packed(self.settled.edition, *(each.tobytes() for each in arrays))

    def _sorted_recent(self) -> _Part:
        """Return the recent part, sorted. If it has grown long, it is settled first."""
        old, recent = self._old, _Part.of(self._packed_recent()).sorted()
        if max(len(recent.keys), len(recent.edits)) <= _MOST_RECENT:
            return recent
        at = np.searchsorted(old.keys, recent.keys, side="right")
        self._settle(
            _Part(
                np.insert(old.keys, at, recent.keys),
                np.insert(old.values, at, recent.values),
                np.insert(old.commits, at, recent.commits),
                _merged_edits(old, recent),
            )
        )
        return _Part.of(Packed())

    def _settle(self, everything: _Part) -> None:
        self.settled = Packed(os.urandom(16), *(each.tobytes() for each in everything))
        self._old, self._old_keys = _Part.of(self.settled), array("q", self.settled.keys)
        self._begin(Packed())


def _merged_edits(old: _Part, recent: _Part) -> EditTable:
    if not len(recent.edits):
        return old.edits
    at = np.searchsorted(old.lineages, recent.lineages, side="right") * len(EDIT_FIELDS)
    flat = np.insert(old.edits.ravel(), np.repeat(at, len(EDIT_FIELDS)), recent.edits.ravel())
    return flat.reshape(-1, len(EDIT_FIELDS))
