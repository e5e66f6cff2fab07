"""The options that several commands share. Importing this costs nothing but Typer."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class Plain(StrEnum):
    """The forms that every result has."""

    TABLE = "table"
    JSON = "json"


TableOrJson = Annotated[Plain, Option("--format", help="The form of the result.")]
PathArgument = Annotated[
    Path, Argument(metavar="PATH", help="A repository, a bare one, a folder or one file.")
]
Rev = Annotated[
    str | None,
    Option("--rev", metavar="REV", help="Read this revision, and see nothing later than it."),
]
Output = Annotated[
    Path | None, Option("-o", "--output", metavar="FILE", help="Write the result to this file.")
]
IncludeTests = Annotated[
    bool | None, Option("--include-tests/--no-include-tests", help="Measure test code too.")
]
Exclude = Annotated[
    list[str] | None,
    Option("--exclude", metavar="GLOB", help="Leave out paths, written as in .gitignore."),
]
ModelFile = Annotated[
    Path | None, Option("--model", metavar="FILE", help="Use this model, not the bundled one.")
]
Issues = Annotated[
    list[Path] | None,
    Option("--issues", metavar="FILE", help="A Jira CSV or GitHub JSON export. Repeatable."),
]
Jobs = Annotated[
    int | None,
    Option("--jobs", "-j", metavar="N", min=1, help="Worker processes. Default: one per core."),
]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")]
