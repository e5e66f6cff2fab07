"""The `[fixes]` table: which commits count as bug fixes."""

import re
from typing import Annotated

import msgspec

CommitId = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-fA-F]{7,64}$")]


class FixSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Overrides of the bundled fix classifier and of tracker exports."""

    pattern: str | None = None
    """A commit is a fix exactly when its message, or its merge's, holds a match."""
    commits: tuple[CommitId, ...] = ()
    not_commits: tuple[CommitId, ...] = ()

    def __post_init__(self) -> None:
        try:
            re.compile(self.pattern or "")
        except (re.error, RecursionError, OverflowError) as error:
            raise ValueError(f"pattern is not a regular expression: {error}") from error
