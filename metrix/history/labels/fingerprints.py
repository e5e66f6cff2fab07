"""Compare lines of code by fingerprint, so that the code itself need not be kept."""

from array import array
from collections.abc import Iterable, Sequence

from rapidfuzz.distance import Indel

# A fingerprint is a line's length in its top byte, and below that the line, read as one number,
# modulo a prime. So the fingerprint of joined lines follows from those of the lines.
_PRIME = 16_777_213
_HASH_BITS = 24


def fingerprints(lines: Iterable[bytes]) -> bytes:
    """Return four bytes for each line."""
    numbers = [(len(x) & 255) << _HASH_BITS | int.from_bytes(x) % _PRIME for x in lines]
    return array("I", numbers).tobytes()


def unpacked(packed: bytes) -> list[int]:
    """Return the fingerprints in `packed`."""
    return array("I", packed).tolist()


def changed_lines(old: Sequence[int], new: Sequence[int]) -> int:
    """Return lines added + deleted + 2 × modified. Lines that were only rewrapped do not count."""
    count = old_at = new_at = 0
    for block in Indel.opcodes(old, new).as_matching_blocks():
        deleted, added = old[old_at : block.a], new[new_at : block.b]
        if _joined(deleted) != _joined(added):
            count += len(deleted) + len(added)
        old_at, new_at = block.a + block.size, block.b + block.size
    return count


def _joined(lines: Sequence[int]) -> int:
    joined = 0
    for line in lines:
        length, value = divmod(line, 1 << _HASH_BITS)
        joined = (joined * pow(256, length, _PRIME) + value) % _PRIME
    return joined
