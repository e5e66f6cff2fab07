"""The `[fixes]` table: which commits count as bug fixes."""

import msgspec


class FixSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Overrides of the bundled fix classifier and of tracker exports."""

    pattern: str | None = None
    commits: tuple[str, ...] = ()
    not_commits: tuple[str, ...] = ()
