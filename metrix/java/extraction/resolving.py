"""Resolve each name in a member to its local variable, by Java's rules of scope."""

import re
from collections.abc import Callable, Iterable

from tree_sitter import Node

from metrix.java.constants import Constants
from metrix.java.extraction.declarations import final_fields_around, is_final, name_of, owner_of
from metrix.java.extraction.inference import Inference
from metrix.java.extraction.jumps import BLOCKS, JUMPS, TRIES, Jumps, gives_value
from metrix.java.extraction.variables import Access, AccessKind, Variable, Variables
from metrix.java.syntax import TYPE_DECLARATIONS

_INFERRED = ("var", "val")
_WORD = re.compile(r"[\w$]+")
_CONSTANT_TYPES = re.compile(r"boolean|byte|char|short|int|long|float|double|String|va[lr]")


_Bindings = tuple[list[Variable], list[Variable]]
"""The pattern variables that are in scope where a condition is true, and where it is false."""


def variables_of(member: Node, source: bytes, constants: Constants) -> Variables:
    """Walk a member once, and return its variables."""
    return _Resolver(member, source, constants).found


class _Resolver:
    def __init__(self, member: Node, source: bytes, constants: Constants) -> None:
        self._source, self._constants = source, constants
        self.found = Variables(Jumps(source, constants))
        self._inference = Inference(source, member)
        self._scope: dict[str, Variable] = {}
        self._around: list[Node] = []
        self._local_classes: set[str] = set()
        self._guard, self._inner_classes = -1, 0
        self._final_fields = set(map(self._text, final_fields_around(member, source)))
        if member.type == "compact_constructor_declaration":
            self._visit_all(owner_of(member).children_by_field_name("parameters"))
        self._visit(member)
        self.found.all_accesses.sort()

    def _note(self, at: int, kind: AccessKind, variable: Variable, guard: int) -> None:
        self.found.all_accesses.append(Access(at, kind, variable.bit, guard))

    def _text(self, node: Node | None) -> str:
        return self._source[node.start_byte : node.end_byte].decode() if node else ""

    def _declare(self, name: Node, written_type: str, *, has_value: bool = True) -> Variable:
        written_type = "" if written_type in _INFERRED else written_type
        bit = 1 << len(self.found.all)
        variable = Variable(self._text(name), bit, name.start_byte, written_type)
        names = set(_WORD.findall(written_type)) if written_type else self._local_classes
        variable.is_undenotable = not names.isdisjoint(self._local_classes)
        self.found.all.append(variable)
        self._scope[variable.name] = variable
        self._note(name.start_byte, "declare", variable, -1)
        if has_value:
            self._note(name.start_byte, "write", variable, -1)
        return variable

    def _infer(self, variable: Variable, origin: Node | None) -> None:
        """Note what a variable without a written type gets from the expression `origin`."""
        if origin and not variable.type:
            variable.is_undenotable |= self._inference.may_be_undenotable(origin, self._scope)

    def _visit_all(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            self._visit(node)

    def _scoped(self, nodes: list[Node], bound: Iterable[Variable] = ()) -> None:
        outside = self._scope
        self._scope = outside | {variable.name: variable for variable in bound}
        self._visit_all(nodes)
        self._scope = outside

    def _guarded(self, node: Node, bound: Iterable[Variable]) -> _Bindings:
        """Visit an operand that may be skipped."""
        outside = self._scope, self._guard
        self._scope = self._scope | {variable.name: variable for variable in bound}
        self._guard = node.start_byte
        bindings = self._condition(node)
        self._scope, self._guard = outside
        return bindings

    def _bind(self, variables: list[Variable]) -> None:
        self._scope.update({variable.name: variable for variable in variables})

    def _visit(self, node: Node) -> None:
        self._around.append(node)
        if visitor := _VISITORS.get(node.type):
            visitor(self, node)
        else:
            self._visit_all(node.named_children)
        self._around.pop()

    def _name(self, node: Node) -> None:
        name = self._text(node)
        variable = self._scope.get(name)
        if variable and (node.type == "identifier" or name in self._local_classes):
            self._note(node.start_byte, "read", variable, self._guard)

    def _without_name(self, node: Node) -> None:
        """Visit a node with a part that names something other than a variable."""
        name = next(filter(None, map(node.child_by_field_name, ("name", "field", "key"))), None)
        if node.type == "method_invocation" and self._text(name) in ("this", "super"):
            self._constructor_call(node)  # disguised, after other statements
        else:
            self._visit_all([part for part in node.named_children if part != name])

    def _constructor_call(self, node: Node) -> None:
        if not self._inner_classes:
            self.found.prologue_end = node.end_byte
        self._visit_all(node.named_children)

    def _assignment(self, node: Node) -> None:
        target, *values = node.named_children
        while target.type == "parenthesized_expression":
            target = target.named_children[0]
        variable = self._scope.get(self._text(target))
        if not (variable and node.children[1].type == "="):
            self._visit(target)
        self._visit_all(values)
        if variable:
            self._note(node.end_byte - 1, "write", variable, self._guard)
        elif "".join(self._text(target).split()).removeprefix("this.") in self._final_fields:
            self.found.pinned.append(node.start_byte)

    def _declaration(self, node: Node) -> None:
        written = self._text(node.child_by_field_name("type"))
        self._visit_all(node.children_by_field_name("type"))
        for declarator in node.children_by_field_name("declarator") or [node]:
            variable = self._declare(name_of(declarator), written, has_value=False)
            if value := declarator.child_by_field_name("value"):
                self._visit(value)
                self._note(value.end_byte - 1, "write", variable, -1)
                self._infer(variable, value)
                variable.type = variable.type or self._inference.type_of(value, self._scope)
                if (is_final(node) or written == "val") and _CONSTANT_TYPES.fullmatch(written):
                    variable.is_constant = self._constants.may_be_constant(value)

    def _resource(self, node: Node) -> None:
        if node.child_by_field_name("type"):
            self._declaration(node)
        else:
            self._visit_all(node.named_children)

    def _parameter(self, node: Node) -> None:
        types = [
            part for part in node.named_children if part.type.endswith(("type", "_identifier"))
        ]
        self._visit_all(types)
        variable = self._declare(name_of(node), "".join(map(self._text, types)))
        if node.type == "catch_formal_parameter":
            variable.is_caught = True
            variable.is_undenotable |= types[0].named_child_count > 1

    def _lambda(self, node: Node) -> None:
        parameters, _, body = node.children
        outside = self._scope, self._guard
        self._scope, self._guard = dict(self._scope), node.start_byte
        first = len(self.found.all)
        if parameters.type == "formal_parameters":
            self._visit(parameters)
        else:
            for name in parameters.named_children or [parameters]:
                self._declare(name, "")
        for variable in self.found.all[first:]:
            for origin in _beside_lambda(node):
                self._infer(variable, origin)
        if not self._inner_classes:
            self.found.closures.append(node)
        self._visit(body)
        self._scope, self._guard = outside

    def _routine(self, node: Node) -> None:
        self._scoped(
            node.children_by_field_name("parameters") + node.children_by_field_name("body")
        )

    def _local_class(self, node: Node) -> None:
        name = name_of(node)
        self._local_classes.add(self._text(name))
        self._declare(name, "").is_undenotable = True
        self._scoped([part for part in node.named_children if part != name])

    def _class_body(self, node: Node) -> None:
        outside = self._scope, self._guard
        fields = [
            d for member in node.children for d in member.children_by_field_name("declarator")
        ]
        hidden = {self._text(name_of(field)) for field in fields}
        self._scope = {name: each for name, each in self._scope.items() if name not in hidden}
        self._guard = node.start_byte
        self._inner_classes += 1
        self._visit_all(node.named_children)
        self._inner_classes -= 1
        self._scope, self._guard = outside

    def _jump(self, node: Node) -> None:
        self.found.jumps.add(node, self._around)
        if node.type in ("return_statement", "yield_statement"):
            self._visit_all(node.named_children)

    def _throw(self, node: Node) -> None:
        variable = self._scope.get(self._text(node.children[1]).strip("()"))
        if variable and variable.is_caught:
            self.found.rethrows.append((node.start_byte, variable.bit))
        self._visit_all(node.named_children)

    def _assert(self, node: Node) -> None:
        for part in node.named_children:
            self._guarded(part, ())

    def _condition(self, node: Node) -> _Bindings:
        kind, parts = node.type, node.named_children
        operator = self._text(node.child_by_field_name("operator"))
        if kind == "parenthesized_expression":
            return self._condition(parts[0])
        if operator == "!":
            when_true, when_false = self._condition(parts[0])
            return when_false, when_true
        if operator in ("&&", "||"):
            side = operator == "||"
            bound = self._condition(parts[0])[side]
            bound += self._guarded(parts[1], bound)[side]
            return ([], bound) if side else (bound, [])
        if kind == "instanceof_expression":
            self._visit(parts[0])
            bound = self._pattern_variables(parts[1:])
            for variable in bound:
                self._infer(variable, parts[0])
            return bound, []
        if kind == "binary_expression":
            self._visit_all(parts)
        else:
            self._visit(node)
        return [], []

    def _pattern_variables(self, parts: list[Node]) -> list[Variable]:
        """Declare the variables of a pattern, but leave them out of scope."""
        found = []
        for at, part in enumerate(parts):
            if part.type == "identifier" and at and parts[at - 1].type != "modifiers":
                outside, self._scope = self._scope, {}
                found.append(self._declare(part, self._text(parts[at - 1])))
                found[-1].is_pattern, self._scope = True, outside
            elif "pattern" in part.type:
                found += self._pattern_variables(part.named_children)
            else:
                self._visit(part)
        return found

    def _ternary(self, node: Node) -> None:
        condition, first, second = node.named_children
        when_true, when_false = self._condition(condition)
        self._guarded(first, when_true)
        self._guarded(second, when_false)

    def _if(self, node: Node) -> None:
        condition, then, *otherwise = node.named_children
        when_true, when_false = self._condition(condition)
        self._scoped([then], when_true)
        self._scoped(otherwise, when_false)
        if when_false and not self.found.jumps.completes(then):
            self._bind(when_false)
        if when_true and otherwise and not self.found.jumps.completes(otherwise[0]):
            self._bind(when_true)

    def _loop(self, node: Node) -> None:
        outside, self._scope = self._scope, dict(self._scope)
        self._visit_all(node.children_by_field_name("init"))
        condition = node.child_by_field_name("condition")
        when_true, when_false = self._condition(condition) if condition else ([], [])
        repeated = node.children_by_field_name("update") + node.children_by_field_name("body")
        self._scoped(repeated, [] if node.type == "do_statement" else when_true)
        self._scope = outside
        if not self.found.jumps.is_broken_out_of(node):
            self._bind(when_false)

    def _for_each(self, node: Node) -> None:
        outside, self._scope = self._scope, dict(self._scope)
        self._visit_all(node.children_by_field_name("value") + node.children_by_field_name("type"))
        variable = self._declare(name_of(node), self._text(node.child_by_field_name("type")))
        self._infer(variable, node.child_by_field_name("value"))
        self._visit_all(node.children_by_field_name("body"))
        self._scope = outside

    def _try(self, node: Node) -> None:
        clauses = [part for part in node.named_children if part.type.endswith("_clause")]
        self._scoped([part for part in node.named_children if part not in clauses])
        for clause in clauses:
            self._scoped(clause.named_children)

    def _switch(self, node: Node) -> None:
        _, selector, block = node.children
        self._visit(selector)
        outside = self._scope, self._guard
        self._scope = dict(self._scope)
        if gives_value(node):
            self._guard = block.start_byte
            if not self._inner_classes:
                self.found.closures.append(node)
        for arm in block.named_children:
            before = dict(self._scope)
            self._visit_all(arm.named_children)
            # A group's own variables last to the end of the switch, and those of patterns do not.
            self._scope = before | {n: v for n, v in self._scope.items() if not v.is_pattern}
        self._scope, self._guard = outside

    def _label(self, node: Node) -> None:
        for part in node.named_children:
            variable = self._scope.get(self._text(part))
            if part.type == "pattern":
                self._bind(self._pattern_variables([part]))
            elif part.type == "guard":
                self._bind(self._guarded(part.named_children[0], ())[0])
            elif not (variable and variable.can_be_passed):  # that would be an enum's constant
                self._visit(part)


def _beside_lambda(node: Node) -> list[Node]:
    """Return the receiver and the other values of the call that a lambda is passed to."""
    arguments = node.parent
    if not (arguments and arguments.parent and arguments.type == "argument_list"):
        return []
    values = [each for each in arguments.named_children if each.type != "lambda_expression"]
    return arguments.parent.children_by_field_name("object") + values


_VISITORS: dict[str, Callable[[_Resolver, Node], object]] = {
    kind: visitor
    for kinds, visitor in [
        (["identifier", "type_identifier"], _Resolver._name),
        (["method_invocation", "field_access", "element_value_pair"], _Resolver._without_name),
        (["variable_declarator", "enum_constant"], _Resolver._without_name),
        (["method_reference"], lambda self, node: self._visit(node.children[0])),
        (["labeled_statement"], lambda self, node: self._visit(node.children[2])),
        (["explicit_constructor_invocation"], _Resolver._constructor_call),
        (["assignment_expression", "update_expression"], _Resolver._assignment),
        (["local_variable_declaration"], _Resolver._declaration),
        (["resource"], _Resolver._resource),
        (["formal_parameter", "spread_parameter", "catch_formal_parameter"], _Resolver._parameter),
        (["lambda_expression"], _Resolver._lambda),
        (["method_declaration", "constructor_declaration"], _Resolver._routine),
        (TYPE_DECLARATIONS, _Resolver._local_class),
        (["class_body", "enum_body", "interface_body"], _Resolver._class_body),
        (BLOCKS, lambda self, node: self._scoped(node.named_children)),
        (JUMPS, _Resolver._jump),
        (["throw_statement"], _Resolver._throw),
        (["assert_statement"], _Resolver._assert),
        (["binary_expression", "instanceof_expression"], _Resolver._condition),
        (["ternary_expression"], _Resolver._ternary),
        (["if_statement"], _Resolver._if),
        (["while_statement", "do_statement", "for_statement"], _Resolver._loop),
        (["enhanced_for_statement"], _Resolver._for_each),
        (TRIES, _Resolver._try),
        (["switch_expression"], _Resolver._switch),
        (["switch_label"], _Resolver._label),
    ]
    for kind in kinds
}
