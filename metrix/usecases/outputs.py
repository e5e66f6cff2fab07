"""Refuse, before any long work, an output that cannot be written or would destroy an input.

Files are compared by device and inode, so every spelling of a path gets the same answer.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from pathlib import Path

from metrix.errors import MetrixError
from metrix.repo.listing import LOMBOK_CONFIG, SUFFIXES
from metrix.repo.project import Project
from metrix.runtime.cache import Cache, default_folder
from metrix.runtime.files import check_writable, is_stream, real_path, same_file
from metrix.settings.core import FILE_NAME
from metrix.tabular.folders import TABLE_SUFFIXES, tables_in

# What metrix, or git on its behalf, reads in a project besides the sources.
_PROJECT_FILES = (
    FILE_NAME,
    LOMBOK_CONFIG,
    ".git",
    ".git-blame-ignore-revs",
    ".gitattributes",
    ".gitconfig",
    ".gitignore",
    ".gitmodules",
    ".mailmap",
    "CODEOWNERS",
    ".github/CODEOWNERS",
    ".gitlab/CODEOWNERS",
    "docs/CODEOWNERS",
)
_RESULT_SUFFIXES = (*TABLE_SUFFIXES, ".json", ".html", ".md", ".sarif", ".txt")


class OutputError(MetrixError):
    """An output would destroy another file of the command."""


def check_outputs(outputs: Sequence[Path | None]) -> None:
    """Refuse what is wrong with the outputs whatever is read. None is standard output."""
    for output in outputs:
        check_writable(output)
    files = [output for output in outputs if output]
    for file in files:
        if _is_project_file(file) or _is_project_file(real_path(file)):
            raise _refusal(file, "metrix reads files of that name")
        if folder := _git_folder_of(real_path(file)):
            raise _refusal(file, f"it is in the git folder {folder}")
    for first, second in combinations(files, 2):
        is_one = real_path(first) == real_path(second) or same_file(first, second)
        if is_one and not (is_stream(first) and is_stream(second)):
            raise _refusal(second, "the command's other output goes there too")
    if files and (cache := Cache(default_folder()).file):
        protect_files(files, [cache])


def protect_files(outputs: Sequence[Path], inputs: Iterable[Path]) -> None:
    """Refuse an output that is one of `inputs`. A folder stands for the tables in it."""
    existing = [output for output in outputs if output.is_file()]
    for source in inputs if existing else ():
        for file in tables_in(source) if source.is_dir() else [source]:
            for output in existing:
                if same_file(output, file):
                    which = "it" if output == file else f"it, as {file}"
                    raise _refusal(output, f"this command reads {which}")


def protect_project(outputs: Sequence[Path], project: Project, *, reads_model: bool) -> None:
    """Refuse an output that is a file of `project`, or one that its settings name."""
    protect_files(outputs, _named_inputs(project, reads_model))
    # A hard link shows nothing of its other names, so those have to be searched for.
    linked = [output for output in outputs if output.is_file() and output.stat().st_nlink > 1]
    protect_files(linked, _files_on_disk(project))


def _refusal(output: Path, reason: str) -> OutputError:
    return OutputError(f"will not write to {output}: {reason}; choose another file")


def _is_project_file(file: Path) -> bool:
    return file.suffix.lower() in SUFFIXES or file.name in _PROJECT_FILES


def _git_folder_of(file: Path) -> Path | None:
    """Return the git folder that holds `file`. A bare repository has room for results on top."""
    for folder in file.parents:
        if (folder / "HEAD").is_file() and (folder / "objects").is_dir():
            on_top = folder == file.parent and folder.name != ".git"
            return None if on_top and file.suffix in _RESULT_SUFFIXES else folder
    return None


def _named_inputs(project: Project, reads_model: bool) -> Iterator[Path]:
    yield from (project.root / name for name in _PROJECT_FILES)
    yield from map(Path, project.settings.issues)
    if reads_model:
        from metrix.scoring.model import bundled_file

        yield Path(project.settings.model or bundled_file())


def _files_on_disk(project: Project) -> Iterator[Path]:
    yield from filter(_is_project_file, _files_below(project.root))
    if git := project.git:
        yield from _files_below(git.root / git.text("rev-parse", "--git-common-dir"))


def _files_below(top: Path) -> Iterator[Path]:
    return (Path(folder, name) for folder, _, names in os.walk(top) for name in names)
