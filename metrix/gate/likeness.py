"""Recognise a branch in another version of the code, wherever it stands there."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from metrix.java.branch_keys import Branch


class _Likeness(NamedTuple):
    """An old and a new branch may be the same if they share a key that is not empty."""

    key: Callable[[Branch], Hashable]
    allows: Callable[[Branch, Branch], bool] = lambda old, new: True


def _nests_no_more(old: Branch, new: Branch) -> bool:
    """Nested `if`s may become guard clauses. The reverse makes a new body of old conditions."""
    return old.is_nest or not new.is_nest


def _trades_values(old: Branch, new: Branch) -> bool:
    """Say whether literals became named constants, or the reverse."""
    was, now = old.terms, new.terms
    named = now.literals < was.literals and now.constants > was.constants
    inlined = now.literals > was.literals and now.constants < was.constants
    return (named or inlined) and _nests_no_more(old, new)


def _tests_the_same_name(old: Branch, new: Branch) -> bool:
    return not old.terms.names.isdisjoint(new.terms.names) and _nests_no_more(old, new)


_ANYWHERE = (
    _Likeness(lambda branch: (branch.condition, branch.is_nest, branch.shape)),
    _Likeness(lambda branch: (branch.condition, branch.is_nest)),
    _Likeness(lambda branch: branch.shape),
    _Likeness(lambda branch: branch.wording),
    _Likeness(lambda branch: branch.terms, _nests_no_more),
    _Likeness(lambda branch: branch.terms.names, _trades_values),
    _Likeness(lambda branch: branch.action, _tests_the_same_name),
)
"""The surest comes first."""
_IN_ONE_CLASS = (
    *_ANYWHERE,
    _Likeness(lambda branch: branch.action, _nests_no_more),
    _Likeness(lambda branch: branch.skeleton, _trades_values),
)


def keys_of(branch: Branch) -> list[Hashable]:
    """Return keys, of which any branch that may be the same has at least one."""
    return [key for likeness in _IN_ONE_CLASS if (key := likeness.key(branch))]


def match_branches(
    olds: Sequence[Branch], news: Mapping[int, Branch], *, in_one_class: bool
) -> dict[int, int]:
    """Pair branches one to one, and return the old position for each new one that has a pair.

    Within one class less evidence will do, since there a rename is likelier than a coincidence.
    """
    paired: dict[int, int] = {}
    for key, allows in _IN_ONE_CLASS if in_one_class else _ANYWHERE:
        taken = set(paired.values())
        free: dict[Hashable, list[int]] = defaultdict(list)
        for at, old in enumerate(olds):
            if at not in taken and key(old):
                free[key(old)].append(at)
        for at, new in news.items():
            if at not in paired:
                candidates = free[key(new)]
                partner = next((each for each in candidates if allows(olds[each], new)), None)
                if partner is not None:
                    paired[at] = partner
                    candidates.remove(partner)
    return paired
