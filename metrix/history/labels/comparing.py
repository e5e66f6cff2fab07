"""What differs between two versions of one class. The order of its methods does not matter."""

from metrix.history.labels.anatomy import ClassCode, Member
from metrix.history.labels.fingerprints import changed_lines, unpacked


def altered_members(old: ClassCode, new: ClassCode | None) -> tuple[list[Member], list[Member]]:
    """Return the members that only the old version has as they are, and those of the new one."""
    if new is None:
        return old.members, []
    before, after = ({member.digest for member in code.members} for code in (old, new))
    return (
        [member for member in old.members if member.digest not in after],
        [member for member in new.members if member.digest not in before],
    )


def change_between(old: ClassCode, new: ClassCode | None) -> int:
    """Return lines added + deleted + 2 × modified. A class that is gone has lost all its lines."""
    before, after = altered_members(old, new)
    kept = {member.name for member in before} & {member.name for member in after}
    # A member is compared with its namesake. The others are compared as one text, in which a
    # renamed method still meets its old lines.
    texts: dict[str | None, tuple[list[int], list[int]]] = {}
    for side, members in enumerate((before, after)):
        for member in members:
            name = member.name if member.name in kept else None
            texts.setdefault(name, ([], []))[side].extend(unpacked(member.lines))
    return sum(changed_lines(*versions) for versions in texts.values())
