"""Compare two snapshots that no single commit connects, such as HEAD and the working tree."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from metrix.history.commits import Change
from metrix.history.diff.raw import differing_files
from metrix.repo import listing
from metrix.repo.git import Git
from metrix.repo.scope import Scope
from metrix.repo.snapshot import Snapshot, SourceFile, blob_id
from metrix.runtime.cache import Cache, digest, kind_of
from metrix.settings.core import Settings


def changes_since(
    git: Git, commit: str, snapshot: Snapshot, names: Collection[str] | None = None
) -> list[Change]:
    """Return what differs between the measured files of `commit` and those of a snapshot.

    With `names`, only files of those names are compared, in whatever folder.
    """
    scope, project = Scope(snapshot.project.settings), snapshot.project
    then = listing.in_commit(git, commit)
    differing = differing_files(then, dict(snapshot.files))
    if names is not None:
        differing = [change for change in differing if listing.file_name(change.path) in names]
    changes = [change for change in differing if scope.measures(scope.role(change.path))]
    on_disk: dict[str, bytes] = {}
    if snapshot.reader.git is None:
        if not all(change.new_path for change in changes):
            not_checked_out = set(listing.outside_sparse_checkout(git))
            changes = [change for change in changes if change.path not in not_checked_out]
        files = [SourceFile(c.new_path, c.new_blob) for c in changes if c.new_path]
        for file, content in zip(files, snapshot.reader.read(files), strict=True):
            on_disk[file.blob] = content if isinstance(content, bytes) else b""
    # A checkout on Windows differs from its commit in every file, but only in its line ends.
    same = {c.path: c for c in changes if is_checkout_of(git, on_disk.get(c.new_blob), c.old_blob)}
    changes = [change for change in changes if change.path not in same]
    return [*compare_now(git, changes, project.settings, on_disk), *same.values()]


def uncommitted_changes(snapshot: Snapshot) -> list[Change]:
    """Return what a working tree has changed since its commit; nothing for any other snapshot."""
    git, commit = snapshot.project.git, snapshot.revision
    return (
        changes_since(git, commit, snapshot) if git and commit and not snapshot.reader.git else []
    )


def has_uncommitted_files(snapshot: Snapshot, cache: Cache) -> bool:
    """Say whether a working tree's measured files differ from its commit's.

    A digest of the commit's is cached, which spares most runs the listing.
    """
    git, commit, settings = snapshot.project.git, snapshot.revision, snapshot.project.settings
    if snapshot.reader.git or not (git and commit):
        return False
    kind, key = kind_of(__name__), digest(commit, settings.scope)
    if (committed := cache.get(kind, key)) is None:
        scope, listed = Scope(settings), sorted(listing.in_commit(git, commit).items())
        measured = (
            f for f in listed if f[0].endswith(".java") and scope.measures(scope.role(f[0]))
        )
        cache.put(kind, key, committed := _digest_of(measured))
    return _digest_of(snapshot.files) != committed


def _digest_of(files: Iterable[tuple[str, str]]) -> bytes:
    return digest("\0".join(chain.from_iterable(files))).encode()


def compare_now(
    git: Git, changes: list[Change], settings: Settings, on_disk: Mapping[str, bytes] = {}
) -> list[Change]:
    """Compare the files of one change. `on_disk` has the blobs that git has never seen."""
    if not changes:
        return []
    from metrix.history.diff.reading import compare_changes  # most warm runs have no need of it

    def contents(blobs: Sequence[str]) -> Iterator[bytes | None]:
        stored = git.blobs([blob for blob in blobs if blob not in on_disk])
        yield from (on_disk[blob] if blob in on_disk else next(stored) for blob in blobs)
        next(stored, None)

    (compared,) = compare_changes([changes], contents, settings)
    return compared.changes


def is_checkout_of(git: Git, content: bytes | None, blob: str) -> bool:
    """Say whether a file on disk differs from a blob at most in its line ends."""
    return bool(content and blob_id(content.replace(b"\r\n", b"\n"), git.hash_name) == blob)
