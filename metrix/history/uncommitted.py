"""Follow files that were moved or renamed, but not yet committed."""

from metrix.repo import listing
from metrix.repo.git import Git
from metrix.repo.scope import Scope
from metrix.repo.snapshot import Snapshot, SourceFile

_LEAST_SIMILARITY = 0.5  # as for git's own rename detection
_MOST_COMPARISONS = 40_000


def origins(git: Git, snapshot: Snapshot, new: list[SourceFile]) -> dict[str, str]:
    """Return, for those of the `new` files that replace a committed one, that one's path."""
    if not new or snapshot.revision is None:
        return {}
    scope, present = Scope(snapshot.project.settings), dict(snapshot.files)
    gone = [
        SourceFile(path, blob)
        for path, blob in listing.in_commit(git, snapshot.revision).items()
        if path not in present and path.endswith(".java") and scope.measures(scope.role(path))
    ]
    if not gone:
        return {}
    before = dict(zip(gone, map(_lines, git.blobs([file.blob for file in gone])), strict=True))
    namesakes: dict[str, list[SourceFile]] = {}
    for file in gone:
        namesakes.setdefault(_name(file), []).append(file)
    few = len(new) * len(gone) <= _MOST_COMPARISONS
    pairs = [
        (_similarity(lines, before[old]) + (_name(old) == _name(file)) / 2, file.path, old.path)
        for file, lines in zip(new, map(_lines, snapshot.reader.read(new)), strict=True)
        for old in (gone if few else namesakes.get(_name(file), ()))
    ]
    found: dict[str, str] = {}
    taken = set()
    for similarity, path, old_path in sorted(pairs, reverse=True):
        if similarity >= _LEAST_SIMILARITY and path not in found and old_path not in taken:
            found[path] = old_path
            taken.add(old_path)
    return found


def _lines(content: bytes | str | None) -> set[bytes]:
    """Return a file's distinct lines, less the licence and the comments that all files share."""
    lines = map(bytes.strip, content.splitlines() if isinstance(content, bytes) else [])
    return {line for line in lines if len(line) > 1 and not line.startswith((b"*", b"/"))}


def _similarity(one: set[bytes], other: set[bytes]) -> float:
    return len(one & other) / max(len(one), len(other), 1)


def _name(file: SourceFile) -> str:
    return file.path.rpartition("/")[2]
