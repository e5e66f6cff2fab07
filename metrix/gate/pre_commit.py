"""Find the change that the pre-commit framework asks about, from the variables that it sets."""

import os
import re
from contextlib import suppress
from pathlib import Path

from metrix.changes.changeset import (
    Changeset,
    committed_changeset,
    fork_point,
    staged_changeset,
    uncommitted_changeset,
)
from metrix.errors import MetrixError
from metrix.repo.ancestors import command_of_ancestor
from metrix.repo.git import Git, GitError
from metrix.repo.project import Project

_NAMES_JAVA = re.compile(r"--a(ll?(-\w*)?)?|-v*av*|.*\.java")
_DEFAULT_BRANCHES = ("HEAD", "main", "master")
"""A clone knows its remote's HEAD. A repository that was given a remote later often does not."""


def pre_commit_changeset(project: Project) -> Changeset | None:
    """Return the change to judge, if pre-commit runs us for this repository."""
    git, variable = project.git, os.environ.get
    start, end = variable("PRE_COMMIT_FROM_REF"), variable("PRE_COMMIT_TO_REF")
    if not (git and (variable("PRE_COMMIT") or (start and end)) and Path.cwd() == git.root):
        return None
    if start and end:
        tip = git.require_commit(end)
        return committed_changeset(project, _bases(git, _fork(git, start, tip), tip), tip)
    if pushed := variable("PRE_COMMIT_LOCAL_BRANCH"):  # the remote has none of its history
        return committed_changeset(project, [], git.require_commit(pushed))
    staged = staged_changeset(project)
    if staged.files or git.is_committing or not _asks_about_java_files(git):
        return staged
    uncommitted = uncommitted_changeset(project)
    if not uncommitted.files:  # pre-commit would show "Passed" for an exit status of 0
        raise MetrixError(
            "nothing was judged, since no Java is staged or edited. metrix judges a change: give "
            "pre-commit --from-ref origin/main --to-ref HEAD, or set SKIP=metrix for --all-files"
        )
    return uncommitted


def _asks_about_java_files(git: Git) -> bool:
    """Say whether pre-commit is to check all files or some named Java, and not what is staged."""
    command = command_of_ancestor("pre-commit", "pre_commit", "prek")
    if command is not None and not any(map(_NAMES_JAVA.fullmatch, command)):
        return False
    return bool(git.run("ls-files", "--", "*.java"))


def _fork(git: Git, start: str, tip: str) -> str:
    """A forced push may replace a branch with an unrelated one, which is then compared with it."""
    try:
        return fork_point(git, start, tip)
    except MetrixError:
        if git.shallow:
            raise
        return git.require_commit(start)


def _bases(git: Git, fork: str, tip: str) -> list[str]:
    """A push does not answer for what a merge or a rebase took in from the default branch."""
    remote = os.environ.get("PRE_COMMIT_REMOTE_NAME")
    for branch in _DEFAULT_BRANCHES if remote else ():
        with suppress(GitError):  # the remote has no such branch
            taken_in = git.text("merge-base", f"refs/remotes/{remote}/{branch}", tip)
            if taken_in == tip:
                break
            latest = git.text("merge-base", "--independent", fork, taken_in).split()
            return sorted(latest, key=lambda base: base != fork)
    return [fork]
