"""Classes, members and types, once their names are resolved."""

from enum import Enum, auto
from hashlib import blake2b
from zlib import crc32

from msgspec import Struct, msgpack

from metrix.java.facts import (
    INTERFACES,
    FieldDeclaration,
    MethodDeclaration,
    Outline,
    TypeDeclaration,
    TypeParameters,
)

OBJECT = "java.lang.Object"
ANY_PACKAGE = "*"
BOXES = {
    "boolean": "Boolean",
    "byte": "Byte",
    "char": "Character",
    "short": "Short",
    "int": "Integer",
    "long": "Long",
    "float": "Float",
    "double": "Double",
}
UNBOXED = {f"java.lang.{box}": primitive for primitive, box in BOXES.items()}
_NOTHING_KNOWN = TypeDeclaration("", "class", 0, -1)


class Origin(Enum):
    """Where a symbol comes from."""

    SCANNED = auto()
    JDK = auto()
    LIBRARY = auto()
    """Only its name is known."""
    LOCAL = auto()
    """A local or anonymous class."""
    VARIABLE = auto()
    PRIMITIVE = auto()
    BLOCK = auto()
    """No type, but a scope that holds type variables or a local class."""


SCANNED, JDK, LIBRARY, LOCAL, VARIABLE, PRIMITIVE, BLOCK = Origin


class Type(Struct, eq=False):
    """A use of a symbol. A wildcard is its bound, and an unknown argument is None."""

    symbol: "Symbol"
    arguments: "tuple[Type | None, ...]" = ()
    dimensions: int = 0


Bindings = dict["Symbol", Type]
Signature = tuple[str, ...]
"""A method's name, then its erased parameter types."""


class CompilationUnit:
    """A source file, as the JLS calls it, and what linking it has depended on so far."""

    def __init__(self, path: str, package: str, outline: Outline, origin: Origin) -> None:
        self.path = path
        self.package = package
        self.imports = Imports(outline.imports)
        self.symbols: list[Symbol] = []
        """All that were made for it, local classes and type variables included."""
        self.classes: list[Symbol] = []
        self.top_level: dict[str, Symbol] = {}
        self.visible: dict[str, Symbol | None] = {}
        self.names_read: set[str] = set()
        """The simple names of the types and members that were looked for."""
        self.packages_read: set[str] = set()
        """The packages in which a type was looked for. `ANY_PACKAGE` stands for them all."""
        self.consulted: set[Symbol] = set()
        """Classes whose ancestry, or members in `names_read`, mattered."""
        self.studied: set[Symbol] = set()
        """Classes of which everything mattered."""
        for declaration in outline.types:
            simple = declaration.name or path.rpartition("/")[2].removesuffix(".java")
            outer = self.classes[declaration.outer] if declaration.outer >= 0 else None
            prefix = outer.name if outer else package
            name = f"{prefix}.{simple}" if prefix else simple
            symbol = Symbol(name, simple, origin, self, outer, declaration)
            (outer.member_types if outer else self.top_level).setdefault(simple, symbol)
            self.classes.append(symbol)
            if not declaration.name:
                self.imports.modules.append("java.base")

    def release(self) -> None:
        """Empty its symbols, so that they are freed at once.

        They refer to each other, and the cycle collector takes four times as long to free them.
        """
        for symbol in self.symbols:
            for attribute in Symbol.__slots__:
                delattr(symbol, attribute)


class Imports:
    """A file's import statements, by kind."""

    def __init__(self, statements: list[str]) -> None:
        self.single: dict[str, str] = {}
        self.on_demand: list[str] = []
        self.static_single: dict[str, list[str]] = {}
        self.static_on_demand: list[str] = []
        self.modules: list[str] = []
        for statement in statements:
            modifier, _, name = statement.rpartition(" ")
            owner, _, last = name.rpartition(".")
            if modifier == "module":
                self.modules.append(name)
            elif last == "*":
                (self.static_on_demand if modifier else self.on_demand).append(owner)
            elif modifier:
                self.static_single.setdefault(last, []).append(owner)
            else:
                self.single[last] = name


class Symbol:
    """A class, a type variable or a primitive type. A class is also a scope.

    The attributes that start empty are filled on first need, by `Scopes` and `Hierarchy`.
    """

    __slots__ = (
        "_key",
        "bindings",
        "declaration",
        "fields",
        "lineage",
        "member_types",
        "methods",
        "name",
        "origin",
        "outer",
        "overloads",
        "parents",
        "plain",
        "simple",
        "type_holders",
        "types",
        "unit",
        "variables",
        "written_parents",
    )

    def __init__(
        self,
        name: str,
        simple: str,
        origin: Origin,
        unit: CompilationUnit,
        outer: "Symbol | None" = None,
        declaration: TypeDeclaration = _NOTHING_KNOWN,
    ) -> None:
        self.name = name
        self.simple = simple
        self.origin = origin
        self.unit = unit
        self.outer = outer
        self.declaration = declaration
        self.plain = Type(self)
        self.member_types: dict[str, Symbol] = {}
        self.variables: dict[str, Symbol] = {}
        for variable, *bounds in declaration.type_parameters:
            bounded = TypeDeclaration(variable, "variable", 0, -1, (), "", tuple(bounds))
            self.variables[variable] = Symbol(variable, variable, VARIABLE, unit, self, bounded)
        self._key = 0
        self.types: dict[str, tuple[Type, tuple[Symbol, ...]]] = {}
        self.type_holders: list[Symbol] | None = None
        """Its ancestors that have member types."""
        self.written_parents: list[Symbol] | None = None
        self.parents: list[Type] | None = None
        self.lineage: dict[Symbol, None] | None = None
        self.bindings: dict[Symbol, Bindings] = {}
        self.fields: dict[str, Field] | None = None
        self.methods: dict[str, list[Method]] | None = None
        self.overloads: dict[str, list[Method]] = {}
        unit.symbols.append(self)

    @property
    def key(self) -> int:
        """A number for this class that is the same in every process and every run."""
        if not self._key:
            identity = f"{self.unit.path}\0{self.name}".encode(errors="surrogateescape")
            self._key = int.from_bytes(blake2b(identity, digest_size=7).digest())
        return self._key

    @property
    def is_interface(self) -> bool:
        """Whether it is an interface or an annotation type."""
        return self.declaration.kind in INTERFACES

    def block(self, type_parameters: TypeParameters) -> "Symbol":
        """Return a scope within this one that declares type variables."""
        declaration = TypeDeclaration("", "block", 0, -1, type_parameters)
        return Symbol("", "", BLOCK, self.unit, self, declaration)


class Field(Struct, eq=False):
    """A field of a known class."""

    owner: Symbol
    declaration: FieldDeclaration


class Method(Struct, eq=False):
    """A method or constructor of a known class. `Hierarchy.complete` fills in its types."""

    owner: Symbol
    declaration: MethodDeclaration
    position: int
    scope: Symbol | None = None
    parameters: tuple[Type, ...] = ()
    named_by_parameters: tuple[Symbol, ...] = ()
    returns: Type | None = None
    signature: Signature = ()
    has_variable_parameter: bool = False
    _key: int = 0

    @property
    def key(self) -> int:
        """A 32-bit number for a completed method that is the same in every process and run."""
        if not self._key:
            self._key = crc32(msgpack.encode((self.owner.key, self.signature)))
        return self._key


def substitute(pattern: Type, bindings: Bindings, levels: int = 6) -> Type:
    """Return `pattern` with each bound type variable replaced.

    Type arguments below `levels` become unknown, since they can double with each ancestor.
    """
    if pattern.arguments:
        if not levels:
            return Type(pattern.symbol, (), pattern.dimensions)
        arguments = [part and substitute(part, bindings, levels - 1) for part in pattern.arguments]
        return Type(pattern.symbol, tuple(arguments), pattern.dimensions)
    bound = bindings.get(pattern.symbol)
    if bound is None:
        return pattern
    if pattern.dimensions:
        return Type(bound.symbol, bound.arguments, bound.dimensions + pattern.dimensions)
    return bound


def own_bindings(generic: Type) -> Bindings:
    """Return what `Map<String, Line>` makes of Map's variables."""
    pairs = zip(generic.symbol.variables.values(), generic.arguments, strict=False)
    return {variable: argument for variable, argument in pairs if argument}
