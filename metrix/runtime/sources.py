"""Find the files of metrix that a module depends on, by following its import statements."""

import hashlib
import re
from functools import cache
from pathlib import Path

_ROOT = str(Path(__file__).parents[2])
# A mere mention of a module counts too. A pattern that opens with fixed text is found far sooner.
_IMPORT = re.compile(r" (metrix(?:\.\w+)*)(?: import (\([^)]*\)|.*))?")
_MODULE_NAME = re.compile(r"\b[a-z]\w*")


def code_of(module: str) -> list[bytes]:
    """Return a digest of `module`, of all that it imports, and of their packages' data files."""
    seen: set[str] = set()
    pending = [module]
    while pending:
        if (name := pending.pop()) not in seen:
            seen.add(name)
            pending += _read(name)[1]
    return [content for name in sorted(seen) for content in _read(name)[0]]


@cache
def _read(module: str) -> tuple[list[bytes], list[str]]:
    """Return digests of a module's code and a package's data, and the modules that it imports."""
    files = [Path(f"{_place(module)}.py")]
    if _is_package(module):
        data = (file for file in Path(_place(module)).iterdir() if file.suffix not in (".py", ""))
        files = [Path(_place(module), "__init__.py"), *sorted(data)]
    try:
        contents = [file.read_bytes() for file in files]
    except FileNotFoundError:  # a name that was imported from a package, and is no module
        return [], []
    imported = [module.rpartition(".")[0] or module]
    for source, names in _IMPORT.findall(contents[0].decode()):
        imported.append(source)
        if _is_package(source):
            imported += [f"{source}.{name}" for name in _MODULE_NAME.findall(names)]
    return [hashlib.sha256(each).digest() for each in contents], imported


@cache
def _is_package(module: str) -> bool:
    return Path(_place(module)).is_dir()


def _place(module: str) -> str:
    return f"{_ROOT}/{module.replace('.', '/')}"
