"""Follow each file through moves, as one chain of edits."""

from collections import Counter
from typing import NamedTuple

import msgspec

from metrix.history.commits import Change, Hunk


class Arrival(NamedTuple):
    """A type that a commit moved here from another file."""

    name: str
    owns_file: bool
    """The file is new and named after it."""
    source: int
    position: int
    """It left the lineage `source` in the link at this position, from lines start to end."""
    start: int
    end: int


class Link(msgspec.Struct, array_like=True, gc=False):
    """One commit's edit of one file. `commit` is its index in the replay."""

    commit: int
    old_blob: str
    new_blob: str
    hunks: list[Hunk]
    departed: list[tuple[int, int]]
    """Ranges of old lines that held types which left."""
    arrivals: list[Arrival]


class StoredLineages(msgspec.Struct):
    """Chains stay encoded until someone asks, since a warm run needs only a few."""

    bindings: list[tuple[int, str, int]] = []
    """From which commit on a path stood for which lineage."""
    chains: list[bytes] = []
    last_commits: list[int] = []


_decode_chain = msgspec.msgpack.Decoder(list[Link]).decode


class Lineages:
    """Every file's chain. Commits are added in replay order, and can be taken back."""

    def __init__(self, stored: StoredLineages | None = None) -> None:
        self._stored = stored or StoredLineages()
        self._open: dict[int, list[Link]] = {}
        self._edited: set[int] = set()
        self._index_paths()

    def of(self, path: str) -> int | None:
        """Return the lineage last seen at `path`. A file's old paths still lead to it."""
        return self._by_path.get(path)

    def unclaimed_namesakes(self, paths: list[str]) -> dict[str, int]:
        """Find lineages for the paths that have none: files that only a merge moved.

        Such a file continues the one lineage of its name that no other of `paths` continues.
        """
        lost = [path for path in paths if path not in self._by_path]
        if not lost:
            return {}
        claimed = {self._by_path.get(path) for path in paths}
        free = [(_name(p), lineage) for lineage, p in self._paths.items() if lineage not in claimed]
        counts = Counter(name for name, _ in free)
        unique = {name: lineage for name, lineage in free if counts[name] == 1}
        return {path: unique[_name(path)] for path in lost if _name(path) in unique}

    def chain(self, lineage: int) -> list[Link]:
        """Return a lineage's edits, oldest first."""
        if lineage not in self._open:
            self._open[lineage] = _decode_chain(self._stored.chains[lineage])
        return self._open[lineage]

    def add(self, commit: int, changes: list[Change]) -> list[int]:
        """Record one commit's changes, and return the lineage of each."""
        origins = _rewritten_moves(changes)
        continued = [self._continued(change, origins) for change in changes]
        links: dict[str, Link] = {}
        positions = []
        for change, known in zip(changes, continued, strict=True):
            lineage = self._new_lineage() if known is None else known
            positions.append((lineage, len(self.chain(lineage))))
            if change.new_path and self._paths.get(lineage) != change.new_path:
                self._bind(commit, change, lineage)
            if change.old_blob != change.new_blob:
                departed = [(gone.start, gone.end) for gone in change.departures]
                link = Link(commit, change.old_blob, change.new_blob, change.hunks, departed, [])
                links[change.new_path] = link
                self.chain(lineage).append(link)
                self._stored.last_commits[lineage] = commit
                self._edited.add(lineage)
        for change, (lineage, position) in zip(changes, positions, strict=True):
            for name, start, end, target in change.departures:
                if target in links and origins.get(target) != change.old_path:
                    owns_file = not links[target].old_blob and _name(target) == f"{name}.java"
                    arrival = Arrival(name, owns_file, lineage, position, start, end)
                    links[target].arrivals.append(arrival)
        return [lineage for lineage, _ in positions]

    def rewind(self, commits: int) -> list[int]:
        """Forget all but the first `commits` commits, and return the lineages that this alters."""
        stored = self._stored
        stored.bindings = [binding for binding in stored.bindings if binding[0] < commits]
        self._index_paths()
        altered = [lineage for lineage, last in enumerate(stored.last_commits) if last >= commits]
        for lineage in altered:
            kept = self._open[lineage] = [k for k in self.chain(lineage) if k.commit < commits]
            stored.last_commits[lineage] = kept[-1].commit if kept else -1
        self._edited.update(altered)
        return altered

    def stored(self) -> StoredLineages:
        """Return everything in the form that is cached."""
        for lineage in self._edited:
            self._stored.chains[lineage] = msgspec.msgpack.encode(self._open[lineage])
        self._edited.clear()
        return self._stored

    def _continued(self, change: Change, origins: dict[str, str]) -> int | None:
        if origin := change.old_path or origins.get(change.new_path):
            return self._by_path.get(origin)
        # A deleted file that comes back is the same file. A new one where another left is not.
        lineage = self._by_path.get(change.new_path)
        return lineage if lineage is not None and self._paths[lineage] == change.new_path else None

    def _new_lineage(self) -> int:
        lineage = len(self._stored.chains)
        self._stored.chains.append(msgspec.msgpack.encode([]))
        self._stored.last_commits.append(-1)
        return lineage

    def _bind(self, commit: int, change: Change, lineage: int) -> None:
        if change.old_path == change.new_path and lineage in self._paths:
            return  # a branch that has not seen the move yet edits the file at its old path
        self._stored.bindings.append((commit, change.new_path, lineage))
        self._by_path[change.new_path] = lineage
        self._paths[lineage] = change.new_path

    def _index_paths(self) -> None:
        self._by_path = {path: lineage for _, path, lineage in self._stored.bindings}
        self._paths = {lineage: path for _, path, lineage in self._stored.bindings}


def _rewritten_moves(changes: list[Change]) -> dict[str, str]:
    """Return new path to old path for moves that git missed: one name, deleted and added."""
    deleted = [change.old_path for change in changes if not change.new_path]
    if not deleted:
        return {}
    added = [change.new_path for change in changes if not change.old_path]
    counts = Counter(map(_name, deleted + added))
    gone = {_name(path): path for path in deleted if counts[_name(path)] == 2}
    return {path: gone[_name(path)] for path in added if _name(path) in gone}


def _name(path: str) -> str:
    return path.rpartition("/")[2]
