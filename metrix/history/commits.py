"""What we keep of a commit. None of it can change, so all of it is cached by commit id."""

from typing import NamedTuple

import msgspec


class Hunk(NamedTuple):
    """One edit with no context. Lines count from 0; an empty side starts where it would be."""

    old_start: int
    old_count: int
    new_start: int
    new_count: int
    deleted: int
    """Lines that look like code. Both counts are 0 where only white space differs."""
    added: int


class Departure(NamedTuple):
    """A type whose declaration left a file."""

    name: str
    start: int
    end: int
    """Its old lines are start up to, but not including, end."""
    target: str | None
    """The file in which the same commit declares it anew, if any."""


class Change(msgspec.Struct, array_like=True, gc=False):
    """What a commit did to one Java file. The missing side of an addition or deletion is ""."""

    old_path: str
    new_path: str
    old_blob: str
    new_blob: str
    hunks: list[Hunk]
    departures: list[Departure]

    @property
    def path(self) -> str:
        """The file's last known path."""
        return self.new_path or self.old_path

    @property
    def added(self) -> int:
        """Added lines that look like code."""
        return sum(hunk.added for hunk in self.hunks)

    @property
    def deleted(self) -> int:
        """Deleted lines that look like code."""
        return sum(hunk.deleted for hunk in self.hunks)


class Commit(msgspec.Struct, array_like=True, gc=False):
    """A commit. A merge has no changes: the commits that it brings in hold them."""

    id: str
    parents: list[str]
    time: int
    """When it was committed, in seconds since 1970."""
    author_time: int
    author: str
    """An opaque key for the author's name."""
    message: str
    changes: list[Change]
    renames_skipped: bool = False
    """It adds and deletes too many files for git to compare them all."""

    @property
    def subject(self) -> str:
        """The first line of the message."""
        return self.message.partition("\n")[0].strip()
