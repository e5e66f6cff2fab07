"""Tell authors apart: by name, after the revision's own .mailmap."""

from collections.abc import Sequence
from dataclasses import replace

from metrix.repo.git import Git

_AROUND_A_NAME = " \t\ufeff"  # git takes a byte order mark in a .mailmap for a part of the name


def people(git: Git, commit: str, contacts: Sequence[str]) -> list[int]:
    """Return a number for each `Name <address>`, the same for those of one person."""
    mailmap = f"{commit}:.mailmap"
    (content,) = git.blobs([mailmap])
    if content:
        # git also reads the .mailmap of the folder that it runs in, which may be a later one.
        outside_the_tree = replace(git, root=git.git_dir or git.root)
        only_that = ("-c", "mailmap.file=", "-c", f"mailmap.blob={mailmap}")
        mapped = outside_the_tree.text(*only_that, "check-mailmap", "--stdin", lines=contacts)
        contacts = mapped.split("\n")
    names = [contact.partition("<")[0].strip(_AROUND_A_NAME).casefold() for contact in contacts]
    numbers = {name: at for at, name in enumerate(sorted(set(names)))}
    return [numbers[name] for name in names]
