"""What the tickets that a history names say about its commits, without a tracker's export."""

import re
import zlib

import numpy as np
from numpy.typing import NDArray

_COMMITS_TO_TRUST = 100  # with this many commits, a repository's own habits count for half
_CROWDING_WEIGHT = 0.15  # how much it counts against a bug that its ticket has many commits
_WAITING_WEIGHT = 0.12  # and that newer tickets were worked on before it
_MOST_CONTRAST = 0.4  # where few commits name a ticket, naming one does not make a fix
_NUMBER = re.compile(r"\d{1,9}$")
_NUMBER_BITS = 30


def ticket_code(key: str) -> int:
    """Return a number that sorts a project's tickets as they were filed, or 0 for no key."""
    number = _NUMBER.search(key)
    if number is None:
        return 0
    return zlib.crc32(key[: number.start()].encode()) << _NUMBER_BITS | int(number[0])


def trust(commits: int) -> float:
    """Return how far to go by the habits of a history of this length, from 0 to 1."""
    return commits / (commits + _COMMITS_TO_TRUST)


def ticket_contrast(ticketed: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Return how far naming a ticket sets each commit apart. Where all or none do, it does not."""
    usual = float(ticketed.sum()) / max(len(ticketed), 1)
    contrast = np.minimum(ticketed.astype(np.float64) - usual, _MOST_CONTRAST)
    return contrast * trust(len(ticketed))


def pooled(values: NDArray[np.float64], codes: NDArray[np.int64]) -> NDArray[np.float64]:
    """Move each commit's value towards the mean of the commits of its ticket."""
    alone = -1 - np.arange(len(codes))
    _, group = np.unique(np.where(codes != 0, codes, alone), return_inverse=True)
    mean: NDArray[np.float64] = (np.bincount(group, values) / np.bincount(group))[group]
    return values + trust(len(values)) * (mean - values)


def odds_of_a_bug(codes: NDArray[np.int64]) -> NDArray[np.float64]:
    """Return what each commit's ticket adds to its log-odds, for commits given oldest first.

    A ticket with many commits is more likely a feature, or a catch-all, than a bug. So is one that
    waited while tickets that were filed after it got their first commits.
    """
    odds, ticketed = np.zeros(len(codes)), codes != 0
    if ticketed.any():
        tickets, first, group, size = np.unique(
            codes[ticketed], return_index=True, return_inverse=True, return_counts=True
        )
        place_by_first_commit = np.argsort(np.lexsort((first, tickets >> _NUMBER_BITS)))
        wait = np.log1p(np.maximum(place_by_first_commit - np.arange(len(tickets)), 0))[group]
        crowding = np.log(size[group])
        odds[ticketed] = -_CROWDING_WEIGHT * crowding - _WAITING_WEIGHT * (wait - wait.mean())
    return odds * trust(len(codes))
