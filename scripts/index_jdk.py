"""Write metrix/java/jdk.index from a JDK's sources: python scripts/index_jdk.py JAVA_HOME

The index holds only names and signatures: those of the public types in exported packages, and
of the hidden classes that they extend. Run this again when `metrix.java.facts.Outline` changes.
"""

import re
import sys
import zlib
from collections import defaultdict
from pathlib import Path
from zipfile import ZipFile

from msgspec import msgpack
from msgspec.structs import replace

from metrix.java.facts import PROTECTED, PUBLIC, Outline, TypeDeclaration
from metrix.java.lexical import COMMENT
from metrix.java.linking.jdk import INDEX_FILE, JdkIndex
from metrix.java.reading.file import extract_facts

VISIBLE = PUBLIC | PROTECTED
WORD = re.compile(r"\w+")


def exported_packages(sources: ZipFile) -> dict[str, list[str]]:
    """Return each module's exports, with those of the modules that it requires transitively."""
    exports, requires = {}, {}
    for name in sources.namelist():
        if name.endswith("/module-info.java"):
            module, text = name.split("/")[0], re.sub(COMMENT, b"", sources.read(name)).decode()
            exports[module] = re.findall(r"\bexports\s+([\w.]+)\s*;", text)
            requires[module] = re.findall(r"\brequires\s+transitive\s+([\w.]+)", text)
    packages = {}
    for module in sorted(exports):
        reached = [module]
        for known in reached:
            reached += [other for other in requires[known] if other not in reached]
        packages[module] = sorted(package for known in reached for package in exports[known])
    return packages


def public_part(outline: Outline, top: int) -> Outline:
    """Return one top-level type, without what no other package can see."""
    types: list[TypeDeclaration] = []
    moved, parents = {-1: -1}, parent_names(outline)
    for at, declaration in enumerate(outline.types):
        is_member = declaration.outer >= 0 and declaration.outer in moved
        is_needed = declaration.flags & VISIBLE or declaration.name in parents
        if at == top or (is_member and is_needed):
            moved[at] = len(types)
            fields = [field for field in declaration.fields if field.flags & VISIBLE]
            methods = [method for method in declaration.methods if method.flags & VISIBLE]
            outer = moved[declaration.outer]
            types.append(replace(declaration, outer=outer, fields=fields, methods=methods))
    words = set(WORD.findall(repr(types)))
    imports = [name for name in outline.imports if name.rpartition(".")[2] in words | {"*"}]
    return Outline(imports, types)


def parent_names(outline: Outline) -> set[str]:
    """Return the names in the `extends` and `implements` clauses of a file."""
    clauses = [" ".join([type_.superclass, *type_.interfaces]) for type_ in outline.types]
    return set(WORD.findall(" ".join(clauses)))


def main(java_home: Path) -> None:
    """Write the index."""
    sources = ZipFile(java_home / "lib" / "src.zip")
    modules = exported_packages(sources)
    exported = {package for packages in modules.values() for package in packages}
    outlines: dict[str, dict[str, Outline]] = defaultdict(dict)
    for name in sorted(sources.namelist()):
        if name.endswith(".java") and ".".join(name.split("/")[1:-1]) in exported:
            facts = extract_facts(sources.read(name))
            if facts.problem:
                sys.exit(f"{name}: {facts.problem}")
            outline = msgpack.decode(facts.outline, type=Outline)
            for at, declaration in enumerate(outline.types):
                if declaration.outer < 0:
                    outlines[facts.package][declaration.name] = public_part(outline, at)
    packages = {}
    for package, types in sorted(outlines.items()):
        kept = [name for name, outline in types.items() if outline.types[0].flags & PUBLIC]
        for name in kept:
            kept += sorted((parent_names(types[name]) & types.keys()).difference(kept))
        table = {name: msgpack.encode(types[name]) for name in sorted(kept)}
        packages[package] = zlib.compress(msgpack.encode(table), 9)
    version = re.findall(r'JAVA_VERSION="(.*)"', (java_home / "release").read_text())[0]
    INDEX_FILE.write_bytes(msgpack.encode(JdkIndex(version, modules, packages)))
    print(f"{INDEX_FILE}: JDK {version}, {len(packages)} packages")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
