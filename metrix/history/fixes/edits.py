"""Sort a commit's changes into those that can be a fix and those that come with one."""

from typing import NamedTuple

from metrix.history.commits import Change, Commit
from metrix.repo.scope import Role

_SHORTEST_TEST = 3  # lines


class Edits(NamedTuple):
    """The changes of a commit that touch lines of code."""

    production: list[Change]
    tests: list[Change]

    @property
    def can_fix(self) -> bool:
        """Whether any production code that was there before has changed."""
        return any(change.old_path for change in self.production)

    @property
    def only_strings(self) -> bool:
        """Whether nothing but string literals changed in production code."""
        return all(change.edits_only_strings for change in self.production)

    @property
    def adds_a_test(self) -> bool:
        """Whether tests grow by more than a mended line would make them."""
        return sum([change.added - change.deleted for change in self.tests]) >= _SHORTEST_TEST


def code_edits(commit: Commit) -> Edits:
    """Return the changes to production code and to tests. Others say nothing about a fix.

    Neither does rewording an annotation that documents, such as `@ApiOperation`.
    """
    edited = [change for change in commit.changes if change.edits_behaviour]
    return Edits(*([c for c in edited if c.role is role] for role in (Role.PRODUCTION, Role.TEST)))
