"""Measure one linked file, as far as that is possible without the others' results."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import msgpack
from msgspec.structs import asdict

from metrix.java.depth import TOO_DEEP, deep_recursion
from metrix.java.facts import CONSTRUCTOR, DEPRECATED, VARARGS, MethodDeclaration
from metrix.java.linking.dependencies import keys_offered, keys_read
from metrix.java.linking.linker import LinkedClass, Linker
from metrix.java.linking.symbols import Method
from metrix.java.linking.usage import Usage
from metrix.java.outline.names import erased, numbered
from metrix.metrics.catalog import CLASS_METRICS, METHOD_METRICS
from metrix.metrics.definitions.relations import RELATION_METRICS
from metrix.metrics.links import links_of
from metrix.metrics.packed import FileResult, PackedClass
from metrix.metrics.rows import ClassRow, MethodRow, Problem
from metrix.runtime.collector import collector_paused

_THREADING = ("java.util.concurrent.", "java.lang.Thread", "java.lang.InterruptedException")
_LOCAL_METRICS: list[tuple[str, Callable[[LinkedClass], Any] | None]] = [
    (key, None if key in RELATION_METRICS else metric.compute)
    for key, metric in CLASS_METRICS.items()
]
_METHOD_METRICS = [metric.compute for metric in METHOD_METRICS.values() if metric.compute]


def measure_files(job: tuple[Linker, bool], paths: Sequence[str]) -> bytes:
    """Return an encoded `FileResult` for each path. `job` says whether to track dependencies."""
    results = []
    with deep_recursion(), collector_paused():  # a spawned worker inherits no pause
        for path in paths:
            try:
                results.append(_measure_file(*job, path))
            except RecursionError:
                results.append(FileResult(problems=[Problem(path, 1, TOO_DEEP)]))
    return msgpack.encode(results)


def _measure_file(linker: Linker, track: bool, path: str) -> FileResult:
    classes, hierarchy = linker.link(path), linker.hierarchy
    packed = [PackedClass.of(_row(cls), links_of(cls)) for cls in classes]
    result = FileResult(classes[0].symbol.unit.package if classes else "", packed)
    for cls in classes:
        if hierarchy.is_cyclic(cls.symbol):
            message = f"cyclic inheritance: {cls.symbol.simple} is its own ancestor"
            result.problems.append(Problem(path, cls.body.start_line, message))
    if track:
        result.offered = msgpack.encode(keys_offered(classes))
        result.read = keys_read(hierarchy, hierarchy.scopes.program.unit(path))
    return result


def _row(cls: LinkedClass) -> ClassRow:
    symbol = cls.symbol
    return ClassRow(
        name=symbol.name,
        path=symbol.unit.path,
        kind=symbol.declaration.kind,
        start_line=cls.body.start_line,
        end_line=cls.body.end_line,
        metrics={key: compute(cls) if compute else 0 for key, compute in _LOCAL_METRICS},
        methods=_numbered(_method_rows(cls)) + _numbered(_unit_rows(cls)),
        uses=[],
        constructs=_constructs(cls),
        package=symbol.unit.package,
    )


def _method_rows(cls: LinkedClass) -> list[MethodRow]:
    rows = []
    for method, usage in cls.methods.items():
        declaration = method.declaration
        name = cls.symbol.simple if declaration.name == CONSTRUCTOR else declaration.name
        rows.append(_method_row(name + _parameter_list(declaration), method, usage))
    return rows


def _unit_rows(cls: LinkedClass) -> list[MethodRow]:
    rows = []
    for unit, method, usage in cls.units:
        name = unit.name + _parameter_list(method.declaration) if method else unit.name
        row = _method_row(name, method, usage)
        row.kind = unit.kind
        rows.append(row)
    return rows


def _numbered(rows: list[MethodRow]) -> list[MethodRow]:
    for row, name in zip(rows, numbered([row.name for row in rows]), strict=True):
        row.name = name
    return rows


def _method_row(name: str, method: Method | None, usage: Usage) -> MethodRow:
    numbers = [compute(method, usage) for compute in _METHOD_METRICS]
    return MethodRow(name, usage.code.start_line, usage.code.end_line, *numbers)


def _parameter_list(declaration: MethodDeclaration) -> str:
    parameters = ", ".join(map(erased, declaration.parameters))
    if declaration.flags & VARARGS:
        parameters = f"{parameters.removesuffix('[]')}..."
    return f"({parameters})"


def _constructs(cls: LinkedClass) -> dict[str, int]:
    counts = asdict(cls.body.constructs)
    counts["concurrency"] += sum([used.name.startswith(_THREADING) for used in cls.jdk_uses])
    counts["field_writes"] = sum(
        field.owner is cls.symbol
        for method, usage in cls.methods.items()
        if method.declaration.name != CONSTRUCTOR
        for field in usage.assigned
    )
    counts["deprecated"] = int(bool(cls.symbol.declaration.flags & DEPRECATED))
    return counts
