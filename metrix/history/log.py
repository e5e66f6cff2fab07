"""Read commits from git, in long streams, in an order that later commits never disturb."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec

from metrix.errors import MetrixError
from metrix.history.commits import Commit
from metrix.history.diff.raw import RAW_OPTIONS, file_change, raw_entries
from metrix.history.merges import merged_versions
from metrix.repo.git import Git, GitError
from metrix.runtime.cache import digest, kind_of
from metrix.runtime.workers import Runtime
from metrix.settings.core import Settings

_LONGEST_MESSAGE = 20_000
_SMALLEST_BATCH, _LARGEST_BATCH = 300, 2500
_decode = msgspec.msgpack.Decoder(Commit).decode


class IncompleteHistoryError(MetrixError):
    """The clone lacks old commits, or the content of old files."""


class Step(NamedTuple):
    """A commit's place in the replay."""

    id: str
    merged_by: str | None
    """The nearest merge that brought it in; None on the first-parent line."""


def parents_of(git: Git, tip: str, *known: str) -> dict[str, list[str]]:
    """Return the parents of each commit that `tip` reaches and none of `known` does."""
    if tip in known:
        return {}
    excluded = [f"^{commit}" for commit in known if commit]  # "" is the base of a first commit
    listed = git.text("rev-list", "--parents", "--stdin", lines=[tip, *excluded])
    return {commit: parents for commit, *parents in map(str.split, listed.splitlines())}


def replay_order(parents: Mapping[str, list[str]], tip: str) -> list[Step]:
    """Order commits oldest first, with each merged branch just before its merge.

    The order for a commit on the first-parent line is a prefix of the order for the tip.
    """
    order: list[Step] = []
    seen: set[str] = set()
    pending = [(Step(tip, None), False)]
    while pending:
        step, parents_done = pending.pop()
        if parents_done:
            order.append(step)
        elif step.id in parents and step.id not in seen:
            seen.add(step.id)
            own = parents[step.id]
            pending.append((step, True))
            pending += [(Step(side, step.id), False) for side in reversed(own[1:])]
            pending += [(Step(first, step.merged_by), False) for first in own[:1]]
    return order


def read_commits(
    git: Git, ids: Sequence[str], runtime: Runtime, settings: Settings | None = None
) -> list[Commit]:
    """Return the commits with these ids, in this order, with their changes to Java files.

    The settings say which files are production code, and whether tests are measured.
    """
    return list(stream_commits(git, ids, runtime, settings or Settings()))


def stream_commits(
    git: Git, ids: Sequence[str], runtime: Runtime, settings: Settings
) -> Iterator[Commit]:
    """Yield what `read_commits` returns, while workers are still reading the later commits."""
    if git.shallow:
        message = f"{git.root} is a shallow clone; run git fetch --unshallow"
        raise IncompleteHistoryError(message)
    partial = git.is_partial()
    # What a partial clone can tell depends on the clone, so it shares no entry with another.
    kind = f"{kind_of(__name__)} {digest(str(git.git_dir) * partial, settings.scope)}"

    def read(missing: list[str]) -> Iterator[dict[str, bytes]]:
        batches = list(_batches(missing, runtime.jobs))
        return runtime.map(_read_batch, (git, settings), batches, task="Reading history")

    try:
        for _, encoded in runtime.cache.stream(kind, ids, read):
            yield _decode(encoded)
    except GitError as error:
        if partial:
            raise IncompleteHistoryError(git.partial_clone_message()) from error
        raise


def _batches(ids: list[str], workers: int) -> Iterator[list[str]]:
    """Yield large batches first, and small ones last so that the workers finish together.

    Large ones save work, since each version of a file is read only once within a batch.
    """
    at, smallest = 0, max(len(ids) // (10 * workers), _SMALLEST_BATCH)
    while at < len(ids):
        size = min(max((len(ids) - at) // workers, smallest), _LARGEST_BATCH)
        yield ids[at : at + size]
        at += size


def _read_batch(job: tuple[Git, Settings], ids: Sequence[str]) -> dict[str, bytes]:
    from metrix.history.diff.reading import compare_changes  # a warm run has no need of it

    git, settings = job
    ids = ids[::-1]  # newest first, since git stores old versions as deltas against newer ones
    output = git.run(
        "diff-tree", "--stdin", "--root", "-c", *RAW_OPTIONS, "--", "*.java", lines=ids
    )
    files: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
    for commit_id, path, blobs in raw_entries(output):
        files[commit_id].append((path, blobs))
    commits = read_headers(git, ids)
    for commit in commits:
        if len(commit.parents) > 1:
            commit.merged = merged_versions(git, commit, files[commit.id], settings)
        else:
            commit.changes = [file_change(path, *blobs) for path, blobs in files[commit.id]]
    batch = {}
    compared = compare_changes([commit.changes for commit in commits], git.blobs, settings)
    for found, commit in zip(compared, commits, strict=True):
        commit.changes, commit.renames_skipped = found
        batch[commit.id] = msgspec.msgpack.encode(commit)
        commit.changes = []
    return batch


def read_headers(git: Git, ids: Sequence[str]) -> list[Commit]:
    """Return commits without their changes, from the raw objects, which no setting can reword."""
    commits = []
    for commit, content in zip(ids, git.blobs(ids), strict=True):
        head, _, body = (content or b"").partition(b"\n\n")
        fields = [line.partition(" ") for line in head.decode(errors="replace").split("\n")]
        named = {key: value for key, _, value in fields}
        author = named.get("author", "")
        commits.append(
            Commit(
                id=commit,
                parents=[value for key, _, value in fields if key == "parent"],
                time=_timestamp(named.get("committer", "")),
                author_time=_timestamp(author),
                author=_contact(author),
                message=_decoded(body[:_LONGEST_MESSAGE], named.get("encoding", "utf-8")).strip(),
                changes=[],
            )
        )
    return commits


def _decoded(message: bytes, declared: str) -> str:
    """Read a message as git does: in the encoding that its commit declares, if that is one."""
    try:
        return message.decode(declared, errors="replace")
    except (LookupError, ValueError):
        return message.decode(errors="replace")


def _contact(signature: str) -> str:
    name, _, rest = signature.partition("<")
    return f"{name.strip()} <{rest.partition('>')[0]}>"


def _timestamp(signature: str) -> int:
    found = re.search(r"> (\d{1,12}) ", signature)
    return int(found[1]) if found else 0
