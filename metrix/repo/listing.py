"""List the source files of a commit, the index, a working tree or a plain folder."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from metrix.errors import MetrixError
from metrix.repo.git import Git
from metrix.repo.scope import path_matcher

SUFFIXES = (".java", ".kt", ".scala", ".groovy")
LOMBOK_CONFIG = "lombok.config"
_ENDINGS = (*SUFFIXES, LOMBOK_CONFIG)  # it is a part of the source, as it names members
_PATHSPECS = [f"*{ending}" for ending in _ENDINGS]


def file_name(path: str) -> str:
    """Return a path without its folder."""
    return path.rpartition("/")[2]


@lru_cache(maxsize=1)  # a change is compared with its base several times
def in_commit(git: Git, commit: str) -> Mapping[str, str]:
    """Return each source file's blob id, by path, in the commit with this id."""
    return _blob_ids(git.run("ls-tree", "-rz", "--full-tree", commit), column=2)


def of_paths(git: Git, commit: str, paths: Sequence[str]) -> dict[str, str]:
    """Return the blob ids of those of a few paths that a commit has, sooner than `in_commit`."""
    paths = [path for path in paths if "\n" not in path]
    if not paths:
        return {}
    asked = (f"{commit}:{path}" for path in paths)
    found = git.text("cat-file", "--batch-check=%(objectname)", lines=asked).split("\n")
    return {path: blob for path, blob in zip(paths, found, strict=True) if " " not in blob}


def in_index(git: Git) -> dict[str, str]:
    """Return each staged source file's blob id, by path."""
    return _blob_ids(git.run("ls-files", "-sz", "--", *_PATHSPECS), column=1)


def in_working_tree(git: Git) -> list[str]:
    """Return the source files that git tracks or would add."""
    listed = git.text("ls-files", "-zco", "--exclude-standard", "--", *_PATHSPECS)
    return list(dict.fromkeys(listed.split("\0")[:-1]))


def outside_sparse_checkout(git: Git) -> list[str]:
    """Return the Java files that git tracks and has kept off the disk."""
    if not (git.git_dir and (git.git_dir / "info/sparse-checkout").is_file()) or git.bare:
        return []
    listed = git.text("ls-files", "-tz", "--", "*.java").split("\0")
    return [each[2:] for each in listed if each[:1] == "S" and not (git.root / each[2:]).exists()]


def submodules(git: Git) -> list[str]:
    """Return the folders of the working tree that belong to other repositories."""
    if git.bare or not (git.root / ".gitmodules").is_file():
        return []
    listed = git.text("ls-files", "-sz").split("\0")
    return [entry.partition("\t")[2] for entry in listed if entry.startswith("160000 ")]


def in_folder(root: Path) -> Iterator[str]:
    """Yield the source files below `root` that no .gitignore there rules out."""
    return (path for path in walk(root, enters=lambda _: True) if path.endswith(_ENDINGS))


def walk(root: Path, enters: Callable[[str], bool]) -> Iterator[str]:
    """Yield what no .gitignore rules out in `root`, and in the folders below that it `enters`.

    A folder's path ends in a slash. Links are not followed.
    """
    pending: list[tuple[str, list[tuple[int, Callable[[str], bool]]]]] = [("", [])]
    while pending:
        prefix, rules = pending.pop()
        try:
            entries = list(os.scandir(root / prefix))
        except OSError as error:
            raise MetrixError(
                f"cannot read the folder {root / prefix}: {error.strerror}"
            ) from error
        if any(entry.name == ".gitignore" and entry.is_file() for entry in entries):
            text = (root / prefix / ".gitignore").read_text("utf-8-sig", errors="replace")
            rules = [*rules, (len(prefix), path_matcher(text.splitlines()))]
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            path = f"{prefix}{entry.name}{'/' * is_folder}"
            if entry.name == ".git" or any(ignores(path[start:]) for start, ignores in rules):
                continue
            if is_folder and enters(path):
                pending.append((path, rules))
            yield path


def _blob_ids(output: bytes, column: int) -> dict[str, str]:
    listing = output.decode(errors="backslashreplace")
    entries = (entry.split("\t", 1) for entry in listing.split("\0") if entry.endswith(_ENDINGS))
    return {path: meta.split()[column] for meta, path in entries if meta.startswith("100")}
