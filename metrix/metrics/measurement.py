"""Join the results of single files into one measurement."""

from abc import abstractmethod
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from metrix.metrics.definitions import relations
from metrix.metrics.definitions.relations import RELATION_METRICS, Integers, Relations
from metrix.metrics.packed import CLASS_NUMBERS, METHOD_NUMBERS, FileResult
from metrix.metrics.rows import ClassRow, MethodRow, Problem

Row = TypeVar("Row")


class _Rows(Sequence[Row]):
    """A sequence that makes each row when it is asked for."""

    @abstractmethod
    def _row(self, at: int) -> Row: ...

    def __iter__(self) -> Iterator[Row]:
        return map(self._row, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        at = range(len(self))[index]
        return list(map(self._row, at)) if isinstance(at, range) else self._row(at)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


class Classes(_Rows[ClassRow]):
    """A snapshot's classes, sorted by path and then by line.

    Scoring reads columns, and few rows are ever shown. So a row is unpacked when first asked for.
    """

    def __init__(self, results: Mapping[str, FileResult]) -> None:
        files = [(path, results[path]) for path in sorted(results)]
        self._packed = [each for _, file in files for each in file.classes]
        self._rows: dict[int, ClassRow] = {}
        self.paths = [path for path, file in files for _ in file.classes]
        self.packages = [file.package for _, file in files for _ in file.classes]
        self.names = [each.name for each in self._packed]
        self.kinds = [each.kind for each in self._packed]
        self.links = [each.links for each in self._packed]
        self._numbers, _ = _joined([each.numbers for each in self._packed], float, CLASS_NUMBERS)
        methods = [each.method_numbers for each in self._packed]
        self._method_numbers, self.class_of_method = _joined(methods, np.uint32, METHOD_NUMBERS)
        """The units of all classes are numbered through, in order."""

    def column(self, key: str) -> NDArray[np.float64]:
        """Return a metric, or the count of a construct, for each class."""
        if key in RELATION_METRICS:
            return RELATION_METRICS[key](self._relations).astype(float)
        return self._numbers[:, CLASS_NUMBERS.index(key)].copy()

    def method_column(self, key: str) -> Integers:
        """Return one of the `METHOD_NUMBERS` for each unit."""
        return self._method_numbers[:, METHOD_NUMBERS.index(key)].astype(np.int64)

    def in_files(self, paths: Container[str]) -> list[int]:
        """Return the indexes of the classes in these files."""
        return [at for at, path in enumerate(self.paths) if path in paths]

    def __len__(self) -> int:
        return len(self._packed)

    def _row(self, at: int) -> ClassRow:
        if at not in self._rows:
            row = self._rows[at] = self._packed[at].row()
            first, last, parent, *metrics = self._related[at].tolist()
            row.uses = self._relations.used[first:last].tolist()
            row.parent = None if parent < 0 else parent
            row.metrics.update(zip(RELATION_METRICS, metrics, strict=True))
        return self._rows[at]

    @cached_property
    def _related(self) -> Integers:
        """For each class: where its uses start and end, its superclass, and their metrics."""
        among = self._relations
        bounds = np.searchsorted(among.user, np.arange(len(self) + 1))
        metrics = [compute(among) for compute in RELATION_METRICS.values()]
        return np.column_stack([bounds[:-1], bounds[1:], among.superclass, *metrics])

    @cached_property
    def _relations(self) -> Relations:
        index = _Index(np.array([each.key for each in self.links], np.int64))
        keys, user = _joined([each.uses for each in self.links], np.int64, ["key"])
        used = index.of(keys[:, 0])
        user, used = np.divmod(np.sort((user << 32 | used)[used >= 0]), 1 << 32)
        methods, _ = _joined([each.polymorphic for each in self.links], np.int64, ["key", "place"])
        owner = index.of(methods[:, 0])
        return Relations(
            ce=self.column("ce").astype(np.int64),
            user=user,
            used=used,
            superclass=index.of(np.array([each.superclass for each in self.links], np.int64)),
            polymorphic=relations.distinct((owner << 32 | methods[:, 1])[owner >= 0]) >> 32,
        )


class Methods(_Rows[MethodRow]):
    """The units of all classes, in order."""

    def __init__(self, classes: Classes) -> None:
        self._classes, self._owners = classes, classes.class_of_method.tolist()
        self._starts = np.searchsorted(
            classes.class_of_method, np.arange(len(classes) + 1)
        ).tolist()

    def of_class(self, owner: int) -> range:
        """Return the indexes of a class's units."""
        return range(self._starts[owner], self._starts[owner + 1])

    def __len__(self) -> int:
        return len(self._owners)

    def _row(self, at: int) -> MethodRow:
        owner: int = self._owners[at]
        first: int = self._starts[owner]
        return self._classes[owner].methods[at - first]


@dataclass(frozen=True)
class Measurement:
    """What measuring a snapshot gives."""

    classes: Classes
    problems: list[Problem]
    generated: list[str]
    """The paths that were left out because their content says that a tool wrote them."""

    @classmethod
    def of(cls, results: Mapping[str, FileResult]) -> "Measurement":
        """Join the results of a snapshot's files, given by path."""
        troubled = sorted(path for path, result in results.items() if result.problems)
        problems = [problem for path in troubled for problem in results[path].problems]
        generated = sorted(path for path, result in results.items() if result.left_out)
        return cls(Classes(results), problems, generated)


class _Index:
    """Finds classes by their keys."""

    def __init__(self, keys: Integers) -> None:
        self._order = np.argsort(keys, kind="stable")
        self._sorted = keys[self._order]

    def of(self, keys: Integers) -> Integers:
        """Return the last class with each key, or -1."""
        at = np.searchsorted(self._sorted, keys, side="right") - 1
        return np.where(self._sorted[at] == keys, self._order[at], -1)


def _joined(
    parts: list[bytes], dtype: type[Any], columns: Iterable[str]
) -> tuple[NDArray[Any], Integers]:
    """Return the rows that are packed in `parts` as one table, and the part of each row."""
    width = len(list(columns))
    table = np.frombuffer(b"".join(parts), dtype).reshape(-1, width)
    rows = np.fromiter(map(len, parts), np.int64) // (width * table.itemsize)
    return table, np.repeat(np.arange(len(parts)), rows)
