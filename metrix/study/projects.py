"""Find which project and release a table's rows belong to.

A release that passes for another project would let `cross-project` train on its target.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import pandas as pd

from metrix.history.releases.versions import read_version
from metrix.study.names import first_named, plain

_PROJECT_COLUMNS = ("repository", "project", "projectname", "repo", "reponame", "projectid")
_RELEASE_COLUMNS = ("release", "version", "releaseid", "versionid")
_ROW_NAME_COLUMNS = (
    *("longname", "signature", "name", "classname", "class", "filename", "filepath", "file"),
    "path",
)
_FEWEST_ROWS_PER_RELEASE = 10

NUMBERED_PROJECT = r"project|proj|system|subject|repo|repository"
"""A number behind one of these counts projects, and is no version."""

_STAGE = (
    r"(?:alpha|beta|rc|m\d|snapshot|init|final|trunk|master|head|latest|train(?:ing)?|test(?:ing)?"
    r"|\(\d+\)|(?=[a-f]*\d)[0-9a-f]{7,})"
)
_DOTTED = r"[-_. ]{0,3}(?:(?<![^\W_])v)?(?<!\d)\d+\.\d"
_VERSION = re.compile(
    rf"(?:{_DOTTED}|(?:^|[-_.@ ]+)(?:(?:[vr]|rel|release|version)[-_]?)?\d+(?![^\W\d_]{{3}})"
    rf"|(?:^|[-_. ]+){_STAGE}(?![^\W\d_])).*",
    re.IGNORECASE,
)
_DOTTED_VERSION = re.compile(rf"(?<=[^\W_])(?:{_DOTTED}).*", re.IGNORECASE)
_LEADING_NUMBER = re.compile(r"^v?\d[\d._-]*[-_ ](?=[^\W_])(?!\d+\b)")
# What a table holds, as in `shop-Class.csv` or `shop/method-p.csv`.
_CONTENT = re.compile(
    r"(?:(?:^|[-_. ]+)(?:class(?:es)?|methods?(?:-p)?|files?|packages|commits|metrics"
    r"|data(?:set)?|unified|bugs|change-metrics|single-version-ck-oo))+$",
    re.IGNORECASE,
)
_QUALIFIED = re.compile(r"[^\W\d]\w*(?:[./\\]|::)\w[\w-]*(?:[./\\]|::)[^\W\d]")


class ReleaseOrder(NamedTuple):
    """A key by which 1.9 < 1.10-beta-1 < 1.10-beta2 < 1.10-rc1 < 1.10."""

    version: tuple[int, ...]
    is_final: bool
    stage: str
    numbers: tuple[int, ...]
    """All that were written, those of the stage too."""
    in_name: int = 0
    """The last number of the file's name, for `ant13` and `ant17` in a folder of one version."""


class Release(NamedTuple):
    """The rows of a table that are scored together."""

    name: str
    project: str
    order: ReleaseOrder
    rows: pd.Index


def find_project(table: pd.DataFrame) -> str | None:
    """Return the column that names the project. PROMISE calls it `name`, as it does the class."""
    names = [column for column in table if plain(column) == "name"]
    repeated = [name for name in names if len(names) > 1 and _groups_rows(table[name])]
    by_fewest = min(repeated, key=lambda name: table[name].nunique(), default=None)
    return first_named(table, _PROJECT_COLUMNS) or by_fewest


def find_release(table: pd.DataFrame, project: str | None) -> str | None:
    """Return the column that names the release.

    Without a project, `version` counts only where it groups rows that name their code. PROMISE's
    anonymous `prop` tables are studied whole.
    """
    found = first_named(table, _RELEASE_COLUMNS)
    if found is None or project or plain(found) == "release":
        return found
    return found if _groups_rows(table[found]) and row_names(table) is not None else None


def _groups_rows(column: pd.Series) -> bool:
    return bool(column.nunique() <= max(1, len(column) / _FEWEST_ROWS_PER_RELEASE))


def releases_in(
    table: pd.DataFrame, file: Path, project: str | None, release: str | None, *, mined: bool
) -> Iterator[Release]:
    """Yield each data set in a table, given the columns that name projects and releases."""
    projects, versions = (as_text(table, name) for name in (project, release))
    groups = table.groupby([projects.map(project_key), versions], sort=False).groups
    by_file_name = len(groups) == 1 and "repository" not in table
    file_project, file_version = _read_path(file)
    for (_, version), rows in sorted(groups.items(), key=lambda group: group[1][0]):
        stated = projects[rows[0]]
        owner = stated or file_project
        title = stated or _read_name(file.stem)[0] or file.stem
        name = version if version.startswith(title) else "-".join(filter(None, (title, version)))
        if not mined and (suffix := _DOTTED_VERSION.search(stated)):
            owner, version = stated[: suffix.start()], version or suffix[0]
        number = "".join(re.findall(r"\d{1,18}", file.stem)[-1:])
        order = _order(version or file_version or number)._replace(in_name=int(number or 0))
        yield Release(file.stem if by_file_name else name, project_key(owner), order, rows)


def project_key(name: str) -> str:
    """Return one spelling of a project's name."""
    return normalize("NFKC", name).casefold().strip(" ._-")


def row_names(table: pd.DataFrame) -> pd.Series | None:
    """Return the column that gives each row's class, method or file with its package or folder."""
    texts = [name for name in table if plain(name) in _ROW_NAME_COLUMNS]
    qualified = [
        table[name]
        for name in texts
        if table[name].dtype != float
        and table[name].head(100).astype(object).str.contains(_QUALIFIED, na=False).mean() > 0.5
    ]
    found = max(qualified, key=lambda column: column.nunique(), default=None)
    return None if found is None else found.astype(object)


def as_text(table: pd.DataFrame, name: str | None) -> pd.Series:
    """Return a column as text, with "" in its gaps and for no column."""
    if name is None:
        return pd.Series("", table.index)
    column = table[name].astype(object)
    return column.map(lambda v: v if isinstance(v, str) else "" if pd.isna(v) else f"{v:.15g}")


def _read_path(file: Path) -> tuple[str, str]:
    """Return the project and the version. What the file's name does not say, its folders may."""
    folder, version = file.parent.resolve(), ""
    for name in (file.stem, *reversed(folder.parts[1:])):
        project, own_version = _read_name(name)
        version = version or own_version
        if project:
            folder_project, folder_version = _read_name(folder.name)
            return project, version or (folder_version if folder_project in ("", project) else "")
    return file.stem, version


def _read_name(name: str) -> tuple[str, str]:
    if re.fullmatch(rf"(?:{NUMBERED_PROJECT})[-_ ]?\d+", name, re.IGNORECASE):
        return name, ""
    if leading := _LEADING_NUMBER.match(name):
        project, version = _read_name(name[leading.end() :])
        return project, leading[0] + version
    start = found.start() if (found := _VERSION.search(name)) else len(name)
    return _CONTENT.sub("", name[:start]), name[start:]


def _order(text: str) -> ReleaseOrder:
    numbers = tuple(map(int, re.findall(r"\d{1,18}", text)))
    version = read_version(text.strip("-_. ")[:100])
    if version is None:
        return ReleaseOrder(numbers, True, "", numbers)
    stage = re.search(r"alpha|beta|rc", text.lower())
    return ReleaseOrder(
        version.number, not version.is_candidate, stage[0] if stage else "", numbers
    )
