"""Arguments and options that several commands take. Importing this costs nothing but Typer."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, Option

Form = TypeVar("Form", bound=StrEnum)

FORMAT_HELP = "Default: by the name of the output, or table."
_FORMAT_OF_SUFFIX = {"md": "markdown"}


class Plain(StrEnum):
    """The forms that every result has."""

    TABLE = "table"
    JSON = "json"


def chosen_format(given: Form | None, output: Path | None, default: Form) -> Form:
    """Return --format if it was given, or else the form that the output's name stands for."""
    suffix = output.suffix[1:].lower() if output else ""
    name = _FORMAT_OF_SUFFIX.get(suffix, suffix)
    return given or next((form for form in type(default) if form == name), default)


def _destination(text: str) -> Path | None:
    return None if text == "-" else Path(text)


TableOrJson = Annotated[Plain | None, Option("--format", help=FORMAT_HELP)]
PathArgument = Annotated[
    Path, Argument(metavar="PATH", help="A repository, a bare one, a folder or one file.")
]
Output = Annotated[
    Path | None,
    Option(
        "-o", "--output", metavar="FILE", parser=_destination, help="Write the result to this file."
    ),
]
Jobs = Annotated[
    int | None,
    Option("--jobs", "-j", metavar="N", min=1, help="Worker processes. Default: one per core."),
]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")]
