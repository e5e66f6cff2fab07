"""The members that Lombok's annotations add to a class, as its documentation describes them.

All are `IMPLICIT`: calls resolve through them, and no metric counts them. Every setter returns its
object, as with `chain`: where that is off, no code that compiles uses a setter's result.
"""

from typing import NamedTuple

from metrix.java.facts import (
    CONSTRUCTOR,
    IMPLICIT,
    PRIVATE,
    PUBLIC,
    STATIC,
    FieldDeclaration,
    MethodDeclaration,
    TypeDeclaration,
    TypeParameters,
)
from metrix.java.lombok.config import LombokConfig

Options = dict[str, list[str]]
"""An annotation's values by element, without quotes or qualifiers: {"value": ["NONE"]}."""
Annotations = dict[str, Options]
"""Lombok's annotations on one declaration, by simple name."""

_LOGGERS = {
    "CommonsLog": "org.apache.commons.logging.Log",
    "Flogger": "com.google.common.flogger.FluentLogger",
    "JBossLog": "org.jboss.logging.Logger",
    "Log": "java.util.logging.Logger",
    "Log4j": "org.apache.log4j.Logger",
    "Log4j2": "org.apache.logging.log4j.Logger",
    "Slf4j": "org.slf4j.Logger",
    "XSlf4j": "org.slf4j.ext.XLogger",
}
_PLURALS = {"s": "", "es": "", "ies": "y", "ices": "ex", "children": "child"}
_ELEMENT_PARTS = {"Map": 2, "Table": 3}
# The type variables of a @SuperBuilder: what it builds, and the builder of the lowest subclass.
_BUILT, _SELF = "$C", "$B"


class Variable(NamedTuple):
    """A field, a record component or a parameter."""

    name: str
    type: str
    annotations: Annotations
    is_static: bool = False
    is_final: bool = False
    has_value: bool = False


class Factory(NamedTuple):
    """A constructor or a method that has `@Builder`."""

    options: Options
    parameters: list[Variable]
    returns: str
    """Empty for a constructor."""
    type_parameters: TypeParameters


class AnnotatedClass(NamedTuple):
    """What Lombok reads of a class."""

    annotations: Annotations
    fields: list[Variable]
    factories: list[Factory]


def add_members(
    types: list[TypeDeclaration], classes: dict[int, AnnotatedClass], config: LombokConfig
) -> None:
    """Add Lombok's members to a file's `types`, and append its builders to them.

    `classes` are given by their places in `types`, outer ones first.
    """
    configured = {"fluent": [str(config.fluent).lower()], "prefix": [*config.prefixes]}
    accessors: dict[int, Options] = {}
    for at, annotated in classes.items():
        around = accessors.get(types[at].outer, configured)
        accessors[at] = around | annotated.annotations.get("Accessors", {})
        on_class = annotated.annotations | {"Accessors": accessors[at]}
        _add_to_class(types, at, annotated._replace(annotations=on_class), config)


def _add_to_class(
    types: list[TypeDeclaration], at: int, annotated: AnnotatedClass, config: LombokConfig
) -> None:
    declaration, on_class = types[at], annotated.annotations
    for name in on_class.keys() & _LOGGERS.keys():
        if all(field.name != config.log_field for field in declaration.fields):
            logger = FieldDeclaration(config.log_field, PRIVATE | STATIC | IMPLICIT, _LOGGERS[name])
            declaration.fields.append(logger)
    accessors = [_accessors(declaration, on_class, field, config) for field in annotated.fields]
    _add(declaration, [method for methods in accessors for method in methods])
    is_value = "Value" in on_class
    settable = [
        field._replace(is_final=field.is_final or is_value)
        for field in annotated.fields
        if not (field.is_static or ((field.is_final or is_value) and _is_fixed(field)))
    ]
    _add_constructors(declaration, on_class, settable)
    properties = [field._replace(name=_property(field, on_class)) for field in settable]
    for factory in annotated.factories:
        _add_builder(types, at, factory)
    if "Builder" in on_class:
        _add_builder(types, at, Factory(on_class["Builder"], properties, "", ()))
    if "SuperBuilder" in on_class:
        _add_super_builder(types, at, on_class["SuperBuilder"], properties)


def _is_fixed(final: Variable) -> bool:
    return final.has_value and "Default" not in final.annotations


def _accessors(
    owner: TypeDeclaration, on_class: Annotations, field: Variable, config: LombokConfig
) -> list[MethodDeclaration]:
    def is_wanted(*names: str) -> bool:
        for annotations in (field.annotations, {} if field.is_static else on_class):
            for name in names:
                if name in annotations:
                    return _option(annotations[name], "value") != "NONE"
        return False

    name = _property(field, on_class)
    stem, takes_is = _capitalised(name), field.type == "boolean" and not config.no_is_prefix
    if takes_is and name.startswith("is") and not name[2:3].islower() and name[2:]:
        stem = name[2:]
    is_fluent = _option(_accessor_options(field, on_class), "fluent") == "true"
    flags, methods = STATIC if field.is_static else 0, []
    if is_wanted("Getter", "Data", "Value"):
        getter = name if is_fluent else f"{'is' if takes_is else 'get'}{stem}"
        methods.append(_method(getter, (), field.type, flags))
    if is_wanted("Setter", "Data") and not field.is_final:
        setter = name if is_fluent else f"set{stem}"
        methods.append(_method(setter, (field.type,), _own_type(owner), flags))
    if is_wanted("With", "Wither"):
        methods.append(_method(f"with{stem}", (field.type,), _own_type(owner)))
    return methods


def _accessor_options(field: Variable, on_class: Annotations) -> Options:
    return on_class["Accessors"] | field.annotations.get("Accessors", {})


def _property(field: Variable, on_class: Annotations) -> str:
    """Return a field's name without the prefix that `@Accessors` names: `mSize` gives `size`."""
    for prefix in _accessor_options(field, on_class).get("prefix", ()):
        if not prefix:  # it fits every name
            break
        rest = field.name.removeprefix(prefix)
        if rest and rest != field.name and not (prefix[-1].isalpha() and rest[0].islower()):
            return rest[0].lower() + rest[1:]
    return field.name


def _add_constructors(
    owner: TypeDeclaration, on_class: Annotations, fields: list[Variable]
) -> None:
    required = [f for f in fields if not f.has_value and (f.is_final or "NonNull" in f.annotations)]
    written = {
        "NoArgsConstructor": [],
        "RequiredArgsConstructor": required,
        "AllArgsConstructor": fields,
    }
    chosen = [(on_class[name], written[name]) for name in written if name in on_class]
    if not chosen and all(method.name != CONSTRUCTOR for method in owner.methods):
        implied = {"Builder": fields, "Value": fields, "Data": required}
        chosen = [(on_class[name], implied[name]) for name in implied if name in on_class]
    for options, parameters in chosen:
        types = tuple(parameter.type for parameter in parameters)
        _add(owner, [_method(CONSTRUCTOR, types, "")])
        if name := _option(options, "staticName") or _option(options, "staticConstructor"):
            _add(owner, [_method(name, types, _own_type(owner), STATIC, owner.type_parameters)])


def _add_builder(types: list[TypeDeclaration], at: int, factory: Factory) -> None:
    owner, options = types[at], factory.options
    built = factory.returns or _own_type(owner)
    variables = factory.type_parameters if factory.returns else owner.type_parameters
    name = _option(options, "builderClassName", _builder_name(built))
    builder = _member_type(types, at, name, variables)
    _add_steps(builder, options, factory.parameters, _own_type(builder), built)
    _add_builder_methods(owner, options, builder)


def _add_super_builder(
    types: list[TypeDeclaration], at: int, options: Options, fields: list[Variable]
) -> None:
    """The builder extends the superclass's, and its steps all give the subclass's builder."""
    owner = types[at]
    name, variables = _builder_name(owner.name), owner.type_parameters
    arguments = [variable[0] for variable in variables]
    built, own = (_BUILT, _own_type(owner)), (_SELF, _generic(name, [*arguments, _BUILT, _SELF]))
    builder = _member_type(types, at, name, (*variables, built, own))
    built_name, own_name = [variable[0] for variable in (built, own, *builder.type_parameters)][-2:]
    if owner.superclass and not builder.superclass:
        parent, _, inherited = owner.superclass.removesuffix(">").partition("<")
        builder.superclass = _generic(
            f"{parent}.{_builder_name(parent)}", [*filter(None, [inherited]), built_name, own_name]
        )
    _add_steps(builder, options, fields, own_name, built_name)
    concrete = _member_type(types, at, f"{name}Impl", variables)
    concrete.superclass = _generic(name, [*arguments, _own_type(owner), _own_type(concrete)])
    _add_builder_methods(owner, options, concrete)


def _add_builder_methods(
    owner: TypeDeclaration, options: Options, builder: TypeDeclaration
) -> None:
    name, returns = _option(options, "builderMethodName", "builder"), _own_type(builder)
    if name:
        _add(owner, [_method(name, (), returns, STATIC, builder.type_parameters)])
    if _option(options, "toBuilder") == "true":
        _add(owner, [_method("toBuilder", (), returns)])


def _add_steps(
    builder: TypeDeclaration, options: Options, parts: list[Variable], returns: str, built: str
) -> None:
    prefix = _option(options, "setterPrefix")
    methods = [_method(_option(options, "buildMethodName", "build"), (), built)]
    for part in parts:
        steps: list[tuple[str, tuple[str, ...]]] = [(part.name, (part.type,))]
        if "Singular" in part.annotations:
            methods.append(_method(f"clear{_capitalised(part.name)}", (), returns))
            steps += [(name, _element_parameters(part)) for name in _singulars(part)]
        for name, parameters in steps:
            step = prefix + _capitalised(name) if prefix else name
            methods.append(_method(step, parameters, returns))
    _add(builder, methods)


def _singulars(collection: Variable) -> list[str]:
    """Return the name for one element, or every guess at it: a wrong one is never called."""
    if given := _option(collection.annotations["Singular"], "value"):
        return [given]
    name = collection.name
    return [name.removesuffix(end) + one for end, one in _PLURALS.items() if name.endswith(end)]


def _element_parameters(collection: Variable) -> tuple[str, ...]:
    raw = collection.type.partition("<")[0].strip()
    count = next((count for end, count in _ELEMENT_PARTS.items() if raw.endswith(end)), 1)
    return ("Object",) * count


def _member_type(
    types: list[TypeDeclaration], outer: int, name: str, variables: TypeParameters
) -> TypeDeclaration:
    """Return the member type of this name, which is added unless it was written."""
    for declaration in types[outer:]:
        if declaration.outer == outer and declaration.name == name:
            return declaration
    types.append(TypeDeclaration(name, "class", PUBLIC | STATIC | IMPLICIT, outer, variables))
    return types[-1]


def _add(owner: TypeDeclaration, methods: list[MethodDeclaration]) -> None:
    """Add each method unless the class has one with that name and as many parameters."""
    taken = {(method.name, len(method.parameters)) for method in owner.methods}
    owner.methods += [m for m in methods if (m.name, len(m.parameters)) not in taken]


def _method(
    name: str,
    parameters: tuple[str, ...],
    returns: str,
    flags: int = 0,
    variables: TypeParameters = (),
) -> MethodDeclaration:
    return MethodDeclaration(name, flags | PUBLIC | IMPLICIT, parameters, returns, variables)


def _option(options: Options, key: str, default: str = "") -> str:
    return next(iter(options.get(key, ())), default)


def _own_type(declaration: TypeDeclaration) -> str:
    return _generic(declaration.name, [variable[0] for variable in declaration.type_parameters])


def _generic(name: str, arguments: list[str]) -> str:
    return f"{name}<{', '.join(arguments)}>" if arguments else name


def _builder_name(built: str) -> str:
    return f"{_capitalised(built.partition('<')[0].rpartition('.')[2].strip())}Builder"


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]
