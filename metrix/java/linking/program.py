"""All the top-level types there are: scanned, in the JDK, or known only by name."""

from collections.abc import Iterator, Mapping

from msgspec.msgpack import Decoder

from metrix.java.facts import LITERAL_TYPES, FileFacts, Outline
from metrix.java.linking.jdk import jdk_outlines
from metrix.java.linking.symbols import (
    ANY_PACKAGE,
    BOXES,
    JDK,
    LIBRARY,
    PRIMITIVE,
    SCANNED,
    CompilationUnit,
    Symbol,
)

_OUTLINE = Decoder(Outline)


class Program:
    """Loads each file's outline when it is first needed."""

    def __init__(self, files: Mapping[str, FileFacts]) -> None:
        self.files = files
        self._paths: dict[str, dict[str, list[str]]] = {}
        for path in sorted(files):
            facts = files[path]
            for name in facts.top_level:
                self._paths.setdefault(name, {}).setdefault(facts.package, []).append(path)
        self._units: dict[str, CompilationUnit] = {}
        self._jdk_units: list[CompilationUnit] = []
        self._unique: dict[tuple[str, str], Symbol] = {}
        self._nearest: dict[tuple[str, str], dict[str, str]] = {}
        self._libraries: dict[str, Symbol] = {}
        self._nowhere = CompilationUnit("", "", Outline([], []), LIBRARY)
        self.primitives = {
            name: Symbol(name, name, PRIMITIVE, self._nowhere) for name in (*BOXES, "void", "null")
        }
        self.literal_types = [
            (self.primitives.get(name) or self.core(name)).plain for name in LITERAL_TYPES[1:]
        ]

    @property
    def files_loaded(self) -> int:
        """How many scanned files have been needed so far."""
        return len(self._units)

    def release(self) -> None:
        """Free every symbol. Nothing that came from this program may be used afterwards."""
        for unit in (*self._units.values(), *self._jdk_units, self._nowhere):
            unit.release()

    def unit(self, path: str) -> CompilationUnit:
        """Return a scanned file."""
        unit = self._units.get(path)
        if unit is None:
            facts = self.files[path]
            outline = _OUTLINE.decode(facts.outline)
            unit = self._units[path] = CompilationUnit(path, facts.package, outline, SCANNED)
        return unit

    def top_level(self, package: str, name: str, asker: CompilationUnit) -> Symbol | None:
        """Return a top-level type. Of two with one name, it is the one nearer to `asker`."""
        asker.names_read.add(name)
        asker.packages_read.add(package)
        if symbol := self._unique.get((package, name)):
            return symbol
        if name in self._paths and (paths := self._paths[name].get(package)):
            if len(paths) > 1:
                if (package, name) not in self._nearest:
                    self._nearest[package, name] = _preferred_below(paths)
                preferred = self._nearest[package, name]
                path = next(preferred[place] for place in _places(asker.path) if place in preferred)
                return self.unit(path).top_level[name]
            unit = self.unit(paths[0])
        elif outline := jdk_outlines(package).get(name):
            unit = CompilationUnit("", package, _OUTLINE.decode(outline), JDK)
            self._jdk_units.append(unit)
        else:
            return None
        symbol = self._unique[package, name] = unit.top_level[name]
        return symbol

    def packages_declaring(self, name: str, asker: CompilationUnit) -> list[str]:
        """Return the scanned packages that have a top-level type of this name."""
        asker.packages_read.add(ANY_PACKAGE)
        return list(self._paths.get(name, ()))

    def core(self, name: str) -> Symbol:
        """Return a type of java.lang."""
        return self.top_level("java.lang", name, self._nowhere) or self.library(name)

    def library(self, name: str) -> Symbol:
        """Return the type of which nothing is known but its name."""
        symbol = self._libraries.get(name)
        if symbol is None:
            simple = name.rpartition(".")[2]
            symbol = self._libraries[name] = Symbol(name, simple, LIBRARY, self._nowhere)
        return symbol


def _preferred_below(paths: list[str]) -> dict[str, str]:
    """Return, for each place that holds any of `paths`, the first there. Main sources go first."""
    preferred: dict[str, str] = {}
    for path in sorted(paths, key=lambda path: "/main/" not in f"/{path}"):
        for place in _places(path):
            preferred.setdefault(place, path)
    return preferred


def _places(path: str) -> Iterator[str]:
    """Yield a path and each folder above it, up to the root, which is empty."""
    while path:
        yield path
        path = path.rpartition("/")[0]
    yield ""
