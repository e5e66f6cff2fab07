"""How much a class changed between two versions, and where it is in the later one."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from metrix.history.diff.classes import compare_class
from metrix.java.outline.classes import ClassOutline
from metrix.java.outline.file import Outline, outline_of, read_alike
from metrix.repo.git import Git
from metrix.runtime.workers import Runtime


class ClassVersion(NamedTuple):
    """A class in a file's content. Its name is the one within its package."""

    path: str
    blob: str
    name: str


class ClassVersions(NamedTuple):
    """The versions of one class that its change over a window is counted from."""

    first: ClassVersion
    last: list[ClassVersion]
    """Where it may be at the end, the likeliest first."""
    skipped: list[tuple[ClassVersion, ClassVersion]]
    """The steps that are declared to be no edits."""


class Outcome(NamedTuple):
    """What became of a class."""

    change: float
    """Lines added + deleted + 2 × modified; NaN where the last version is broken."""
    successor: tuple[str, str] | None
    """Its path and its full name, unless it is gone."""


def outcomes(git: Git, classes: Sequence[ClassVersions], runtime: Runtime) -> list[Outcome]:
    """Return the outcome of each class."""
    task = "Comparing releases"
    return list(runtime.map_items(_outcomes, git, classes, task=task, batch_size=400))


def _outcomes(git: Git, classes: Sequence[ClassVersions]) -> list[Outcome]:
    versions = [v for c in classes for v in (c.first, *c.last, *(v for s in c.skipped for v in s))]
    blobs = list(dict.fromkeys(version.blob for version in versions))
    contents = dict(zip(blobs, git.blobs(blobs), strict=True))

    @lru_cache(maxsize=16)
    def outline(blob: str, similar: str | None = None) -> Outline:
        return outline_of(contents[blob] or b"", outline(similar) if similar else None)

    def changed_lines(old: ClassVersion, new: ClassVersion | None) -> int:
        before, after = outline(old.blob), outline(new.blob, old.blob) if new else Outline()
        before, after = read_alike(before, after)
        first, last = _find(before, old), new and _find(after, new)
        return compare_class(first, last).changed_lines if first else 0

    found = []
    for first, candidates, skipped in classes:
        outlines = {each: outline(each.blob, first.blob) for each in candidates}
        last = next((each for each in candidates if _find(outlines[each], each)), None)
        if last is None and not all(each.is_balanced for each in outlines.values()):
            found.append(Outcome(float("nan"), None))
            continue
        change = changed_lines(first, last)
        if skipped:
            starts = [first, *(after for _, after in skipped)]
            ends = [*(before for before, _ in skipped), last]
            change = min(change, sum(map(changed_lines, starts, ends)))
        successor = last and (last.path, f"{outlines[last].package}.{last.name}".lstrip("."))
        found.append(Outcome(change, successor))
    return found


def _find(outline: Outline, version: ClassVersion) -> ClassOutline | None:
    return next((c for c in outline.classes_at(version.path) if c.name == version.name), None)
