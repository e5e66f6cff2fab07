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


# Folders below these are packages, whose names say nothing about a file's role.
_PACKAGE_ROOTS = frozenset({"com", "org", "net", "io", "edu", "javax", "jakarta"})
_SOURCE_FOLDER = re.compile(r"java\d*|kotlin|scala|groovy")
_TEST_SET = re.compile(
    r"(?:.*[-_])?(?:i?tests?|it|jmh)(?:[-_A-Z\d].*)?|[a-z]\w*Tests?(?:[A-Z]\w*)?"
)
_TEST_FOLDER = re.compile(r"(?i)(?:unit|java|sys|i)?tests?|testcases|testing|test-?src|src-?test")
_GENERATED_FOLDER = re.compile(r"gen|gen-java|src-gen|(?:.*[-_])?generated(?:[-_].*)?")
_BUILD_FOLDERS = frozenset({"target", "build", "out", "node_modules", ".gradle", ".mvn"})
_TEST_FILE = re.compile(r"(?:[a-z\d]IT|\wTests?|\wTestCase)\.java$")


def conventional_role(path: str) -> Role:
    """Return a file's role by the conventions of Maven, Gradle, Android and Ant."""
    folder, _, name = path.rpartition("/")
    role = _folder_role(folder)
    if role is None:
        return Role.TEST if _TEST_FILE.search(name) else Role.PRODUCTION
    return role


@lru_cache(maxsize=1 << 16)
def _folder_role(folder: str) -> Role | None:
    """Return the role that a folder gives its files, or None where their names decide."""
    parts = folder.split("/")
    for at, (part, following) in enumerate(zip(parts, [*parts[1:], ""], strict=True)):
        if part in _PACKAGE_ROOTS:
            break
        if part in _BUILD_FOLDERS and "src" not in parts[:at] and following != "src":
            return Role.BUILD
        if _GENERATED_FOLDER.fullmatch(part):
            return Role.GENERATED
        if at and parts[at - 1] == "src" and (role := _source_set_role(part, following)):
            return role
        if _TEST_FOLDER.fullmatch(part):
            return Role.TEST
    return None


def _source_set_role(name: str, following: str) -> Role | None:
    """Return the role of src/NAME/FOLLOWING, unless NAME is merely a package."""
    has_sources = _SOURCE_FOLDER.fullmatch(following)
    # Without `java` below it, src/it is an Italian package.
    is_test = _TEST_SET.fullmatch(name) and (name != "it" or has_sources)
    if not (is_test or has_sources or name == "main"):
        return None
    if following == "resources":
        return Role.RESOURCE
    if is_test:
        return Role.TEST
    return Role.GENERATED if _GENERATED_FOLDER.fullmatch(following) else Role.PRODUCTION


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
