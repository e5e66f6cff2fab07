"""The keys of the lineages' table: a number for each name and for each fact.

A name within a lineage has a positive key. All other keys are negative.
"""

from metrix.history.commits import Version
from metrix.java.lexical import checksum


def name_key(owner: int, name: str) -> int:
    """Return the key of a unit's name in its class, or of a fact such as `(path)`."""
    return owner << 32 | checksum(name)


def class_key(owner: int, name: str) -> int:
    """Return the key of a class's simple name in its file or its outer class."""
    return name_key(owner, f"class {name}")


def link_key(lineage: int, link: str) -> int:
    """Return the key of a fact that any lineage may have, a unit too."""
    return ~name_key(lineage, link)


def version_key(version: Version, root: int) -> int:
    """Return the key of a file's version, in the history that begins with the commit `root`."""
    return _global_key(f"{root} {version.path}", version.blob)


def root_key(commit: str) -> int:
    """Return the key under which a commit has the first commit of its history."""
    return _global_key(commit[:20], commit[20:])


def sketch_key(name: str, line: int) -> int:
    """Return the key of one line in the sketch of a class of this name."""
    return _global_key(name, str(line))


def _global_key(group: str, name: str) -> int:
    return ~name_key(checksum(group) >> 1, name)
