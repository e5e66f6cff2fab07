"""Connect the versions that a merge made with those of its parents, across moves too."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from metrix.history.commits import Commit, Merged, Version
from metrix.history.diff.raw import file_change
from metrix.history.snapshots import compare_now
from metrix.repo import listing
from metrix.repo.git import Git
from metrix.repo.listing import file_name
from metrix.settings.core import Settings

_Origin = tuple[int, Version]


def merged_versions(
    git: Git, merge: Commit, files: Sequence[tuple[str, list[str]]], settings: Settings
) -> list[Merged]:
    """Take the files that differ from all parents, each with their blobs and last its own."""
    found = [
        Merged(Version(path, own), [(at, Version(path, b)) for at, b in enumerate(blobs) if b], [])
        for path, (*blobs, own) in files
        if own
    ]
    # A path that no parent has comes of a subtree merge, or of a folder that one side moved.
    if moved := [each for each in found if not each.parents]:
        result = listing.in_commit(git, merge.id)
        origins = [
            (side, Version(path, blob))
            for side, parent in reversed(list(enumerate(merge.parents)))
            for path, blob in listing.in_commit(git, parent).items()
            if result.get(path) != blob and path.endswith(".java")
        ]
        _find_by_name(moved, origins, result)
        gone = [origin for origin in origins if origin[1].path not in result]
        _find_by_code(git, [each for each in moved if not each.parents], gone, settings)
    return found


def _find_by_name(moved: list[Merged], origins: list[_Origin], result: Mapping[str, str]) -> None:
    namesakes: dict[str, list[_Origin]] = defaultdict(list)
    for origin in origins:
        namesakes[file_name(origin[1].path)].append(origin)
    for version, parents, _ in moved:
        candidates = [
            (side, old)
            for side, old in namesakes[file_name(version.path)]
            if old.blob == version.blob or old.path not in result
        ]
        if candidates:
            parents.append(max(candidates, key=lambda each: _closeness(each[1], version)))


def _closeness(old: Version, new: Version) -> tuple[bool, int]:
    folders = zip(reversed(old.path.split("/")), reversed(new.path.split("/")), strict=False)
    return old.blob == new.blob, sum(before == after for before, after in folders)


def _find_by_code(git: Git, moved: list[Merged], gone: list[_Origin], settings: Settings) -> None:
    """Find the files that were renamed while the merge was resolved."""
    if not (moved and gone):
        return
    sources = {origin[1].path: origin for origin in gone}
    targets = {each.version.path: each for each in moved}
    changes = [file_change(old.path, old.blob, "") for _, old in sources.values()]
    changes += [file_change(path, "", each.version.blob) for path, each in targets.items()]
    for change in compare_now(git, changes, settings):
        if change.old_path and change.new_path:
            target = targets[change.new_path]
            target.parents.append(sources[change.old_path])
            target.renames.extend(
                (edit.old.name, edit.new.name)
                for edit in change.classes
                if edit.old and edit.new and edit.old.path == change.old_path
            )
