"""Read Lombok's annotations on a class and on its members."""

from tree_sitter import Node

from metrix.java.facts import IMPLICIT, TypeDeclaration
from metrix.java.lombok.members import AnnotatedClass, Annotations, Factory, Options, Variable
from metrix.java.reading.variables import MODIFIERS
from metrix.java.reading.walk import Utf8Text
from metrix.java.syntax import METHODS, members_of


class LombokReader:
    """Reads the classes of one file."""

    def __init__(self, text: str | Utf8Text, imports: list[str]) -> None:
        self._text = text
        self._imported = {name.rpartition(".")[2]: name for name in imports}
        self._has_wildcard = any(_is_lombok(name) and name.endswith("*") for name in imports)

    def read(self, node: Node, declaration: TypeDeclaration) -> AnnotatedClass:
        """Return what Lombok reads of a class, whose written members are in `declaration`."""
        members = members_of(node.children[-1])
        types = {field.name: field.type for field in declaration.fields}
        components = self._parameters(node, [field.type for field in declaration.fields])
        fields = [component._replace(is_final=True) for component in components]
        for member in members:
            if member.type == "field_declaration":
                fields += self._fields(member, types)
        factories = []
        written = [method for method in declaration.methods if not method.flags & IMPLICIT]
        methods = [member for member in members if member.type in METHODS]
        for member, method in zip(methods, written, strict=False):
            if (options := self._annotations(member).get("Builder")) is not None:
                is_compact = member.type == "compact_constructor_declaration"
                parts = components if is_compact else self._parameters(member, [*method.parameters])
                factories.append(Factory(options, parts, method.returns, method.type_parameters))
        return AnnotatedClass(self._annotations(node), fields, factories)

    def _fields(self, node: Node, types: dict[str, str]) -> list[Variable]:
        annotations, keywords = self._annotations(node), [part.type for part in _modifiers(node)]
        fields = []
        for declarator in node.children_by_field_name("declarator"):
            name = self._source(declarator.children[0])
            fields.append(
                Variable(
                    name,
                    types[name],
                    annotations,
                    is_static="static" in keywords,
                    is_final="final" in keywords,
                    has_value=declarator.child_by_field_name("value") is not None,
                )
            )
        return fields

    def _parameters(self, node: Node, types: list[str]) -> list[Variable]:
        listed = node.child_by_field_name("parameters")
        nodes = (
            [n for n in listed.named_children if n.type != "receiver_parameter"] if listed else []
        )
        return [
            Variable(
                self._source(parameter.child_by_field_name("name") or parameter.children[-1]),
                written,
                self._annotations(parameter),
            )
            for parameter, written in zip(nodes, types, strict=False)
        ]

    def _annotations(self, declaration: Node) -> Annotations:
        found = {}
        for part in _modifiers(declaration):
            if part.is_named:
                name, *arguments = part.named_children
                written = self._source(name)
                imported = self._imported.get(written.partition(".")[0])
                if _is_lombok(imported or written) or (
                    self._has_wildcard and not imported and written[0].isupper()
                ):
                    found[written.rpartition(".")[2]] = self._options(*arguments)
        return found

    def _options(self, arguments: Node | None = None) -> Options:
        options = {}
        for argument in arguments.named_children if arguments else ():
            is_pair = argument.type == "element_value_pair"
            key = self._source(argument.children[0]) if is_pair else "value"
            value = argument.children[-1] if is_pair else argument
            is_array = value.type == "element_value_array_initializer"
            values = value.named_children if is_array else [value]
            options[key] = [self._source(each).strip('"').rpartition(".")[2] for each in values]
        return options

    def _source(self, node: Node) -> str:
        return self._text[node.start_byte : node.end_byte]


def _modifiers(declaration: Node) -> list[Node]:
    first = declaration.child(0)
    return first.children if first and first.kind_id == MODIFIERS else []


def _is_lombok(name: str) -> bool:
    return name.startswith("lombok.")
