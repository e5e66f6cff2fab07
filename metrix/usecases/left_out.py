"""Tell the user which files were not read."""

from collections.abc import Iterator, Mapping

from metrix.repo import listing
from metrix.repo.project import Project
from metrix.repo.scope import Role
from metrix.wording import counted


def unseen_notes(project: Project, rev: str | None) -> Iterator[str]:
    """Yield a line for each part of the project whose files are not there to be read."""
    if project.git is None:
        return
    if folders := list(filter(project.in_focus, listing.submodules(project.git))):
        kind, more = counted(len(folders), "submodule"), ", ..." * (len(folders) > 1)
        yield f"Left out {kind} ({folders[0]}{more}); name one as PATH to read it."
    absent = [] if rev else listing.outside_sparse_checkout(project.git)
    if count := sum(map(project.in_focus, absent)):
        yield f"This sparse checkout lacks {counted(count, 'Java file')}; --rev HEAD reads all."


def left_out_notes(by_role: Mapping[str, int], by_language: Mapping[str, int]) -> Iterator[str]:
    """Yield a line for the Java files that are not measured, and one for other languages."""
    for verb, counts in (("Left out", by_role), ("Cannot see", by_language)):
        if kinds := [counted(n, _noun(kind)) for kind, n in counts.items()]:
            yield f"{verb} {', '.join(kinds)}."


def _noun(kind: str) -> str:
    return "build output file" if kind == Role.BUILD else f"{kind} file"
