"""Arguments and options that several commands take. Importing this costs nothing but Typer."""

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
Output = Annotated[
    Path | None, Option("-o", "--output", metavar="FILE", help="Write the result to this file.")
]
Jobs = Annotated[
    int | None,
    Option("--jobs", "-j", metavar="N", min=1, help="Worker processes. Default: one per core."),
]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")]
