"""The commits that a team has declared to be no real edits."""

import re

from metrix.repo.git import Git

_LISTED = re.compile(rb"[^#\w]*([0-9a-fA-F]{40,64})\b")


def ignored_revisions(git: Git, commit: str) -> frozenset[str]:
    """Return the ids in .git-blame-ignore-revs, as that file stands at `commit`."""
    (content,) = git.blobs([f"{commit}:.git-blame-ignore-revs"])
    found = map(_LISTED.match, (content or b"").splitlines())
    return frozenset(match[1].decode().lower() for match in found if match)
