"""Find the test files that name a class, from their words alone. Any JVM language will do."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from metrix.java.decoding import readings
from metrix.java.lexical import COMMENT_OR_LITERAL, checksum
from metrix.metrics.rows import ClassRow
from metrix.repo.snapshot import Reader, SourceFile
from metrix.runtime.cache import kind_of
from metrix.runtime.workers import Runtime

_FILES_PER_BATCH = 250
# Scala imports a package as `shop._`, and a part of it as `shop.{Cart, Till}`.
_QUALIFIED_NAME = re.compile(r"[\w$]+(?:\.[\w$]+)*(?:\.[*{])?")
_WILDCARD = re.compile(r"\.[_{]$")
_PUNCTUATION_TO_SPACE = bytes.maketrans(b"(),;<>[]=", b" " * 9)
_PACKAGE = re.compile(r"\bpackage\s+([\w$.]+)")


def naming_tests(
    classes: Sequence[ClassRow], tests: Sequence[SourceFile], reader: Reader, runtime: Runtime
) -> list[list[SourceFile]]:
    """Return, for each class, those of `tests` whose code names it. They must have blob ids.

    A test names a class when it has its simple name, and can see it: from the same package, by
    an import, or by its qualified name. Nothing is parsed.
    """
    needs = list(map(_needed_names, classes))
    wanted = {name for words, imports in needs for name in (*words, *imports)}
    having = _tests_having(wanted, _names_by_test(tests, reader, runtime))
    found = []
    for words, imports in needs:
        naming = set.intersection(*(having[word] for word in words))
        found.append([tests[at] for at in sorted(naming) if any(at in having[i] for i in imports)])
    return found


def _needed_names(row: ClassRow) -> tuple[list[int], list[int]]:
    """Return the words that a test must have all of, and the imports of which it needs one."""
    names = row.name.removeprefix(row.package).lstrip(".").split(".")
    imports = f"{row.package}.{names[0]}", f"{row.package}.*"
    return list(map(checksum, names)), list(map(checksum, imports))


def _tests_having(wanted: set[int], names_by_test: list[bytes]) -> dict[int, set[int]]:
    names = np.frombuffer(b"".join(names_by_test), np.uint32)
    ends = np.cumsum([len(each) // names.itemsize for each in names_by_test])
    hits = np.flatnonzero(np.isin(names, np.array(list(wanted), np.uint32)))
    having = defaultdict(set)
    tests = np.searchsorted(ends, hits, side="right")
    for name, test in zip(names[hits].tolist(), tests.tolist(), strict=True):
        having[name].add(test)
    return having


def _names_by_test(tests: Sequence[SourceFile], reader: Reader, runtime: Runtime) -> list[bytes]:
    by_blob = {test.blob: test for test in tests}

    def read(missing: list[str]) -> Iterator[dict[str, bytes]]:
        files = [by_blob[blob] for blob in missing]
        return runtime.map_batches(
            _read_names, reader, files, task="Reading tests", batch_size=_FILES_PER_BATCH
        )

    stored = runtime.cache.get_or_compute(kind_of(__name__), by_blob, read)
    return [stored.get(test.blob, b"") for test in tests]


def _read_names(reader: Reader, files: Sequence[SourceFile]) -> dict[str, bytes]:
    return {
        file.blob: np.array(sorted(map(checksum, _names(content))), np.uint32).tobytes()
        for file, content in zip(files, reader.read(files), strict=True)
        if isinstance(content, bytes)
    }


def _names(content: bytes) -> set[str]:
    """Return a file's words, the beginnings of its qualified names, and its package's wildcard."""
    code = COMMENT_OR_LITERAL.sub(b" ", b"".join(readings(content)[:1]))
    package = _PACKAGE.search(code.decode())
    distinct = b" ".join(set(code.translate(_PUNCTUATION_TO_SPACE).split()))  # far less to search
    names = {f"{package[1] if package else ''}.*"}
    for name in set(_QUALIFIED_NAME.findall(distinct.decode())):
        if "." in name:
            parts = _WILDCARD.sub(".*", name).split(".")
            names.update(parts, accumulate(parts, "{}.{}".format))
        else:
            names.add(name)
    return names
