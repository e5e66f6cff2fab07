"""A measured snapshot with its history, as columns that are computed when first asked for."""

from collections.abc import Callable
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from metrix.history.activity import Activity, Column
from metrix.history.edits import find_edits
from metrix.history.timeline import Timeline
from metrix.metrics.rows import Measurement, MethodRow
from metrix.repo.snapshot import Snapshot

Indexes = NDArray[np.intp]


class Subject:
    """What features are computed from, in training and in scoring alike."""

    def __init__(
        self, snapshot: Snapshot, measurement: Measurement, timeline: Timeline | None
    ) -> None:
        self.snapshot, self.measurement = snapshot, measurement
        self.classes = measurement.classes
        self.has_history = timeline is not None
        if timeline:
            of_classes, of_methods = find_edits(timeline, snapshot, self.classes)
            self.past = Activity(of_classes, timeline)
            self.method_past = Activity(of_methods, timeline)
        self._columns: dict[str, Column] = {}

    def remember(self, name: str, compute: Callable[["Subject"], Column]) -> Column:
        """Return the column `name`, computing it only once."""
        if name not in self._columns:
            self._columns[name] = compute(self)
        return self._columns[name]

    @cached_property
    def methods(self) -> list[MethodRow]:
        """The methods of all classes, in order."""
        return [method for row in self.classes for method in row.methods]

    @cached_property
    def class_of_method(self) -> Indexes:
        """Each method's class."""
        return np.repeat(np.arange(len(self.classes)), [len(row.methods) for row in self.classes])

    @cached_property
    def dependencies(self) -> tuple[Indexes, Indexes]:
        """For each dependency, the class that uses and the class that is used."""
        users = np.repeat(np.arange(len(self.classes)), [len(row.uses) for row in self.classes])
        return users, np.fromiter(chain.from_iterable(r.uses for r in self.classes), np.intp)

    @cached_property
    def files(self) -> Indexes:
        """A number for each class's file."""
        return _numbered([row.path for row in self.classes])

    @cached_property
    def folders(self) -> Indexes:
        """A number for each class's folder, which is its package within one module."""
        return _numbered([row.path.rpartition("/")[0] for row in self.classes])

    @cached_property
    def modules(self) -> Indexes:
        """A number for each class's source root: its folder without the package."""
        return _numbered(
            [row.path.rsplit("/", row.package.count(".") + 2)[0] for row in self.classes]
        )


def _numbered(keys: list[str]) -> Indexes:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)
