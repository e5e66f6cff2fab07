"""Tell production code from tests, generated sources and build output, by path."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import lru_cache

from metrix.errors import MetrixError
from metrix.settings.core import Settings


class Role(StrEnum):
    """What a Java file is for."""

    PRODUCTION = "production"
    TEST = "test"
    GENERATED = "generated"
    BUILD = "build"
    RESOURCE = "resource"
    """A template or a sample that is shipped or read as it is, and never compiled."""
    EXCLUDED = "excluded"


_LANGUAGE_FOLDER = re.compile(r"java(?:-?\d+)?|kotlin|scala|groovy")
_RESOURCE_FOLDER = re.compile(
    r"(?:.*[-_])?(?:resources|templates?|filtered)(?:[-_].*)?|javadoc|webapp|assets"
)
_TEST_SET = re.compile(
    r"(?:.*[-_])?(?:i?tests?|it|jmh)(?:[-_A-Z\d].*)?|[a-z]\w*Tests?(?:[A-Z]\w*)?"
)
_KINDS_OF_TEST = frozenset({"e2e", "integration", "functional", "acceptance", "smoke"})
_TEST_FOLDER = re.compile(
    r"(?i)(?:unit|java|sys|i|.+\.)?tests?|testcases|testing|test-?src|src-?test"
)
_GENERATED_FOLDER = re.compile(r"gen|gen-java|java-gen|src-gen|(?:.*[-_])?generated(?:[-_].*)?")
_BUILD_FOLDERS = frozenset({"target", "build", "out", "node_modules", ".gradle", ".mvn"})
# Where build tools unpack or write whole projects, source sets included.
_TOOL_OUTPUT = re.compile(
    r"(?:^|/)(?:node_modules|\.gradle|(?:target|build)/"
    r"(?:generated(?:-[^/]*)?|(?:test-)?classes|checkout|intermediates|tmp))(?:/|$)"
)
_TEST_FILE = re.compile(r"(?:[a-z\d]IT|\wTests?|\wTestCase)\.java$")

# Package names begin with these. The second kind are also usual names for modules.
_DOMAINS = frozenset({"com", "org", "edu", "gov", "javax", "jakarta"})
_SHORT_DOMAIN = re.compile(
    r"io|net|dev|info|me|eu|at|au|be|br|ca|ch|cn|co|cz|de|dk|es|fi|fr|gr|hu|in|it|jp|kr|nl|no|nz|pl"
    r"|pt|ro|ru|se|sk|tr|tw|ua|uk|us"
)
_SOURCE_ROOTS = frozenset({"src", "source", "sources", "java"})


def conventional_role(path: str) -> Role:
    """Return a file's role by the conventions of Maven, Gradle, Android and Ant.

    Its source set decides. Without one, the folders above its package do, and last its name.
    """
    folder, _, name = path.rpartition("/")
    role = _folder_role(folder)
    if role is None:
        return Role.TEST if _TEST_FILE.search(name) else Role.PRODUCTION
    return role


@lru_cache(maxsize=1 << 16)
def _folder_role(folder: str) -> Role | None:
    """Return the role that a folder gives its files, or None where their names decide."""
    parts = folder.split("/")
    for at, part in enumerate(parts[:-1]):
        if part == "src" and (role := _source_set_role(*parts[at + 1 :])):
            return Role.BUILD if _TOOL_OUTPUT.search("/".join(parts[:at])) else role
    for at in range(len(parts)):
        if _begins_package(parts, at):
            break
        if role := _named_role(parts, at):
            return role
    return None


def _source_set_role(name: str, content: str = "", *below: str) -> Role | None:
    """Return the role of src/NAME/CONTENT/..., unless NAME is a module or a package."""
    if content == "src":
        return None
    has_sources = _LANGUAGE_FOLDER.fullmatch(content)
    # src/it is an Italian package, unless it holds sources, resources or whole projects.
    is_italian = name == "it" and not (has_sources or "resources" in content or "src" in below)
    is_test = _TEST_SET.fullmatch(name) and not is_italian
    if has_sources and name in _KINDS_OF_TEST:
        return Role.TEST
    if _RESOURCE_FOLDER.fullmatch(content):
        could_be_package = f"{name}{content}".isalnum() and _DOMAINS.isdisjoint(below[:1])
        return Role.RESOURCE if is_test or name == "main" or not could_be_package else None
    if is_test:
        return Role.TEST
    if not (has_sources or name == "main"):
        return None
    is_generated = _GENERATED_FOLDER.fullmatch(name) or _GENERATED_FOLDER.fullmatch(content)
    return Role.GENERATED if is_generated else Role.PRODUCTION


def _begins_package(parts: list[str], at: int) -> bool:
    if not _SHORT_DOMAIN.fullmatch(parts[at]):
        return parts[at] in _DOMAINS
    if at and parts[at - 1] in _SOURCE_ROOTS:
        return True
    # io/acme is a package, and io/test or io/src is a module's folder.
    return at + 1 < len(parts) and parts[at + 1] != "src" and not _named_role(parts, at + 1)


def _named_role(parts: list[str], at: int) -> Role | None:
    """Return the role that the name of one folder suggests."""
    name, above, below = parts[at], parts[:at], parts[at + 1 :]
    if name in _BUILD_FOLDERS and "src" not in above and below[:1] != ["src"]:
        return Role.BUILD
    if _GENERATED_FOLDER.fullmatch(name):
        is_package = "src" in above[:-1] and name.isalnum() and _DOMAINS.isdisjoint(below)
        return None if is_package else Role.GENERATED
    return Role.TEST if _TEST_FOLDER.fullmatch(name) else None


class Scope:
    """The conventions, overridden by the user's patterns."""

    def __init__(self, settings: Settings) -> None:
        self.include_tests = settings.include_tests
        self._excluded = path_matcher(settings.exclude)
        self._included = path_matcher(settings.include)

    def role(self, path: str) -> Role:
        """Return the role of the file at `path`."""
        if self._excluded(path):
            return Role.EXCLUDED
        return Role.PRODUCTION if self._included(path) else conventional_role(path)

    def measures(self, role: Role) -> bool:
        """Say whether files of this role are measured."""
        return role is Role.PRODUCTION or (role is Role.TEST and self.include_tests)


def path_matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    """Return a test of paths against patterns written as in .gitignore."""
    if not patterns:
        return frozenset[str]().__contains__
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns).match_file
    except ValueError as error:
        raise MetrixError(f"bad path pattern: {error}") from error
