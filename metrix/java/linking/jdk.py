"""The index of the JDK's types, which scripts/index_jdk.py writes."""

import zlib
from functools import cache
from pathlib import Path

import msgspec

INDEX_FILE = Path(__file__).parents[1] / "jdk.index"


class JdkIndex(msgspec.Struct):
    """The signatures of the JDK's public types."""

    version: str
    modules: dict[str, list[str]]
    """The packages that `import module` brings in."""
    packages: dict[str, bytes]
    """For each package, a compressed table of encoded outlines by top-level name."""


@cache
def jdk_index() -> JdkIndex:
    """Return the bundled index."""
    return msgspec.msgpack.decode(INDEX_FILE.read_bytes(), type=JdkIndex)


@cache
def jdk_outlines(package: str) -> dict[str, bytes]:
    """Return the encoded outline of each top-level type of a package."""
    packed = jdk_index().packages.get(package)
    return msgspec.msgpack.decode(zlib.decompress(packed), type=dict[str, bytes]) if packed else {}
