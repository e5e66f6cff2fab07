"""Compare two versions of a file that no single commit connects."""

from rapidfuzz.distance import Indel

from metrix.history.commits import Hunk


def line_hunks(old: bytes, new: bytes) -> list[Hunk]:
    """Return hunks that carry line numbers between the versions, white space aside."""
    numbers: dict[bytes, int] = {}
    old_lines, new_lines = (
        [numbers.setdefault(line.strip(), len(numbers)) for line in text.split(b"\n")]
        for text in (old, new)
    )
    hunks = []
    old_at = new_at = 0
    for block in Indel.opcodes(old_lines, new_lines).as_matching_blocks():
        if block.a > old_at or block.b > new_at:
            hunks.append(Hunk(old_at, block.a - old_at, new_at, block.b - new_at, 0, 0))
        old_at, new_at = block.a + block.size, block.b + block.size
    return hunks
