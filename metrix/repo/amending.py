"""Tell whether we run in a hook of `git commit --amend`, which only git's arguments show."""

from collections.abc import Sequence

from metrix.repo.ancestors import command_of_ancestor

_TAKE_A_VALUE = "mFCct"
_LONG_WITH_VALUE = frozenset(
    {"--message", "--file", "--reuse-message", "--reedit-message", "--template", "--trailer"}
)


def is_amending() -> bool:
    """Say whether the nearest git among the processes that started this one amends a commit."""
    return amends(command_of_ancestor("git", "git-commit") or [])


def amends(command: Sequence[str]) -> bool:
    """Say whether a git command line has `--amend` as an option, and not as a message or path."""
    amending, words = False, iter(command)
    for word in words:
        if word == "--":
            break
        if word.startswith("--"):
            if len(word) > len("--a") and "--amend".startswith(word):
                amending = True
            elif word == "--no-amend":
                amending = False
            elif word in _LONG_WITH_VALUE:
                next(words, None)
        elif word.startswith("-"):  # in `-am TEXT` the value follows, and in `-mTEXT` it does not
            with_value = [at for at, letter in enumerate(word) if letter in _TAKE_A_VALUE]
            if with_value[:1] == [len(word) - 1]:
                next(words, None)
    return amending
