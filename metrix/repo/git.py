"""Run git so that it only reads: no program from the configuration, no download, no lock."""

import os
import subprocess
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import IO

from metrix.errors import MetrixError

_CONFIG = (
    "core.fsmonitor=",
    # These bound the memory in which git keeps what it has read of a pack.
    "core.deltaBaseCacheLimit=80m",
    "core.packedGitLimit=32m",
    "core.packedGitWindowSize=1m",
    "core.quotePath=false",
    "core.warnAmbiguousRefs=false",
    "diff.suppressBlankEmpty=false",
    "log.follow=false",
    "log.showRoot=true",
    "log.showSignature=false",
    "i18n.logOutputEncoding=UTF-8",
)
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_FLUSH": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
OLDEST_GIT = "2.25"
"""The first with `rev-parse --show-object-format`. Every other option that we use is older."""

# A hook exports these. They hold for its own repository, and for no other that we read.
_LOCATING = (
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_WORK_TREE",
)
_NOT_INHERITED = (
    *_LOCATING,
    "GIT_DIFF_OPTS",
    "GIT_EXTERNAL_DIFF",
    "GIT_GLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "GIT_LITERAL_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_PREFIX",
)


class GitError(MetrixError):
    """git failed; the message holds its own words."""


@dataclass(frozen=True)
class Git:
    """One repository. It holds no process, so it can be sent to a worker."""

    root: Path
    """The top of the working tree, or the git folder of a bare repository."""
    git_dir: Path | None = None
    bare: bool = False
    shallow: bool = False
    hash_name: str = "sha1"
    variables: tuple[tuple[str, str], ...] = ()
    """Those of git's variables that locate this repository, its index or its objects."""

    @classmethod
    def find(cls, folder: Path) -> "Git | None":
        """Return the repository that holds `folder`, if any."""
        found = None
        if any((up / ".git").exists() or (up / "HEAD").is_file() for up in _upwards(folder)):
            found = cls(folder, bare=(folder / "HEAD").is_file())._described()
        variables = {name: os.environ[name] for name in _LOCATING if os.environ.get(name)}
        if "GIT_DIR" in variables or "GIT_WORK_TREE" in variables:
            return _named_by(variables, folder, found) or found
        if found and variables and _is_meant_by(variables, found):
            return replace(found, variables=tuple(variables.items()))
        return found

    @property
    def is_committing(self) -> bool:
        """Whether an index is named, as `git commit` does for its hooks."""
        return "GIT_INDEX_FILE" in dict(self.variables)

    @contextmanager
    def stream(self, *args: str, lines: Iterable[str] = ()) -> Iterator[IO[bytes]]:
        """Yield the output of a git command that is fed `lines`. Read it to its end."""
        # A bare repository is opened only where it was named, which is what `explicit` asks for.
        config = (*_CONFIG, "safe.bareRepository=all") if self.bare else _CONFIG
        command = ["git", "--no-pager", *(f for c in config for f in ("-c", c)), *args]
        with tempfile.TemporaryFile() as errors:
            try:
                process = subprocess.Popen(
                    command,
                    cwd=self.root,
                    env=self._environment(),
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    bufsize=1 << 16,
                )
            except FileNotFoundError as error:
                raise MetrixError("git is not installed, or not on the PATH") from error
            with process:
                assert process.stdin and process.stdout
                data = "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")
                feeder = threading.Thread(target=_feed, args=(process.stdin, data), daemon=True)
                feeder.start()
                try:
                    yield process.stdout
                except BaseException:
                    process.kill()
                    raise
                finally:
                    feeder.join()
            if process.returncode:
                errors.seek(0)
                words = " ".join(errors.read().decode(errors="replace").split())
                raise GitError(f"git {args[0]} failed: {words.removeprefix('fatal: ')[:600]}")

    def run(self, *args: str, lines: Iterable[str] = ()) -> bytes:
        """Return the whole output of a git command."""
        with self.stream(*args, lines=lines) as output:
            return output.read()

    def text(self, *args: str, lines: Iterable[str] = ()) -> str:
        """Return the output of a git command as text, without its last line end."""
        return self.run(*args, lines=lines).decode(errors="surrogateescape").removesuffix("\n")

    def commit(self, revision: str) -> str | None:
        """Return the id of the commit that `revision` names, if there is one."""
        if revision.startswith("-"):  # git would take it for an option
            return None
        if revision in self._commits_seen:
            return revision
        with suppress(GitError):
            commit = self.text("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
            self._commits_seen.add(commit)
            return commit
        return None

    @cached_property
    def _commits_seen(self) -> set[str]:
        return set()

    def require_commit(self, revision: str) -> str:
        """Return the id of the commit that `revision` names."""
        commit = self.commit(revision)
        if commit is None:
            remedy = "; this clone is shallow, so try git fetch --unshallow" * self.shallow
            raise MetrixError(f"no revision named {revision} in {self.root}{remedy}")
        return commit

    def tags(self) -> dict[str, str]:
        """Return the commit of each tag. Tags of other things are left out."""
        listed = self.text("for-each-ref", "--format=%(objectname) %(refname:strip=2)", "refs/tags")
        if not listed:
            return {}
        asked = [line.replace(" ", "^{} ", 1) for line in listed.split("\n")]
        peeled = self.text(
            "cat-file", "--batch-check=%(objectname) %(objecttype) %(rest)", lines=asked
        )
        rows = (line.split(" ", 2) for line in peeled.split("\n"))
        return {row[2]: row[0] for row in rows if row[1] == "commit"}

    def is_partial(self) -> bool:
        """Say whether this is a partial clone, which lacks the content of old files."""
        return self._is_partial

    @cached_property
    def _is_partial(self) -> bool:
        keys = r"^(extensions\.partialclone|remote\..*\.(promisor|partialclonefilter))$"
        with suppress(GitError):
            return bool(self.text("config", "--local", "--get-regexp", keys))
        return False

    def partial_clone_message(self) -> str:
        """Return what to tell a user whose clone lacks the old files that a command needs."""
        return f"{self.root} is a partial clone; clone it again without --filter"

    def blobs(self, names: Sequence[str]) -> Iterator[bytes | None]:
        """Yield the content of each object in `names`, or None where there is none."""
        if not names:
            return
        with self.stream("cat-file", "--batch", "--buffer", lines=names) as output:
            while header := output.readline():
                if header.endswith(b" missing\n"):
                    yield None
                    continue
                content = output.read(int(header.split()[-1]))
                output.read(1)
                yield content

    def _environment(self) -> dict[str, str]:
        inherited = {k: v for k, v in os.environ.items() if k not in _NOT_INHERITED}
        return inherited | dict(self.variables) | _ENVIRONMENT

    def _described(self) -> "Git | None":
        """Return the repository that git finds when it is run like this."""
        questions = ("--is-inside-work-tree", "--is-shallow-repository", "--show-object-format")
        try:
            answers = self.text("rev-parse", *questions, "--absolute-git-dir", "--show-cdup")
        except GitError as error:
            if "not a git repository" in str(error):
                return None
            raise
        in_tree, shallow, hash_name, git_dir, *up = answers.split("\n")
        if hash_name in questions:  # git repeats an option that it does not know
            found = self.text("version")
            raise MetrixError(f"git {OLDEST_GIT} or later is needed, and this is {found}")
        # From outside a working tree that was named, git gives its whole path.
        bare = in_tree != "true" and not (up and self.variables)
        root = Path(git_dir) if bare else self.root.joinpath(*up).resolve()
        return Git(root, Path(git_dir), bare, shallow == "true", hash_name)


def _named_by(variables: dict[str, str], folder: Path, found: Git | None) -> Git | None:
    """Return the repository that the variables name, if `folder` belongs to it.

    `found` is the one that holds `folder` without them.
    """
    named = Git(Path.cwd(), variables=tuple(variables.items()))._described()
    if named is None:
        return None
    has_tree = "GIT_WORK_TREE" in variables
    if found and found.git_dir == named.git_dir and not has_tree:
        named = found  # a hook may have gone down into a folder, which git would take for the top
    elif not folder.is_relative_to(named.root):
        return None
    elif found and (
        named.root in found.root.parents or (found.root == named.root and not has_tree)
    ):
        return None  # a repository of its own
    places = {"GIT_DIR": str(named.git_dir)}
    if not named.bare:
        places["GIT_WORK_TREE"] = str(named.root)
    return replace(named, variables=tuple((variables | places).items()))


def _is_meant_by(variables: dict[str, str], git: Git) -> bool:
    """Say whether variables that name no repository, but only its index or objects, mean `git`."""
    if index := variables.get("GIT_INDEX_FILE"):
        home = (git.root / index).parent.resolve()  # git reads a relative path from the top
        if (home / "HEAD").is_file():
            return home == git.git_dir
    around_us = [up for up in _upwards(Path.cwd()) if up == git.root or (up / ".git").exists()]
    return not around_us or around_us[0] == git.root  # or else we run in another one's hook


def _upwards(folder: Path) -> list[Path]:
    return [folder, *folder.parents]


def _feed(pipe: IO[bytes], data: bytes) -> None:
    with suppress(OSError, ValueError), pipe:  # git has ended, or Ctrl-C has closed the pipe
        pipe.write(data)
