"""Join sets along the edges of a graph, in one pass (DeRemer and Pennello's digraph algorithm)."""

from collections.abc import Sequence
from sys import maxsize

_UNSEEN, _DONE = 0, maxsize


def joined_along(edges: Sequence[Sequence[int]], sets: Sequence[int]) -> list[int]:
    """Return, for each node, the union of its set and the sets of all nodes that it leads to.

    Nodes are numbered from 0, `edges` has the successors of each, and a set is an integer's bits.
    """
    search = _Search(edges, sets)
    for node, successors in enumerate(edges):
        if successors and search.lowest[node] == _UNSEEN:
            search.visit(node)
    return search.joined


class _Search:
    """Tarjan's search for cycles, whose nodes all get one set."""

    def __init__(self, edges: Sequence[Sequence[int]], sets: Sequence[int]) -> None:
        self._edges = edges
        self._stack: list[int] = []
        self.joined = list(sets)
        self.lowest = [_UNSEEN if successors else _DONE for successors in edges]
        """The lowest place on the stack that each node is known to lead to."""

    def visit(self, node: int) -> None:
        stack, joined, lowest = self._stack, self.joined, self.lowest
        stack.append(node)
        place = lowest[node] = len(stack)
        for successor in self._edges[node]:
            if lowest[successor] == _UNSEEN:
                self.visit(successor)
            lowest[node] = min(lowest[node], lowest[successor])
            joined[node] |= joined[successor]
        if lowest[node] == place:
            while len(stack) >= place:
                member = stack.pop()
                lowest[member], joined[member] = _DONE, joined[node]
