"""Join the results of single files into one measurement."""

from collections.abc import Mapping

from msgspec import Struct

from metrix.metrics.definitions import relations
from metrix.metrics.rows import ClassRow, Measurement, Problem

RELATION_METRICS = {
    metric.__name__: metric
    for metric in (relations.noc, relations.ca, relations.cbo, relations.nop)
}


class Links(Struct, array_like=True, gc=False):
    """A class's ties to scanned classes, which are known by their `Symbol.key`."""

    key: int
    superclass: int
    uses: list[int]
    polymorphic: list[tuple[int, int]]
    """Its abstract methods and those that it overrides, each as a class and a position."""


class FileResult(Struct, array_like=True, gc=False):
    """One file's rows, still without the `RELATION_METRICS`."""

    rows: list[ClassRow] = []
    links: list[Links] = []
    problems: list[Problem] = []
    offered: bytes = b""
    read: str = ""
    """What it offers and what it read, as `metrix.java.linking.dependencies` has them."""
    facts_key: str | None = None
    """That of the facts which it was made from. Without one it is never reused."""
    left_out: bool = False


def assemble(results: Mapping[str, FileResult]) -> Measurement:
    """Complete the rows in `results`, and return them in order."""
    ordered = [results[path] for path in sorted(results)]
    classes = [row for result in ordered for row in result.rows]
    links = [tie for result in ordered for tie in result.links]
    index = {tie.key: at for at, tie in enumerate(links)}
    related = [relations.Relations(int(row.metrics["ce"]), [], [], 0, set()) for row in classes]
    for at, (row, tie) in enumerate(zip(classes, links, strict=True)):
        row.uses = related[at].uses = sorted([index[key] for key in tie.uses if key in index])
        for used in row.uses:
            related[used].users.append(at)
        row.parent = index.get(tie.superclass)
        if row.parent is not None:
            related[row.parent].subclasses += 1
        for key, position in tie.polymorphic:
            if key in index:
                related[index[key]].polymorphic.add(position)
    for name, compute in RELATION_METRICS.items():
        for row, among in zip(classes, related, strict=True):
            row.metrics[name] = compute(among)
    problems = [problem for result in ordered for problem in result.problems]
    return Measurement(classes, problems, sorted(p for p in results if results[p].left_out))
