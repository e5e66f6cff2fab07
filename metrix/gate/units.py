"""Read the branches of each method on both sides of a change, and see which of them stayed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from metrix.changes.sides import Pair, ScoredClass
from metrix.gate.growth import MethodPair, branches_outside_units, pair_methods
from metrix.gate.likeness import match_branches
from metrix.java.branch_keys import Branch
from metrix.java.branches import FileMembers, Member
from metrix.java.facts import Code
from metrix.metrics.rows import MethodRow


@dataclass(eq=False)
class Unit:
    """A method, and what is known so far of its branches."""

    pair: MethodPair
    before: Member | None
    after: Member | None
    departed: list[Branch]
    """Its old branches that are not in its new version."""
    arrived: dict[int, Branch]
    """Its new branches that were not in its old version, by position."""
    given: int = 0
    """How many of those that departed went to other methods."""
    source: "Unit | None" = None
    received: list[int] = field(default_factory=list)
    """The positions of the branches that came from `source`."""
    inlined: list[int] = field(default_factory=list)
    """Those of the branches that came from helpers which it called, other than `source`."""

    @property
    def left(self) -> int:
        """How many branches it can still give."""
        return len(self.departed) - self.given


def read_units(
    classes: Sequence[Pair], old: Mapping[str, bytes], new: Mapping[str, bytes]
) -> Iterator[Unit]:
    """Yield the methods of these classes. `old` and `new` hold the content of files, by path."""
    old_files, new_files = _Files(old), _Files(new)
    for pair in (each for cls in classes for each in _methods_of(cls, old_files, new_files)):
        before = old_files.member(pair.owner.before, pair.before)
        after = new_files.member(pair.owner.after, pair.after)
        olds, news = (side.branches if side else [] for side in (before, after))
        stayed = match_branches(olds, dict(enumerate(news)), in_one_class=True)
        kept = set(stayed.values())
        departed = [branch for at, branch in enumerate(olds) if at not in kept]
        arrived = {at: branch for at, branch in enumerate(news) if at not in stayed}
        yield Unit(pair, before, after, departed, arrived)


class _Files:
    """Parses each file when it is first needed."""

    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self._contents = contents
        self._parsed: dict[str, FileMembers] = {}

    def member(self, owner: ScoredClass | None, row: MethodRow | None) -> Member | None:
        if not (owner and row):
            return None
        return self._file(owner).member(row.name, row.start_line, row.end_line, row.cc - 1)

    def with_fields(self, owner: ScoredClass | None) -> ScoredClass | None:
        """Return a class with a unit for each field that is none, and yet has `?:` or `&&`."""
        if not (owner and branches_outside_units(owner)):
            return owner
        row = owner.row
        in_units = {unit.name.partition(".")[0] for unit in row.methods}
        found = self._file(owner).branching_fields(row.name, row.start_line, row.end_line)
        fields = [_field_row(name, code) for name, code in found.items() if name not in in_units]
        return replace(owner, row=replace(row, methods=row.methods + fields))

    def _file(self, owner: ScoredClass) -> FileMembers:
        path = owner.row.path
        if path not in self._parsed:
            self._parsed[path] = FileMembers(self._contents[path])
        return self._parsed[path]


def _methods_of(cls: Pair, old: _Files, new: _Files) -> list[MethodPair]:
    whole = cls._replace(before=old.with_fields(cls.before), after=new.with_fields(cls.after))
    return [method._replace(owner=cls) for method in pair_methods([whole])]


def _field_row(name: str, code: Code) -> MethodRow:
    return MethodRow(
        name,
        code.start_line,
        code.end_line,
        loc=code.end_line - code.start_line + 1,
        cc=code.branches + 1,
        cognitive=code.cognitive,
        max_nesting=code.deepest,
        essential=1,
        design_complexity=code.calling_branches + 1,
        parameters=0,
        calls=0,
        kind="field",
    )
