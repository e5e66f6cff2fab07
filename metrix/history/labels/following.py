"""Follow a snapshot's classes forward: in which files could each be, after each commit?"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from metrix.history.commits import Change, Commit
from metrix.history.lineage import Lineages

_MOST_NEW_HOMES = 8  # in a commit that adds more files, a class is known by its name alone


class Version(NamedTuple):
    """A file's content, and the snapshot's classes that it may hold, by their indexes."""

    path: str
    blob: str
    natives: Sequence[int]
    """They began in this file, wherever it has moved since."""
    arrivals: frozenset[int]

    @property
    def indexes(self) -> frozenset[int]:
        """All the classes that it may hold."""
        return self.arrivals.union(self.natives)


class Edit(NamedTuple):
    """The files that one commit changed, before and after."""

    before: list[Version]
    after: list[Version]


class Follower:
    """Give it the commits after a snapshot, in replay order."""

    def __init__(
        self,
        classes: Sequence[tuple[str, str]],
        blobs: Mapping[str, str],
        former_paths: Mapping[str, str],
    ) -> None:
        """`former_paths` has the files that the commits will know by another path."""
        self._names = [name.split(".") for _, name in classes]
        self._lineages = Lineages()
        paths = list(dict.fromkeys(path for path, _ in classes))
        births = [Change("", former_paths.get(p, p), "", blobs[p], [], []) for p in paths]
        lineage_of = dict(zip(paths, self._lineages.add(0, births), strict=True))
        self._natives: dict[int, list[int]] = defaultdict(list)
        for index, (path, _) in enumerate(classes):
            self._natives[lineage_of[path]].append(index)
        self._arrivals: dict[int, frozenset[int]] = defaultdict(frozenset)
        self._commits = 0

    def follow(self, commit: Commit) -> Edit:
        """Take in one commit, and return the versions of its files that matter to the snapshot."""
        self._commits += 1
        lineages = self._lineages.add(self._commits, list(map(self._as_seen, commit.changes)))
        files = list(zip(commit.changes, lineages, strict=True))
        edited = [(change, at) for change, at in files if change.old_blob != change.new_blob]
        before = self._versions((each.old_path, each.old_blob, at) for each, at in edited)
        self._note_arrivals(edited)
        after = self._versions((each.new_path, each.new_blob, at) for each, at in edited)
        return Edit(before, after)

    def versions_in(self, blobs: Mapping[str, str]) -> list[Version]:
        """Return the versions that matter among a later commit's files, given by path."""
        moved = self._lineages.unclaimed_namesakes(list(blobs))
        found = {path: moved.get(path, self._lineages.of(path)) for path in blobs}
        return self._versions((p, blobs[p], at) for p, at in found.items() if at is not None)

    def _as_seen(self, change: Change) -> Change:
        """Take a move as made already if the snapshot has it, as a cherry-pick on its branch."""
        if "" in (change.old_path, change.new_path) or self._is_followed(change.old_path):
            return change
        if self._is_followed(change.new_path):
            return replace(change, old_path=change.new_path)
        return change

    def _is_followed(self, path: str) -> bool:
        at = self._lineages.of(path)
        return at is not None and bool(self._natives[at] or self._arrivals[at])

    def _versions(self, files: Iterable[tuple[str, str, int]]) -> list[Version]:
        versions = (
            Version(path, blob, self._natives[at], self._arrivals[at]) for path, blob, at in files
        )
        return [each for each in versions if each.blob and (each.natives or each.arrivals)]

    def _note_arrivals(self, files: list[tuple[Change, int]]) -> None:
        homes = {change.new_path: at for change, at in files}
        added = {_stem(change.new_path): at for change, at in files if not change.old_path}
        anywhere = list(added.values()) if len(added) <= _MOST_NEW_HOMES else []
        for change, source in files:
            if not (change.old_path and (added or change.departures)):
                continue
            targets = {departure.name: departure.target for departure in change.departures}
            for index in [*self._natives[source], *self._arrivals[source]]:
                parts = self._names[index]
                named = [homes[t] for part in parts if (t := targets.get(part)) in homes and t]
                if not named and change.deleted:
                    inner = (part for part in parts if part != _stem(change.old_path))
                    named = [added[part] for part in inner if part in added]
                unplaced = not change.new_path or any(part in targets for part in parts)
                for home in named or (anywhere if unplaced else []):
                    if home != source:
                        self._arrivals[home] |= {index}


def _stem(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".java")
