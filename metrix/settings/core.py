"""Read metrix.toml. An unknown key is an error; command-line flags win over what is here."""

import json
from pathlib import Path
from typing import Annotated

import msgspec

from metrix.errors import MetrixError
from metrix.settings.fixes import FixSettings
from metrix.settings.gate import GateSettings

FILE_NAME = "metrix.toml"
VERSION = 1


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Everything that metrix.toml can say. Paths in it are relative to its folder."""

    version: int = VERSION
    include_tests: bool = False
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    model: str | None = None
    issues: tuple[str, ...] = ()
    coverage: tuple[str, ...] | str | None = None
    """None stands for the usual places. `parse_settings` turns one name into a tuple."""
    jobs: Annotated[int, msgspec.Meta(ge=1)] | None = None
    fixes: FixSettings = msgspec.field(default_factory=FixSettings)
    check: GateSettings = msgspec.field(default_factory=GateSettings)

    @property
    def scope(self) -> str:
        """A text that is the same for settings under which the same files count."""
        return repr((self.include_tests, self.include, self.exclude))


def parse_settings(content: bytes, folder: Path) -> Settings:
    """Return the settings in `content`, with file names made absolute against `folder`."""
    import tomllib  # many projects have no such file

    try:
        table = tomllib.loads(content.decode(json.detect_encoding(content), errors="replace"))
        if "\N{REPLACEMENT CHARACTER}" in str(table):
            raise MetrixError(f"{folder / FILE_NAME} is not Unicode text; save it as UTF-8")
        version = table.get("version", VERSION)
        if version != VERSION:
            raise MetrixError(
                f"{FILE_NAME} has format version {version}, and this metrix reads {VERSION}; "
                "upgrade metrix"
            )
        settings = msgspec.convert(table, Settings)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise MetrixError(f"{folder / FILE_NAME}: {error}") from error
    reports = [settings.coverage] if isinstance(settings.coverage, str) else settings.coverage
    return msgspec.structs.replace(
        settings,
        model=settings.model and str(folder / settings.model),
        issues=tuple(str(folder / name) for name in settings.issues),
        coverage=None if reports is None else tuple(str(folder / name) for name in reports),
    )
