"""Read a tag's name as a version of a product."""

import re
from enum import Enum, auto
from typing import NamedTuple

_YEAR = r"(?:199|20\d)\d"
_DATE = rf"{_YEAR}(?P<mark>[-_/]?)(?:0[1-9]|1[0-2])(?P=mark)[0-3]\d(?:[-_.T]?\d+Z?)*"
# Tried in this order: 2024-06-30, 2024.Q1, mc1.20-v3.2, 1.2.3 or 1.2.3-1, 1_2_3, 8u202, r12, REL12.
_SPELLINGS = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        rf"(?P<prefix>(?:(?!\d\.\d).)*?)(?<![\d.])(?P<number>{_DATE})(?P<suffix>.*)",
        rf"(?P<prefix>\D*)(?P<number>{_YEAR}[-_.]?[QqHhRr][1-4](?:\.\d+)*)(?!\d)(?P<suffix>.*)",
        r"(?P<prefix>.*[-_/@]v)(?P<number>\d+(?:\.\d+)+)(?P<suffix>.*)",
        r"(?P<prefix>.*?)(?<!\d)(?P<number>\d+(?:\.\d+)+(?:-[\d.]+$)?)(?P<suffix>.*)",
        r"(?P<prefix>.*?)(?<!\d)(?P<number>\d+(?:[-_]\d+)+)(?P<suffix>.*)",
        r"(?P<prefix>\D*)(?P<number>\d+(?:u|r?v)\d+)(?P<suffix>.*)",
        r"(?P<prefix>(?:.*?[\W_])??[vVrR]?)(?P<number>\d+)(?P<suffix>.*)",
        r"(?P<prefix>\D*)(?P<number>\d+)(?P<suffix>)",
    )
]
# `+anything`, Eclipse's `.v20240630`, or a commit's hash as git describe and Jenkins write it.
_BUILD_METADATA = re.compile(
    r"\+.*|\.v\d{8}[-\d]*$|[-_.][gv]?(?=[a-f_]*\d)(?=[\d_]*[a-f])[0-9a-f_]{7,}$"
)
_BUILD = re.compile(r"build\d*")
_WILDCARD = re.compile(r"(?i)[._-]x(?![a-z\d])")  # as in 4.x
# The domain in `dev.acme.pay-v1.2`, and the "v" in `版本v1.2`.
_NOT_IN_A_NAME = re.compile(r"^dev\.|(?<=[^\x00-\x7f])[vV]$")
_CANDIDATE = re.compile(
    r"(?<![a-z])(?:alpha|alfa|beta|gamma|rc|cr|pre|prerelease|preview|ea|eap|candidate|milestone"
    r"|(?:a|b|m|pr)(?=[-_.]?\d))(?![a-z])"
)
_COUNTED = re.compile(r"-[a-z]+\.\d+")  # how Semantic Versioning spells any pre-release
_PLATFORMS = frozenset(
    {"jdk", "jre", "java", "android", "jakarta", "javax", "lts", "sp", "sr", "post", "ce", "ee"}
)
_FILLER = frozenset(
    {"v", "r", "rel", "release", "releases", "released", "ver", "version", "versions", "tag"}
    | {"tags", "apache", "parent", "project", "root", "final", "ga", "stable", "hotfix", "patch"}
    | {"incubating", "incubator", "版本", "发布", "正式版", "версия", "релиз", "リリース", "릴리스"}
)
_NOT_A_RELEASE = frozenset(
    {"nightly", "daily", "snapshot", "snapshots", "canary", "dev", "ci", "build", "builds"}
    | {"jenkins", "deploy", "deployed", "deployment", "deploys", "staging", "stage", "qa", "uat"}
    | {"prod", "production", "test", "tmp", "temp", "wip", "backup", "archive", "before", "after"}
    | {"branch", "merge", "docs", "issue", "ticket", "jira", "bug", "pr", "pre", "rc"}
)
# After the number, these few name a variant or a candidate instead.
_WORK_IN_PROGRESS = _NOT_A_RELEASE - {"prod", "production", "pr", "pre", "rc"}


class Scheme(Enum):
    """A way of numbering. Numbers of different schemes cannot be compared."""

    ORDINAL = auto()
    """1.2.3"""
    CALENDAR = auto()
    """2024.06"""
    SERIAL = auto()
    """2024-06-30, or a build number"""


class Version(NamedTuple):
    """What a tag's name says."""

    product: tuple[str, ...]
    """The words before the number, such as "shop" in `rel/shop-1.2`."""
    scheme: Scheme
    number: tuple[int, ...]
    """Without zeros at its end, so that 1.2 and 1.2.0 are one."""
    parts: int
    """How many numbers were written out."""
    variant: tuple[str, ...]
    """The words after the number, such as "jdk8" in `v1.2(jdk8)`."""
    is_known_variant: bool
    """The variant is none, or names a platform or an edition."""
    is_candidate: bool
    """A release candidate, beta or milestone."""


def read_version(name: str, known_words: frozenset[str] = frozenset()) -> Version | None:
    """Return the version that a tag names, or None for a nightly build, deployment or bookmark.

    `known_words` name the project or its folders, so they never mark a tag as one of those.
    """
    found = next(filter(None, (spelling.fullmatch(name) for spelling in _SPELLINGS)), None)
    if found is None or _WILDCARD.match(found["suffix"]):
        return None
    prefix = _NOT_IN_A_NAME.sub("", found["prefix"])
    suffix = _BUILD_METADATA.sub("", found["suffix"].lower())
    product, variant = words(prefix), tuple(w for w in words(suffix) if not _BUILD.fullmatch(w))
    if not product and set(variant) <= known_words - _NOT_A_RELEASE:  # `1.2-pay`, of the folder pay
        product, variant = variant, ()
    marks = {re.sub(r"\d+$", "", word) for word in variant}
    if _NOT_A_RELEASE.intersection(product) - known_words or marks & _WORK_IN_PROGRESS:
        return None
    number = [int(digits) for digits in re.findall(r"\d+", found["number"])]
    if found.re is _SPELLINGS[0]:
        digits = re.sub(r"\D", "", found["number"])
        number = [int(digits[:8]), int(digits[8:] or 0)]
    is_known = marks <= _PLATFORMS
    is_candidate = _CANDIDATE.search(suffix) or (not is_known and _COUNTED.fullmatch(suffix))
    return with_number(
        Version(product, _scheme(number), (), 0, variant, is_known, bool(is_candidate)), number
    )


def with_number(version: Version, number: list[int]) -> Version:
    """Return `version` with another number."""
    end = max((at for at, part in enumerate(number) if part), default=0) + 1
    return version._replace(number=tuple(number[:end]), parts=len(number))


def words(name: str) -> tuple[str, ...]:
    """Return the words of a name that can tell one product, or variant, from another."""
    found = re.findall(r"[^\W_]+", name.casefold())
    return tuple(word for word in found if word not in _FILLER and not word.isdigit())


def _scheme(number: list[int]) -> Scheme:
    if re.fullmatch(_YEAR, str(number[0])):
        return Scheme.CALENDAR
    return Scheme.SERIAL if re.fullmatch(_DATE, str(number[0])) else Scheme.ORDINAL
