"""Carry the lines that fixes change back to the commits that wrote them.

Lines go back through the cached hunks. Files are read only where a hunk seems to have written a
suspect line, to see whether it merely moved or reformatted that line.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from msgspec import msgpack

from metrix.history.commits import Change, Commit
from metrix.history.szz.origins import BlameQuery, Place, answer_all, faulty_lines, line_before
from metrix.repo.git import Git
from metrix.repo.listing import file_name
from metrix.repo.scope import Role
from metrix.runtime.cache import digest
from metrix.runtime.cached import cached_values
from metrix.runtime.workers import Runtime

_MOVE_SOURCES = 4  # how many other files of a commit a line may have come from
_SMALLEST_MOVE = 3
_LARGEST_REPAIR = 1000  # lines deleted from one file; more is a rewrite, which points at no line
_TASK, _BATCH_SIZE = "Tracing lines", 500


class _BlobAt(NamedTuple):
    """A file's content, as the commit at `position` found it."""

    blob: str
    position: int


class _Edit(NamedTuple):
    position: int
    change: Change


Suspects = dict[int, set[str]]
"""The fixes that wait on each line of a version."""


def inducing_commits(
    git: Git,
    commits: Sequence[Commit],
    fixes: Collection[str],
    runtime: Runtime,
    ignored: Collection[str] = (),
) -> dict[str, set[str]]:
    """Return, for each of `fixes`, the commits that last wrote the production code that it changes.

    `commits` is a whole history in replay order, and `ignored` its .git-blame-ignore-revs. A fix
    that only adds lines blames nobody.
    """
    blamed: dict[str, set[str]] = {commit.id: set() for commit in commits if commit.id in fixes}
    for writer, _, its_fixes in blame_fixes(git, commits, blamed, runtime, ignored):
        for fix in its_fixes:
            blamed[fix].add(writer)
    return blamed


def blame_fixes(
    git: Git,
    commits: Sequence[Commit],
    fixes: Collection[str],
    runtime: Runtime,
    ignored: Collection[str] = (),
) -> Iterator[tuple[str, Place, set[str]]]:
    """Yield each line that `fixes` change or delete: its commit, its place there, and its fixes."""
    history = _History(commits, ignored)
    suspects = _first_suspects(git, history, fixes, runtime, insertions=False)
    for version, line, waiting in _trace(git, history, suspects, runtime):
        if writer := history.writer(version):
            yield writer, Place(version.blob, line), waiting


def fixed_lines(
    git: Git,
    commits: Sequence[Commit],
    fixes: Collection[str],
    runtime: Runtime,
    ignored: Collection[str] = (),
) -> dict[Place, set[str]]:
    """Return the lines that are older than `commits` and that `fixes` repair, each with its fixes.

    `commits` is a stretch of history in replay order, and the places are in the versions that it
    sets out from. A fix that adds code inside a body repairs the line before that code.
    """
    history = _History(commits, ignored)
    suspects = _first_suspects(git, history, fixes, runtime, insertions=True)
    found: dict[Place, set[str]] = defaultdict(set)
    for version, line, waiting in _trace(git, history, suspects, runtime):
        if not history.maker(version):
            found[Place(version.blob, line)] |= waiting
    return dict(found)


def last_writers(
    git: Git,
    commits: Sequence[Commit],
    places: Sequence[Place],
    runtime: Runtime,
    ignored: Collection[str] = (),
) -> list[str | None]:
    """Return the one of `commits` that wrote each line; None for a line that none of them did.

    `commits` is a stretch of history in replay order, and the places are in its last versions.
    """
    history = _History(commits, ignored)
    suspects: dict[_BlobAt, Suspects] = defaultdict(dict)
    for at, place in enumerate(places):
        _add(suspects[_BlobAt(place.blob, len(commits))], place.line, {str(at)})
    writers: dict[str, str | None] = {}
    for version, _, waiting in _trace(git, history, suspects, runtime):
        writers |= dict.fromkeys(waiting, history.writer(version))
    return [writers[str(at)] for at in range(len(places))]


def _trace(
    git: Git, history: "_History", pending: dict[_BlobAt, Suspects], runtime: Runtime
) -> Iterator[tuple[_BlobAt, int, set[str]]]:
    """Yield the earliest version and line to which each suspect can be followed, with its fixes."""
    while pending:
        stops = history.carry_back(pending)
        queries = [history.query(version, sorted(lines)) for version, lines in stops.items()]
        pending = defaultdict(dict)
        answers = runtime.map_items(answer_all, git, queries, task=_TASK, batch_size=_BATCH_SIZE)
        for (version, lines), origins in zip(stops.items(), answers, strict=True):
            for line, waiting in lines.items():
                if origin := origins.get(line):
                    _add(pending[history.earlier(version, origin)], origin.line, waiting)
                else:
                    yield version, line, waiting


class _History:
    """Every version of every file, and the edit that made it."""

    def __init__(self, commits: Sequence[Commit], ignored: Collection[str]) -> None:
        self.commits, self._ignored = commits, ignored
        self.edits: list[list[_Edit]] = []
        self._by_blob: dict[str, list[_Edit]] = defaultdict(list)
        self._merges: dict[str, tuple[int, list[str]]] = {}
        self._shrinking: dict[int, dict[str, list[_Edit]]] = {}
        for position, commit in enumerate(commits):
            self.edits.append([_Edit(position, change) for change in commit.changes])
            for edit in self.edits[-1]:
                old, new = edit.change.old_blob, edit.change.new_blob
                # A file that is added with known content is a copy, or comes back from deletion.
                if new not in ("", old) and (old or new not in self._by_blob):
                    self._by_blob[new].append(edit)
            for made, parents, _ in commit.merged:
                self._merges.setdefault(made.blob, (position, [each.blob for _, each in parents]))

    def maker(self, version: _BlobAt) -> _Edit | None:
        """Return the latest edit that gave this content. None means that a merge did."""
        edits = self._by_blob.get(version.blob, [])
        earlier = bisect_left(edits, version.position, key=lambda edit: edit.position)
        return edits[earlier - 1] if earlier else None

    def writer(self, version: _BlobAt) -> str | None:
        """Return the commit to blame for what is new in this version, if any."""
        edit = self.maker(version)
        commit = edit and self.commits[edit.position].id
        return None if commit in self._ignored else commit

    def carry_back(self, pending: dict[_BlobAt, Suspects]) -> dict[_BlobAt, Suspects]:
        """Move each line back to the version in which it first appears, or to a merge's."""
        stops: dict[_BlobAt, Suspects] = defaultdict(dict)
        for version, lines in pending.items():
            while lines and (edit := self.maker(version)):
                untouched = {}
                for line, waiting in lines.items():
                    before = line_before(edit.change, line)
                    if before is None:
                        made = _BlobAt(version.blob, edit.position + 1)
                        _add(stops[made], line, waiting)
                    else:
                        untouched[before] = waiting
                version = _BlobAt(edit.change.old_blob, edit.position)
                lines = untouched
            for line, waiting in lines.items():
                _add(stops[version], line, waiting)
        return stops

    def query(self, version: _BlobAt, lines: list[int]) -> BlameQuery:
        """Return what must be compared to tell where these lines were before."""
        edit = self.maker(version)
        if edit is None:
            return BlameQuery(version.blob, lines, merged=self._merge(version)[1])
        ignored = self.commits[edit.position].id in self._ignored
        beside = [other.change for other in self._move_sources(edit)]
        return BlameQuery(version.blob, lines, edit.change, beside, ignored=ignored)

    def earlier(self, version: _BlobAt, origin: Place) -> _BlobAt:
        """Return the version that an answer about `version` points to."""
        edit = self.maker(version)
        return _BlobAt(origin.blob, edit.position if edit else self._merge(version)[0])

    def _merge(self, version: _BlobAt) -> tuple[int, list[str]]:
        """Return the position of the merge that made a version, and the versions that it merged."""
        position, parents = self._merges.get(version.blob, (0, []))
        return (position, parents) if position < version.position else (0, [])

    def _move_sources(self, edit: _Edit) -> list[_Edit]:
        """Return the commit's edits that code may have moved from: namesakes, then the largest."""
        if sum(hunk.new_count for hunk in edit.change.hunks) < _SMALLEST_MOVE:
            return []
        if edit.position not in self._shrinking:
            shrinking = self._shrinking[edit.position] = defaultdict(list)
            for other in sorted(self.edits[edit.position], key=lambda each: -_lines_lost(each)):
                if _lines_lost(other) >= _SMALLEST_MOVE:
                    shrinking[file_name(other.change.old_path)].append(other)
                    shrinking[""].append(other)
        by_name = self._shrinking[edit.position]
        others = chain(by_name[file_name(edit.change.path)], by_name[""])
        return list(islice((other for other in others if other is not edit), _MOVE_SOURCES))


def _first_suspects(
    git: Git, history: _History, fixes: Collection[str], runtime: Runtime, *, insertions: bool
) -> dict[_BlobAt, Suspects]:
    edits = [
        edit
        for commit, own in zip(history.commits, history.edits, strict=True)
        if commit.id in fixes
        for edit in own
        if edit.change.role is Role.PRODUCTION
        and edit.change.deleted <= _LARGEST_REPAIR
        and (edit.change.deleted or (insertions and edit.change.old_blob))
    ]
    # The windows of neighbouring snapshots overlap, and so share many fixes.
    keys = [digest(msgpack.encode([edit.change, insertions])) for edit in edits]
    changes = {key: edit.change for key, edit in zip(keys, edits, strict=True)}
    found = cached_values(_faulty_lines, (git, insertions), changes, runtime, _TASK)
    return {
        _BlobAt(change.old_blob, position): {
            line: {history.commits[position].id} for line in msgpack.decode(found[key])
        }
        for (position, change), key in zip(edits, keys, strict=True)
    }


def _faulty_lines(job: tuple[Git, bool], changes: Sequence[Change]) -> list[bytes]:
    git, insertions = job
    return list(map(msgpack.encode, faulty_lines(git, changes, insertions=insertions)))


def _lines_lost(edit: _Edit) -> int:
    return sum(hunk.old_count for hunk in edit.change.hunks)


def _add(suspects: Suspects, line: int, fixes: set[str]) -> None:
    suspects.setdefault(line, set()).update(fixes)
