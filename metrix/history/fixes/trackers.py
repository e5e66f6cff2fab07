"""What tracker exports say about tickets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


class Ticket(NamedTuple):
    """One ticket of an export."""

    is_bug: bool
    description: str


@dataclass(frozen=True)
class Tracker:
    """Tickets by key, such as "SHOP-12" or "#12"."""

    tickets: dict[str, Ticket] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def deciding(self, keys: Iterable[str]) -> Ticket | None:
        """Return the ticket that decides about a commit that names `keys`: a bug, if any is."""
        known = [self.tickets[key] for key in keys if key in self.tickets]
        return max(known, key=lambda ticket: ticket.is_bug, default=None)


def read_exports(files: Sequence[Path]) -> Tracker:
    return Tracker()
