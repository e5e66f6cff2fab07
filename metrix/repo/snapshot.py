"""The Java files of a project at one moment, each known by its blob id."""

import hashlib
import os
import stat
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from metrix.errors import MetrixError, NoJavaError
from metrix.repo import listing
from metrix.repo.git import Git, GitError
from metrix.repo.project import Project
from metrix.repo.scope import Role, Scope

OTHER_LANGUAGES = {"kt": "Kotlin", "scala": "Scala", "groovy": "Groovy"}
_LARGEST_HASHED = 64 << 20


class SourceFile(NamedTuple):
    """A file. `blob` is git's id for its content, or "" where nothing has needed it yet."""

    path: str
    blob: str


@dataclass(frozen=True)
class Reader:
    """Reads a snapshot's files, from git objects or else from disk. Can be sent to a worker."""

    root: Path
    git: Git | None
    spelled_out: dict[str, str] = field(default_factory=dict)
    """The true names of the paths that are not UTF-8, which we know by an escaped form."""

    def read(self, files: Sequence[SourceFile]) -> Iterator[bytes | str]:
        """Yield each file's bytes, or the reason why they cannot be read."""
        if self.git is None:
            for file in files:
                try:
                    name = _on_disk(self.root, self.spelled_out.get(file.path, file.path))
                    with open(name, "rb", buffering=0) as opened:  # noqa: PTH123
                        yield opened.read(min(os.fstat(opened.fileno()).st_size, _LARGEST_HASHED))
                except OSError as error:
                    yield f"cannot be read: {error.strerror}"
            return
        try:
            for content in self.git.blobs([file.blob for file in files]):
                yield "its content is not in this clone" if content is None else content
        except GitError as error:
            if self.git.is_partial():
                remedy = "check the revision out, or clone again without --filter"
                raise MetrixError(f"this partial clone lacks those files; {remedy}") from error
            raise


@dataclass(frozen=True)
class Snapshot:
    """What to measure, and what was left out."""

    project: Project
    reader: Reader
    revision: str | None
    """The commit itself; for a working tree or the index, the commit that it stands on."""
    files: list[SourceFile]
    """The files to measure, sorted by path. Each has its blob id, unless `hashed` was off."""
    tests: list[SourceFile]
    """Test files that were left out, those in Kotlin, Groovy and Scala among them."""
    left_out: Counter[Role]
    other_languages: Counter[str]
    lombok_configs: list[SourceFile] = field(default_factory=list)

    def count_left_out(self, generated: Iterable[str]) -> dict[str, int]:
        """Count the unmeasured files in focus by role, with those found to be `generated`."""
        counts = self.left_out.copy()
        counts[Role.GENERATED] += sum(map(self.project.in_focus, generated))
        return {str(role): counts[role] for role in Role if counts[role]}

    @cached_property
    def hashed_tests(self) -> list[SourceFile]:
        """The `tests` with their blob ids, which a working tree's get only when asked for."""
        if self.reader.git:
            return self.tests
        git = self.project.git
        return with_blob_ids(self.reader, self.tests, git.hash_name if git else "sha1")

    def require_java(self) -> None:
        """Stop, naming the cause, when there is nothing to measure."""
        if any(self.project.in_focus(file.path) for file in self.files):
            return
        place = self.project.root / self.project.focus
        if not self.left_out:
            raise NoJavaError(f"no Java files in {place}")
        kinds = ", ".join(f"{count} {role}" for role, count in sorted(self.left_out.items()))
        remedies = {Role.TEST: "--include-tests", Role.EXCLUDED: "--exclude and `exclude`"}
        remedy = next(
            (remedies[r] for r in remedies if r in self.left_out), "`include` in metrix.toml"
        )
        raise NoJavaError(f"every Java file in {place} is left out ({kinds}); see {remedy}")


def take_snapshot(
    project: Project, rev: str | None = None, *, whole: bool = False, hashed: bool = True
) -> Snapshot:
    """Return the files of `rev`, or of the working tree as it stands.

    With `whole`, files outside the project's focus are measured too. The counts of what is left
    out always cover the focus alone. Without `hashed`, a working tree's files get no blob ids, and
    must not meet a cache.
    """
    git = project.require_git("--rev") if rev else project.git
    if git and (rev or git.bare):
        commit = git.require_commit(rev or "HEAD")
        return _select(project, git, commit, listing.in_commit(git, commit), whole)
    if git:
        paths = listing.in_working_tree(git)
    else:
        paths = [project.focus] if project.focus else list(listing.in_folder(project.root))
    present = {path: "" for path in paths if _may_be_a_file(_on_disk(project.root, path))}
    snapshot = _select(project, None, git.commit("HEAD") if git else None, present, whole)
    if not hashed:
        return snapshot
    files, configs = (
        with_blob_ids(snapshot.reader, listed, git.hash_name if git else "sha1")
        for listed in (snapshot.files, snapshot.lombok_configs)
    )
    return replace(snapshot, files=files, lombok_configs=configs)


def staged_snapshot(project: Project) -> Snapshot:
    """Return the files of the index: what `git commit` would record."""
    git = project.require_git("--staged")
    return _select(project, git, git.commit("HEAD"), listing.in_index(git), whole=True)


def blob_id(content: bytes, hash_name: str = "sha1") -> str:
    """Return the id that git gives to `content`."""
    state = hashlib.new(hash_name, b"blob %d\0" % len(content), usedforsecurity=False)
    state.update(content)
    return state.hexdigest()


def _select(
    project: Project, store: Git | None, revision: str | None, blobs: Mapping[str, str], whole: bool
) -> Snapshot:
    scope = Scope(project.settings)
    files, tests, configs = [], [], []
    left_out: Counter[Role] = Counter()
    others: Counter[str] = Counter()
    spelled_out = {_as_text(name): name for name in blobs if not name.isascii()}
    for name in blobs:
        path = name if name.isascii() else _as_text(name)
        if path.endswith(listing.LOMBOK_CONFIG):
            if listing.file_name(path) == listing.LOMBOK_CONFIG:
                configs.append(SourceFile(path, blobs[name]))
            continue
        in_focus = project.in_focus(path)
        if not (in_focus or whole):
            continue
        role = scope.role(path)
        if not path.endswith(".java"):
            language = OTHER_LANGUAGES.get(path.rpartition(".")[2])
            if language and in_focus and scope.measures(role):
                others[language] += 1
            if role is Role.TEST:
                tests.append(SourceFile(path, blobs[name]))
        elif scope.measures(role):
            files.append(SourceFile(path, blobs[name]))
        else:
            if in_focus:
                left_out[role] += 1
            if role is Role.TEST:
                tests.append(SourceFile(path, blobs[name]))
    files.sort()
    reader = Reader(project.root, store, spelled_out)
    return Snapshot(project, reader, revision, files, tests, left_out, others, configs)


def _as_text(name: str) -> str:
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")


def with_blob_ids(reader: Reader, files: list[SourceFile], hash_name: str) -> list[SourceFile]:
    """Hash the files ourselves: asking git what changed would run the repository's filters."""
    return [
        SourceFile(file.path, blob_id(data, hash_name) if isinstance(data, bytes) else "unreadable")
        for file, data in zip(files, reader.read(files), strict=True)
    ]


def _on_disk(root: Path, path: str) -> bytes:
    """Return a name as the system knows it. git writes paths in UTF-8 whatever the locale."""
    return os.fsencode(root) + b"/" + path.encode(errors="surrogateescape")


def _may_be_a_file(path: bytes) -> bool:
    """Links are passed over: they name a file twice, or one outside the project."""
    try:
        return stat.S_ISREG(os.lstat(path).st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError:
        return True  # reading it fails too, and that is reported with the cause
