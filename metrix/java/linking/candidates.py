"""The overloads that a call may mean, arranged so that a long list need not be tried in full."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from metrix.java.linking.symbols import VARIABLE, Method, Symbol


class Candidates:
    """The completed methods of one name that take `count` arguments.

    Within, a set of methods is held as the bits of one integer.
    """

    def __init__(self, methods: list[Method], count: int) -> None:
        self.methods = methods
        self._count = count

    def expecting(self, types: Sequence[Iterable[str] | None]) -> list[Method]:
        """Return, in order, those that expect one of these types of each argument.

        Types are given by name, and None stands for any. A type variable expects every type.
        """
        remaining = (1 << len(self.methods)) - 1
        for by_type, names in zip(self._by_type, types, strict=True):
            if names is not None:
                expecting = by_type.get(None, 0)
                for name in names:
                    expecting |= by_type.get(name, 0)
                remaining &= expecting
        found = []
        while remaining:
            last = remaining.bit_length() - 1
            found.append(self.methods[last])
            remaining ^= 1 << last
        return found[::-1]

    def may_expect(self, position: int, symbol: Symbol) -> bool:
        """Say whether any of them may have this very type for one argument."""
        return symbol.name in self._by_type[position] or None in self._by_type[position]

    @cached_property
    def _by_type(self) -> list[dict[str | None, int]]:
        """For each argument, the methods by its parameter's type. None is for type variables."""
        positions: list[dict[str | None, int]] = [defaultdict(int) for _ in range(self._count)]
        for at, method in enumerate(self.methods):
            for position, by_type in enumerate(positions):
                symbol = method.parameters[min(position, len(method.parameters) - 1)].symbol
                by_type[None if symbol.origin is VARIABLE else symbol.name] |= 1 << at
        return positions
