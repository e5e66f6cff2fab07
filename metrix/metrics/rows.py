"""What is measured of a class and of a method."""

from msgspec import Struct

Numbers = dict[str, int | float]


class Problem(Struct, frozen=True, order=True):
    """Why a file, or a part of one, could not be measured."""

    path: str
    line: int
    message: str


class MethodRow(Struct, array_like=True, gc=False):
    """A method, a constructor, or a body outside methods.

    A method's name holds its parameter types: `total(int)`. The others are named as in
    `static {}`, `handlers` and `ONE.f(int)`.
    """

    name: str
    start_line: int
    end_line: int
    loc: int
    cc: int
    cognitive: int
    max_nesting: int
    essential: int
    design_complexity: int
    parameters: int
    calls: int
    kind: str = "method"
    """"method" for a method or constructor of the class itself, or else a `facts.UnitKind`."""


class ClassRow(Struct, array_like=True):
    """A named type. Its span starts at its first modifier or annotation, not at its Javadoc."""

    name: str
    path: str
    kind: str
    """"class", "interface", "enum", "record" or "annotation"."""
    start_line: int
    end_line: int
    metrics: Numbers
    methods: list[MethodRow]
    """Its `nom` methods and constructors, and then its bodies outside methods."""
    uses: list[int]
    """The scanned classes that it depends on, as indexes into `Measurement.classes`."""
    constructs: dict[str, int]
    """Counts of constructs that go with faults; `catalog.CONSTRUCTS` names them."""
    package: str = ""
    parent: int | None = None
    """Its superclass as an index into `Measurement.classes`, if that is a scanned class."""
