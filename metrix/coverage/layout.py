"""Where a compiler must put a file's bytecode, and where it cannot. A report has to agree."""

from msgspec import Struct


class Statement(Struct, array_like=True, gc=False):
    """A statement without a body, or the head of one with a body. It has bytecode."""

    first: int
    last: int
    least_branches: int = 0
    may_branch: bool = True


class Routine(Struct, array_like=True):
    """A method, constructor, initialiser or field, with the lambdas in it."""

    owner: str
    """Its class without the package; "" for an anonymous or local one."""
    name: str
    """Only a method has one."""
    parameters: int
    first: int
    last: int
    may_be_absent: bool
    """JaCoCo leaves out generated code, a record's accessors, and some empty constructors."""
    statements: list[Statement] = []


class Layout(Struct, array_like=True):
    """One file."""

    lines: set[int] = set()
    """Those that may have bytecode."""
    idle: set[int] = set()
    """Those of them that mostly have none: a method's head, an annotation, a brace, `else`."""
    classes: set[str] = set()
    generated: set[str] = set()
    """The classes that are marked so. JaCoCo lists them without methods."""
    components: set[tuple[str, str]] = set()
    """Each record's name with that of each of its components, which has an accessor."""
    routines: list[Routine] = []
    has_hidden_members: bool = False
    """Whether Lombok may add methods and classes."""
