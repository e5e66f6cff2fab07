"""The commits that a team has declared to be no real edits."""

import re

from metrix.repo.git import Git


def ignored_revisions(git: Git, commit: str) -> frozenset[str]:
    """Return the ids in .git-blame-ignore-revs, as that file stands at `commit`."""
    (content,) = git.blobs([f"{commit}:.git-blame-ignore-revs"])
    listed = re.findall(rb"(?m)^[^#\w\n]*([0-9a-fA-F]{40,64})\b", content or b"")
    return frozenset(name.decode().lower() for name in listed)
