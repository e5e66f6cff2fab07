"""Build a body's flow graph and reduce its structured parts, for McCabe's essential complexity."""

from tree_sitter import Node

from metrix.java.reading.walk import Walk

_EXIT = 0
_LOOPS = frozenset({"while_statement", "for_statement", "enhanced_for_statement", "do_statement"})
_PLAIN = frozenset({"expression_statement", "local_variable_declaration"})
_Targets = dict[str, int]
"""Where a jump goes, by its words: "break", or "continue outer"."""


def count_tangles(walk: Walk, body: Node) -> None:
    """Add the unstructured branches of the method, lambda or initialiser that was just visited."""
    if walk.may_be_tangled and walk.code.branches > 1:
        graph = _Graph(walk)
        entry = graph.point(graph.enter(body, _EXIT, {}))
        walk.code.tangled_branches += _irreducible_branches(graph.successors, entry)
    walk.may_be_tangled = False


class _Graph:
    """Built backwards: each statement is told where control goes after it."""

    def __init__(self, walk: Walk) -> None:
        self._source = walk.source
        self._labelled: _Targets = {}
        self.successors: list[set[int]] = [set()]

    def point(self, *successors: int) -> int:
        self.successors.append(set(successors))
        return len(self.successors) - 1

    def enter(self, node: Node, after: int, targets: _Targets, label: str = "") -> int:
        """Add a statement, and return the point where it begins."""
        kind = node.type
        if kind in ("block", "constructor_body", "finally_clause"):
            return self._sequence(node.named_children, after, targets)
        if kind == "if_statement":
            branches = [self.enter(branch, after, targets) for branch in node.children[2::2]]
            return self.point(*[*branches, after][:2])
        if kind in ("return_statement", "throw_statement"):
            return self.point(_EXIT) if node.named_child_count else _EXIT
        if kind in ("break_statement", "continue_statement"):
            words = " ".join([self._source(word) for word in node.children[:-1]])
            return targets.get(words, self._labelled.get(words, _EXIT))
        if kind in _LOOPS:
            return self._loop(node, after, label)
        if kind == "switch_expression":
            return self._switch(node.children[2], after, targets)
        if kind in ("try_statement", "try_with_resources_statement"):
            return self._try(node, after, targets)
        if kind == "labeled_statement":
            label = self._source(node.children[0])
            self._labelled[f"break {label}"] = after
            return self.enter(node.children[2], after, targets, label)
        if kind == "synchronized_statement":
            return self.enter(node.children[-1], after, targets)
        return self.point(after)

    def _sequence(self, statements: list[Node], after: int, targets: _Targets) -> int:
        in_plain_run = False
        for statement in reversed(statements):
            is_plain = statement.type in _PLAIN
            if not (is_plain and in_plain_run):  # one point stands for the whole run
                after = self.enter(statement, after, targets)
            in_plain_run = is_plain
        return after

    def _loop(self, node: Node, after: int, label: str) -> int:
        condition = node.child_by_field_name("condition")
        if condition is None:
            endless = node.type == "for_statement"
        else:
            endless = "".join(self._source(condition).split()).strip("()") == "true"
        test = self.point() if endless else self.point(after)
        again = self.point(test)
        self._labelled[f"continue {label}"] = again
        inside = {"break": after, "continue": again}
        body = self.point(self.enter(node.children_by_field_name("body")[0], again, inside))
        self.successors[test].add(body)
        return self.point(body if node.type == "do_statement" else test)

    def _switch(self, block: Node, after: int, targets: _Targets) -> int:
        inside = {**targets, "break": after}
        starts, following, unmatched = [], after, [after]
        for arm in reversed(block.named_children):
            label, *statements = arm.named_children
            if label.children[-1].type == "default":
                unmatched = []
            falls_to = after if arm.type == "switch_rule" else following
            following = self._sequence(statements, falls_to, inside)
            starts.append(following)
        return self.point(*starts, *unmatched)

    def _try(self, node: Node, after: int, targets: _Targets) -> int:
        """A catch is an alternative to the whole body, as the second branch of an `if` is."""
        join, starts = after, []
        for part in reversed(node.named_children):
            if part.type == "finally_clause":
                join = self.enter(part, after, targets)
            elif part.type == "catch_clause":
                starts.append(self.enter(part.children[-1], join, targets))
            elif part.type == "block":
                starts.append(self.enter(part, join, targets))
        return self.point(*starts)


def _irreducible_branches(successors: list[set[int]], entry: int) -> int:
    """Collapse sequences, alternatives and one-exit loops, and count the branches that remain."""
    predecessors: dict[int, set[int]] = {entry: set()}
    pending = [entry]
    for point in pending:
        for successor in successors[point]:
            if successor not in predecessors:
                predecessors[successor] = set()
                pending.append(successor)
            predecessors[successor].add(point)
    while pending:
        point = pending.pop()
        if point == _EXIT or point not in predecessors:
            continue
        sources, targets = predecessors[point], successors[point]
        sources.discard(point)
        targets.discard(point)
        if len(sources) != 1:
            continue
        (source,) = sources
        if len(targets) > 1 and len(successors[source]) > 1:
            continue
        # One way in, and either one way on or no other way for its predecessor: merge the two.
        del predecessors[point]
        successors[source].remove(point)
        successors[source] |= targets
        for target in targets:
            predecessors[target].remove(point)
            predecessors[target].add(source)
        pending += targets
        if len(successors[source]) <= 2:
            pending += [source, *successors[source]]
    return sum(max(len(successors[point]) - 1, 0) for point in predecessors)
