"""Code that was generated, a test or excluded is not new when it becomes production code."""

import dataclasses
import re
from collections.abc import Iterable, Sequence

import msgspec

from metrix.changes.changeset import Changeset
from metrix.changes.sides import Side
from metrix.history.commits import Change
from metrix.repo.project import Project
from metrix.repo.snapshot import Snapshot, SourceFile


def unmeasured_changes(changeset: Changeset, before: Side) -> list[Change]:
    """Return the changes to files that were there, but not measured."""
    measured = {each.row.path for each in before.classes}
    return [c for c in changeset.changes if c.old_path and c.old_path not in measured]


def adopted_files(changeset: Changeset, before: Side, after: Side) -> dict[str, SourceFile]:
    """Return the old version of each file that is measured only now, by its new path."""
    measured = {each.row.path for each in after.classes}
    return {
        change.new_path: SourceFile(change.old_path, change.old_blob)
        for change in unmeasured_changes(changeset, before)
        if change.new_path in measured and change.old_path not in before.unreadable
    }


def including(project: Project, paths: Iterable[str]) -> Project:
    """Return the project as if metrix.toml named these files under `include`."""
    patterns = ("/" + re.sub(r"[][*?\\]", r"\\\g<0>", path) for path in paths)
    include = (*project.settings.include, *patterns)
    settings = msgspec.structs.replace(project.settings, include=include)
    return dataclasses.replace(project, settings=settings)


def with_files(snapshot: Snapshot, files: Sequence[SourceFile]) -> Snapshot:
    """Return a snapshot in which these files are measured, whatever their path and header."""
    project = including(snapshot.project, (file.path for file in files))
    return dataclasses.replace(snapshot, project=project, files=sorted({*snapshot.files, *files}))
