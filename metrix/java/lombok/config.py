"""Read the settings in `lombok.config` files that decide what Lombok's members are called."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from metrix.java.decoding import readings

_STATEMENT = re.compile(
    r"clear\s+(?P<cleared>\S+)|(?P<key>[\w.]+)\s*(?P<sign>[-+]?)=\s*(?P<value>.*)"
)
_FLUENT = "lombok.accessors.fluent"
_PREFIX = "lombok.accessors.prefix"
_NO_IS_PREFIX = "lombok.getter.noisprefix"
_LOG_FIELD = "lombok.log.fieldname"
_STOP = "config.stopbubbling"

_Settings = dict[str, list[str]]
"""The values of each key, which is in lower case."""


class LombokConfig(NamedTuple):
    """The settings that hold for one source file."""

    fluent: bool = False
    prefixes: tuple[str, ...] = ()
    no_is_prefix: bool = False
    log_field: str = "log"


DEFAULT_CONFIG = LombokConfig()


def configs_for(paths: Iterable[str], files: Mapping[str, bytes]) -> dict[str, LombokConfig]:
    """Return the settings of those of `paths` for which any differ from the defaults.

    `files` has the content of each `lombok.config`, by path. A file adds to those of the folders
    above it, unless it sets `config.stopBubbling`.
    """
    settings: dict[str, _Settings] = {"": {}}
    for path in sorted(files, key=len):  # outer ones first
        text = b"".join(readings(files[path])[:1]).decode()
        stops = _is_true(_applied(text, {}), _STOP)
        settings[_folder(path)] = _applied(text, {} if stops else _nearest(path, settings))
    if all(_config(each) == DEFAULT_CONFIG for each in settings.values()):
        return {}
    configs = ((path, _config(_nearest(path, settings))) for path in paths)
    return {path: config for path, config in configs if config != DEFAULT_CONFIG}


def _applied(text: str, inherited: _Settings) -> _Settings:
    """Return `inherited` as a file's statements change it. Other lines are passed over."""
    settings = dict(inherited)
    for line in text.splitlines():
        if not (found := _STATEMENT.fullmatch(line.strip())):
            continue
        key = (found["cleared"] or found["key"]).lower()
        others = [value for value in settings.pop(key, []) if value != found["value"]]
        if found["sign"] == "-":
            settings[key] = others
        elif not found["cleared"]:
            settings[key] = [*(others if found["sign"] else ()), found["value"]]
    return settings


def _config(settings: _Settings) -> LombokConfig:
    return LombokConfig(
        fluent=_is_true(settings, _FLUENT),
        prefixes=tuple(settings.get(_PREFIX, ())),
        no_is_prefix=_is_true(settings, _NO_IS_PREFIX),
        log_field=(settings.get(_LOG_FIELD) or [DEFAULT_CONFIG.log_field])[-1],
    )


def _is_true(settings: _Settings, key: str) -> bool:
    return [value.lower() for value in settings.get(key, ())] == ["true"]


def _nearest(path: str, by_folder: Mapping[str, _Settings]) -> _Settings:
    folder = _folder(path)
    while folder not in by_folder:
        folder = _folder(folder)
    return by_folder[folder]


def _folder(path: str) -> str:
    return path.rpartition("/")[0]
