"""Arguments and options that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Argument, BadParameter, Option

from metrix.output.formats import Kind, named_by, names_for

Form = TypeVar("Form", bound=StrEnum)

FORMAT_HELP = "Default: by the name of the output, or table."


class Plain(StrEnum):
    """The forms that every result has."""

    TABLE = "table"
    JSON = "json"


def chosen_format(given: Form | None, output: Path | None, default: Form) -> Form:
    """Return --format if it was given, or else the form that the output's name stands for."""
    name = named_by(output)
    return given or next((form for form in type(default) if form == name), default)


def format_option(kind: Kind, help: str = FORMAT_HELP) -> Any:
    """Return --format, with the choice of every format that can hold this kind of result."""
    names = names_for(kind)

    def parse(name: str) -> str:
        if name not in names:
            raise BadParameter(f"{name!r} is not one of {', '.join(map(repr, names))}.")
        return name

    return Option("--format", metavar=f"<{'|'.join(names)}>", parser=parse, help=help)


def format_for(kind: Kind, output: Path | None, default: str = "table") -> str:
    """Return the format to use where --format is not given."""
    name = named_by(output)
    return name if name in names_for(kind) else default


def release_names(listed: str | None) -> list[str]:
    """Return the names in a value of --releases, such as "v1.0, v1.1"."""
    return [name.strip() for name in (listed or "").split(",") if name.strip()]


def _destination(text: str) -> Path | None:
    return None if text == "-" else Path(text)


TableOrJson = Annotated[Plain | None, Option("--format", help=FORMAT_HELP)]
PathArgument = Annotated[
    Path, Argument(metavar="PATH", help="A repository, a bare one, a folder or one file.")
]
Paths = Annotated[
    list[Path] | None,
    Argument(metavar="PATH...", help="Repositories, folders or files; or a folder of clones."),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Give the repositories to this Dask cluster.")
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
