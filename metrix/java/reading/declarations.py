"""Visit the declarations of classes and of their members."""

from tree_sitter import Node

from metrix.java import facts
from metrix.java.depth import DEEPEST_CLASS
from metrix.java.disguises.records import unwrapped
from metrix.java.facts import (
    ABSTRACT,
    CONSTRUCTOR,
    IMPLICIT,
    INTERFACES,
    PUBLIC,
    STATIC,
    UNKNOWN,
    Code,
    FieldDeclaration,
    MethodDeclaration,
    TypeDeclaration,
    TypeParameters,
)
from metrix.java.reading.expressions import call_with, visit_expecting
from metrix.java.reading.flow import count_tangles
from metrix.java.reading.units import has_lambda_or_switch, is_plain, reading_unit
from metrix.java.reading.variables import declare_parameters, read_declarator, split_modifiers
from metrix.java.reading.walk import Walk, visit, visits
from metrix.java.syntax import CONSTRUCTORS, METHODS, TYPE_DECLARATIONS, members_of

_FIELDS = frozenset({"field_declaration", "constant_declaration", "local_variable_declaration"})
_INITIALISERS = {"static_initializer": "static {}", "block": "{}"}
_BODIES = frozenset({"block", "constructor_body"})
_CONSTANT = PUBLIC | STATIC


class ClassReader:
    """Fills in the declaration of one class, and visits its code.

    A named class's methods each get their own `Code`. Those of a local or anonymous class add to
    the code that holds the class. Bodies outside all methods are also noted as units.
    """

    def __init__(self, walk: Walk, declaration: TypeDeclaration, *, named: bool) -> None:
        self.walk = walk
        self.declaration = declaration
        self.named = named
        self.methods: list[Code] = []
        self.member_types: list[Node] = []
        self._components: Node | None = None

    def read(self, node: Node) -> None:
        """Read a whole class declaration."""
        walk, declaration = self.walk, self.declaration
        declaration.flags, (name, *clauses, body) = split_modifiers(walk, node)
        declaration.name = walk.source(name)
        for clause in clauses:
            if clause.type == "type_parameters":
                declaration.type_parameters = _type_parameters(walk, clause)
            elif clause.type == "superclass":
                declaration.superclass = walk.source(clause.children[1])
            elif clause.type == "formal_parameters":
                self._record_components(clause)
            elif clause.type == "permits":
                visit(walk, clause)
            else:
                declaration.interfaces = tuple(map(walk.source, clause.children[1].named_children))
        self.read_members(body)
        self._add_implicit_methods()

    def read_members(self, body: Node) -> None:
        """Read a class's body, or the top level of a compact source file."""
        walk, members = self.walk, members_of(body)
        if self.declaration.kind == "annotation":
            members = [unwrapped(member) for member in members]
        if walk.locals:
            self._hide_locals_behind_fields(members)
        for member in members:
            kind = member.type
            if self.named and kind in METHODS:
                self._method(member)
            elif self.named and kind in TYPE_DECLARATIONS:
                self.member_types.append(member)
            elif walk.unit_prefix is None or (kind in _FIELDS and is_plain(walk, member)):
                self._member(member)
            else:
                self._member_with_units(member)

    def _member(self, node: Node) -> None:
        walk, kind = self.walk, node.type
        if kind in _FIELDS:
            self._fields(node)
        elif kind in METHODS:
            self._method(node)
        elif kind == "enum_constant":
            self._enum_constant(node)
        elif kind in TYPE_DECLARATIONS:
            _read_inner(walk, TypeDeclaration("", TYPE_DECLARATIONS[kind], 0, 0), node)
        else:
            visit(walk, node)
            count_tangles(walk, node.children[1] if kind == "static_initializer" else node)

    def _member_with_units(self, node: Node) -> None:
        """Read a member that is in no method or unit: it is a unit itself, or may hold some."""
        walk, kind = self.walk, node.type
        if kind in _INITIALISERS:
            with reading_unit(walk, node, "initialiser", _INITIALISERS[kind]):
                self._member(node)
            return
        declared = node.child_by_field_name("declarator") or node
        name = walk.source(declared.child_by_field_name("name") or declared)
        if kind in METHODS:
            with reading_unit(walk, node, "inner method", name) as unit:
                unit.method = walk.scope, len(self.declaration.methods)
                self._member(node)
        elif kind in TYPE_DECLARATIONS:
            with reading_unit(walk, node, "inner class", name):
                self._member(node)
        elif has_lambda_or_switch(walk, node):
            with reading_unit(walk, node, "field", name):
                self._member(node)
        else:
            prefix = walk.unit_prefix
            walk.unit_prefix = f"{prefix}{name}."
            self._member(node)
            walk.unit_prefix = prefix

    def _hide_locals_behind_fields(self, members: list[Node]) -> None:
        for member in members:
            for declarator in member.children_by_field_name("declarator"):
                self.walk.locals.pop(self.walk.source(declarator.children[0]), None)

    def _record_components(self, node: Node) -> None:
        self._components = node
        names, types, _ = declare_parameters(self.walk, node)
        for name, written in zip(names, types, strict=True):
            self.walk.locals.pop(name, None)
            self.declaration.fields.append(FieldDeclaration(name, facts.PRIVATE, written))

    def _add_implicit_methods(self) -> None:
        declaration, flags = self.declaration, PUBLIC | IMPLICIT
        methods, name = declaration.methods, declaration.name
        if declaration.kind == "enum":
            methods.append(MethodDeclaration("values", flags | STATIC, (), f"{name}[]"))
            methods.append(MethodDeclaration("valueOf", flags | STATIC, ("String",), name))
        elif declaration.kind == "record":
            written = {method.name for method in methods if not method.parameters}
            components = [field for field in declaration.fields if not field.flags & STATIC]
            for field in components:
                if field.name not in written:
                    methods.append(MethodDeclaration(field.name, flags, (), field.type))

    def _fields(self, node: Node) -> None:
        walk = self.walk
        flags, parts = split_modifiers(walk, node)
        if self.declaration.kind in INTERFACES:
            flags |= _CONSTANT
        common, kept = walk.source(parts[0]), len(walk.locals)
        for declarator in parts[1:]:
            name, written, value = read_declarator(walk, declarator, common)
            self.declaration.fields.append(FieldDeclaration(name, flags, written))
            row = walk.type_row(written)
            if value is not None:
                visit_expecting(walk, value, row)
                walk.forget_locals(kept)

    def _enum_constant(self, node: Node) -> None:
        walk, enum = self.walk, self.declaration.name
        _, (name, *parts) = split_modifiers(walk, node)
        constant = FieldDeclaration(walk.source(name), _CONSTANT | IMPLICIT, enum)
        self.declaration.fields.append(constant)
        for part in parts:
            if part.type == "argument_list":
                call_with(walk, (facts.CALL, walk.type_row(enum), CONSTRUCTOR), part)
            else:
                _read_inner(walk, TypeDeclaration("", "class", 0, 0, (), enum), part)

    def _method(self, node: Node) -> None:
        walk = self.walk
        outside = walk.code, walk.scope, walk.locals, walk.unit_prefix
        walk.locals, walk.unit_prefix = dict(walk.locals), None
        method, body = self._signature(node)
        self.declaration.methods.append(method)
        if self.named:
            walk.code = Code(node.start_point[0] + 1, node.end_point[0] + 1)
            self.methods.append(walk.code)
        elif body is not None:
            walk.enter_body()
        if body is not None:
            visit(walk, body)
            count_tangles(walk, body)
            if not self.named:
                walk.leave_body()
        walk.code, walk.scope, walk.locals, walk.unit_prefix = outside

    def _signature(self, node: Node) -> tuple[MethodDeclaration, Node | None]:
        walk = self.walk
        flags, parts = split_modifiers(walk, node)
        method = MethodDeclaration(CONSTRUCTOR, flags, (), "")
        if parts[0].type == "type_parameters":
            walk.enter_scope(scope := TypeDeclaration("", "block", 0, walk.scope))
            method.type_parameters = scope.type_parameters = _type_parameters(walk, parts[0])
            parts = parts[1:]
        while parts[0].type.endswith("annotation"):
            visit(walk, parts[0])
            parts = parts[1:]
        if node.type in CONSTRUCTORS:
            parts = parts[1:]
            if node.type == "compact_constructor_declaration" and self._components:
                parts = [self._components, *parts]
        else:
            method.returns, method.name = walk.source(parts[0]), walk.source(parts[1])
            parts = parts[2:]
        body = None
        for part in parts:
            kind = part.type
            if kind == "formal_parameters":
                _, method.parameters, varargs = declare_parameters(walk, part)
                method.flags |= varargs
            elif kind in _BODIES:
                body = part
            elif kind == "dimensions":
                method.returns += walk.source(part)
            else:
                visit(walk, part)
        if self.declaration.kind in INTERFACES and not flags & facts.PRIVATE:
            method.flags |= PUBLIC if body else PUBLIC | ABSTRACT
        walk.expected_result = walk.type_row(method.returns) if method.returns else UNKNOWN
        return method, body


def _type_parameters(walk: Walk, node: Node) -> TypeParameters:
    parameters = []
    for parameter in node.named_children:
        written = []
        for part in parameter.named_children:
            if part.type == "type_identifier":
                written.append(walk.source(part))
            else:
                visit(walk, part)
                if part.type == "type_bound":
                    written += map(walk.source, part.named_children)
        parameters.append(tuple(written))
    return tuple(parameters)


def _read_inner(walk: Walk, declaration: TypeDeclaration, node: Node) -> int:
    """Read a class that is declared within code, and return the row of its `this`."""
    outside = walk.scope, walk.locals, walk.expected_result, walk.result, walk.may_be_tangled
    walk.inner_classes += 1
    if walk.inner_classes > DEEPEST_CLASS:
        raise RecursionError
    declaration.outer = walk.scope
    walk.enter_scope(declaration)
    walk.locals, walk.may_be_tangled = dict(walk.locals), False
    row = walk.row(facts.THIS, walk.scope)
    reader = ClassReader(walk, declaration, named=False)
    if node.type == "class_body":
        reader.read_members(node)
    else:
        reader.read(node)
    walk.scope, walk.locals, walk.expected_result, walk.result, walk.may_be_tangled = outside
    walk.inner_classes -= 1
    return row


@visits(*TYPE_DECLARATIONS)
def _local_class(walk: Walk, node: Node) -> int:
    walk.enter_scope(TypeDeclaration("", "block", 0, walk.scope))  # lasts to the end of the block
    _read_inner(walk, TypeDeclaration("", TYPE_DECLARATIONS[node.type], 0, 0), node)
    return UNKNOWN


@visits("object_creation_expression")
def _new(walk: Walk, node: Node) -> int:
    parts = node.children
    body = parts[-1] if parts[-1].type == "class_body" else None
    *before, created, arguments = parts[:-1] if body else parts
    written = walk.source(created)
    if before[0].is_named:  # outer.new Inner()
        target = walk.row(facts.INNER, visit(walk, before[0]), written.partition("<")[0].strip())
    else:
        target = walk.type_row(written)
    for part in before[1:]:
        visit(walk, part)
    row = call_with(walk, (facts.CALL, target, CONSTRUCTOR), arguments)
    if body:
        return _read_inner(walk, TypeDeclaration("", "class", 0, 0, (), written), body)
    return row
