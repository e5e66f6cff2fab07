"""Read the versions of changed files, and compare those that are production code or tests."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from metrix.history.commits import Change
from metrix.history.diff.files import Compared, FileVersions, compare_files
from metrix.history.diff.sizing import paragraphs, size_change
from metrix.java.decoding import LARGEST_FILE
from metrix.java.generated import has_generated_marker
from metrix.java.outline.file import Outline, file_stem, outline_of
from metrix.repo.git import GitError
from metrix.repo.scope import Role, Scope, path_matcher
from metrix.settings.core import Settings

Contents = Callable[[Sequence[str]], Iterator[bytes | None]]
"""Yields the content of each of some blobs."""

_SIZED, _OUTLINED, _OUTLINED_EVEN_IF_GENERATED = range(3)
_Key = tuple[str, int]
"""A blob, and the way in which it is read."""


class _Read(NamedTuple):
    """What is kept of one version."""

    outline: Outline = Outline()
    paragraphs: frozenset[bytes] = frozenset()
    is_generated: bool = False


def compare_changes(
    changesets: Sequence[Sequence[Change]], contents: Contents, settings: Settings
) -> Iterator[Compared]:
    """Compare the files of each changeset. The settings say which files count.

    Each blob is read once, and kept only until its last use. So neighbouring commits should come
    together.
    """
    plans = list(map(_Planner(settings).plan, changesets))
    uses = Counter(key for plan in plans for _, *keys in plan for key in keys if key[0])
    stream = contents([blob for blob, _ in uses])
    held: dict[_Key, _Read] = {}

    def read(key: _Key, similar: _Read | None) -> _Read:
        if not key[0]:
            return _Read()
        if key not in held:
            if (content := next(stream)) is None:
                raise GitError(f"the repository lacks the file version {key[0]}")
            held[key] = _read(content, key[1], similar)
        uses[key] -= 1
        return held[key]

    for changes, plan in zip(changesets, plans, strict=True):
        files = []
        namesakes: dict[str, _Read] = {}  # a file that comes or goes may be one end of a move
        for change, new_key, old_key in plan:
            if new_key[0] and old_key[0]:
                new = read(new_key, held.get(old_key))
                old = read(old_key, new)
            else:
                namesake = namesakes.get(stem := file_stem(change.path))
                new, old = read(new_key, namesake), read(old_key, namesake)
                namesakes[stem] = new if new_key[0] else old
            if new_key[1] == _SIZED:
                size_change(change, old.paragraphs, new.paragraphs)
            elif new.is_generated or old.is_generated:
                change.role = Role.GENERATED
            else:
                files.append(FileVersions(change, old.outline, new.outline))
            for key in (new_key, old_key):
                if not uses[key]:
                    held.pop(key, None)
        outlined = {id(file.change) for file in files}
        compared = compare_files(files)
        compared.changes.extend(change for change in changes if id(change) not in outlined)
        yield compared
    next(stream, None)  # lets git end


class _Planner:
    """Gives changes their roles, and says how their versions are to be read."""

    def __init__(self, settings: Settings) -> None:
        self._role = Scope(settings).role
        self._is_included = path_matcher(settings.include)
        of_tests = _OUTLINED if settings.include_tests else _SIZED
        self._ways = {Role.PRODUCTION: _OUTLINED, Role.TEST: of_tests}

    def plan(self, changes: Sequence[Change]) -> list[tuple[Change, _Key, _Key]]:
        """Return the changes to compare, each with the keys of its new and its old version."""
        for change in changes:
            change.role = self._role(change.path)
        # A file that moves into or out of production code must be outlined at both ends.
        coming_or_going = [c for c in changes if not (c.old_path and c.new_path)]
        moving = {file_stem(c.path) for c in coming_or_going if c.role is Role.PRODUCTION}
        planned = []
        for change in changes:
            way = self._ways.get(change.role)
            if change.role is Role.PRODUCTION and self._is_included(change.path):
                way = _OUTLINED_EVEN_IF_GENERATED
            elif not (change.old_path and change.new_path) and file_stem(change.path) in moving:
                way = _OUTLINED
            if way is not None:
                planned.append((change, (change.new_blob, way), (change.old_blob, way)))
        return planned


def _read(content: bytes, way: int, similar: _Read | None) -> _Read:
    if way == _SIZED:
        return _Read(paragraphs=paragraphs(content))
    if len(content) > LARGEST_FILE or (way == _OUTLINED and has_generated_marker(content)):
        return _Read(is_generated=True)
    outline = outline_of(content, similar.outline if similar else None)
    if way == _OUTLINED and outline.is_annotated_as_generated:
        return _Read(is_generated=True)
    return _Read(outline)
