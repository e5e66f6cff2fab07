"""Read CODEOWNERS by the rules of GitHub or of GitLab. Both skip a line that they cannot read."""

import re
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from metrix.repo.remote import forge_name
from metrix.repo.snapshot import Snapshot

LARGEST_FILE = 3_000_000
"""GitHub loads no larger file."""

_GITHUB_PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")
_GITLAB_PLACES = ("CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")
_GITLAB_PIPELINE = ".gitlab-ci.yml"
_SECTION = re.compile(r"\^?\[([^]]+)\]+(?:\[[\s\d]*\])?(?:\s+(.*))?")
_ONLY_IN_GITLAB = re.compile(rf"{_SECTION.pattern}|![^@]+|[^#]*\s@@\w.*")
_RULE = re.compile(r"((?:\\.|\S)+)(.*)")
_EMAIL = r"[\w.%+'-]{1,100}@[\w.-]{0,254}\w"
_GITHUB_OWNER = re.compile(rf"@[\w-]+(?:/[\w.-]*[\w-])?|{_EMAIL}")
_GITLAB_ROLE = r"@@(?i:developer|maintainer|owner)s?\b"
_GITLAB_OWNER = re.compile(rf"{_EMAIL}|(?<![\w@])(?:{_GITLAB_ROLE}|@[\w./-]*[\w-])")


class _Rule(NamedTuple):
    matches: Callable[[Sequence[str]], bool]
    """Takes the names that make up a path."""
    owners: list[str]
    excludes: bool = False


class Owners:
    """In each section the last matching rule counts, unless one excludes the path."""

    def __init__(self, content: bytes, forge: str | None = None) -> None:
        """Without a `forge`, a file is GitLab's if it has a section, an exclusion or a role."""
        from metrix.decoding import decode_text  # most repositories have no such file

        text = decode_text(content) if len(content) <= LARGEST_FILE else None
        stripped = map(str.strip, re.split(r"[\r\n]", text or ""))
        lines = [line for line in stripped if line and not line.startswith("#")]
        if forge == "gitlab" or (not forge and any(map(_ONLY_IN_GITLAB.fullmatch, lines))):
            self._sections = _gitlab_sections(lines)
        else:
            self._sections = [list(_github_rules(lines))]

    def of(self, path: str) -> list[str]:
        """Return the owners of the file at `path`."""
        names, owners = path.split("/"), set()
        for section in self._sections:
            matching = [rule for rule in section if rule.matches(names)]
            if matching and not any(rule.excludes for rule in matching):
                owners.update(matching[-1].owners)
        return sorted(owners)


def read_owners(snapshot: Snapshot) -> Owners | None:
    """Return the owners as the snapshot names them, if it has a CODEOWNERS file."""
    files = _read(snapshot, sorted({*_GITHUB_PLACES, *_GITLAB_PLACES, _GITLAB_PIPELINE}))
    if not files.keys() - {_GITLAB_PIPELINE}:
        return None
    git = snapshot.project.git
    forge = forge_name(git) if git else None
    if not forge and _GITHUB_PLACES[0] in files:
        forge = "github"
    elif not forge and files.keys() & {_GITLAB_PLACES[-1], _GITLAB_PIPELINE}:
        forge = "gitlab"
    # A file in the other forge's folder comes last: this remote may be a mirror.
    own, other = _GITHUB_PLACES, _GITLAB_PLACES
    for place in (*other, *own) if forge == "gitlab" else (*own, *other):
        if place in files:
            folder = place.partition("/")[0]
            return Owners(files[place], folder[1:] if folder.startswith(".") else forge)
    return None


def _read(snapshot: Snapshot, places: Sequence[str]) -> dict[str, bytes]:
    if git := snapshot.reader.git:
        found = git.blobs([f"{snapshot.revision}:{place}" for place in places])
        return {p: data for p, data in zip(places, found, strict=True) if data is not None}
    files = {}
    for place in places:
        file = snapshot.project.root / place
        if file.is_file():
            with file.open("rb") as opened:
                files[place] = opened.read(LARGEST_FILE + 1)
    return files


def _github_rules(lines: Sequence[str]) -> Iterator[_Rule]:
    """As in .gitignore, but with no negation or range, and `docs/*` ends at that level."""
    for line in lines:
        pattern, rest = _split(line)
        owners = re.sub(r"\s#.*", "", rest).split()
        is_unsupported = re.search(r"^!|^\\#|\*\*\*|(?<!\\)[][]", pattern)
        if is_unsupported or not all(map(_GITHUB_OWNER.fullmatch, owners)):
            continue
        names = _names(pattern)
        if "/" not in pattern.rstrip("/"):
            names.insert(0, "**")
        if pattern.endswith(("/", "/**")):
            names += ["*", "**"]
        elif not pattern.endswith("/*"):
            names.append("**")
        yield _Rule(_matcher(names), owners)


def _gitlab_sections(lines: Sequence[str]) -> list[list[_Rule]]:
    """Patterns are globs of whole paths, at any depth unless they start with a slash."""
    sections: dict[str, list[_Rule]] = {"": []}
    rules, defaults = sections[""], []
    for line in lines:
        if heading := _SECTION.fullmatch(line):
            rules = sections.setdefault(heading[1].casefold(), [])
            defaults = _GITLAB_OWNER.findall(heading[2] or "")
        elif not re.match(r"\^?\[[^]]*$|!(?!\S)", line):  # an unclosed heading, or no pattern
            pattern, rest = _split(line.removeprefix("!"))
            names = _names(pattern)
            if names[-1:] == ["**"]:  # only `**/` descends
                names[-1] = "*"
            if not pattern.startswith("/"):
                names.insert(0, "**")
            if pattern.endswith("/"):
                names += ["**", "*"]
            owners = _GITLAB_OWNER.findall(rest) if rest.strip() else defaults
            rules.append(_Rule(_matcher(names), owners, line.startswith("!")))
    return list(sections.values())


def _split(line: str) -> tuple[str, str]:
    """Return a rule's pattern, and what follows it."""
    found = _RULE.match(line)
    return (found[1], found[2]) if found else ("", "")


def _names(pattern: str) -> list[str]:
    """Return a pattern's parts as `fnmatch` takes them, which has no backslash."""

    def plain(escaped: re.Match[str]) -> str:
        return f"[{escaped[1]}]" if escaped[1] in "*?[" else escaped[1]

    return [re.sub(r"\\(.)", plain, name) for name in pattern.split("/") if name]


def _matcher(globs: Sequence[str]) -> Callable[[Sequence[str]], bool]:
    """Return a test of a path's names. `**` stands for any number of them."""
    literals = [glob for glob in globs if not re.search(r"[*?[]", glob)]

    def matches(names: Sequence[str]) -> bool:
        if not all(literal in names for literal in literals):  # true of nearly every rule
            return False
        ends = {0}  # how many names the globs so far may have taken
        for glob in globs:
            if glob == "**":
                ends = set(range(min(ends), len(names) + 1))
            else:
                ends = {at + 1 for at in ends if at < len(names) and fnmatchcase(names[at], glob)}
            if not ends:
                return False
        return len(names) in ends

    return matches
