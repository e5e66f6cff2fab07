"""Turn git's zero-context patches into changes."""

import codecs
import re

from metrix.history.commits import Change, Departure, Hunk

RENAME_LIMIT = 1000
DIFF_OPTIONS = (
    *("-r", "--raw", "--no-abbrev", "--patch", "-U0", "--inter-hunk-context=0", "--text"),
    *("-M", f"-l{RENAME_LIMIT}", "--diff-filter=ADMR", "--diff-algorithm=myers"),
    *("--indent-heuristic", "--no-ext-diff", "--no-textconv", "--no-color"),
)
"""Options for `git diff-tree` and `git diff-index`, whose output `parse_changes` reads."""

_HUNK_HEADER = re.compile(rb"\n@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@[^\n]*")
_CODE_LINE = re.compile(rb"\n[-+][ \t]*+(?!\*|/[/*]|import |package )([^\r\n][^\n]*)")
_DECLARATION = re.compile(
    rb"\n-[ \t]*+(?:(?:public|protected|private|static|final|abstract|sealed) )*"
    rb"(?:class|@?interface|enum|record) +(\w+)"
)
_WHITE_SPACE = b" \t\r\f"
_TYPE_WORDS = (b"class", b"interface", b"enum", b"record")
_SEARCHED_FILES = 100  # in a larger commit, a type is looked for only in files of its name


def parse_changes(patch: bytes) -> list[Change]:
    """Return the changes in one commit's raw lines and patch."""
    raw, *sections = patch.split(b"\ndiff --git ")
    changes, texts = [], []
    for line, section in zip(filter(None, raw.split(b"\n")), sections, strict=False):
        meta, *names = line.split(b"\t")
        old_mode, new_mode, old_blob, new_blob, status = meta[1:].decode().split()
        if not (old_mode.startswith("100") or new_mode.startswith("100")):
            continue  # a link or a submodule
        change = Change(_path(names[0]), _path(names[-1]), old_blob, new_blob, [], [])
        if status == "A":
            change.old_path = change.old_blob = ""
        elif status == "D":
            change.new_path = change.new_blob = ""
        _read_hunks(section, change)
        changes.append(change)
        texts.append(section)
    _follow_departures(changes, texts)
    return changes


def _path(name: bytes) -> str:
    if name.startswith(b'"'):
        name = codecs.escape_decode(name[1:-1])[0]
    return name.decode(errors="backslashreplace")


def _read_hunks(section: bytes, change: Change) -> None:
    pieces = iter(_HUNK_HEADER.split(section)[1:])
    all_deleted, all_added = [], []
    for old_at, old_size, new_at, new_size, body in zip(*[pieces] * 5, strict=True):
        old_count, new_count = int(old_size or 1), int(new_size or 1)
        old_start, new_start = int(old_at) - (old_count > 0), int(new_at) - (new_count > 0)
        middle = body.find(b"\n+") if new_count else len(body)
        deleted = _CODE_LINE.findall(body, 0, middle) if old_count else []
        added = _CODE_LINE.findall(body, middle) if new_count else []
        if deleted and added and _squeezed(deleted) == _squeezed(added):
            deleted = added = []
        if len(deleted) > len(added) + 1:
            change.departures += _declared(body[:middle], old_start, old_start + old_count)
        all_deleted += deleted
        all_added += added
        change.hunks.append(
            Hunk(old_start, old_count, new_start, new_count, len(deleted), len(added))
        )
    if all_deleted and all_added and _squeezed(all_deleted) == _squeezed(all_added):
        change.hunks = [hunk._replace(deleted=0, added=0) for hunk in change.hunks]


def _squeezed(lines: list[bytes]) -> bytes:
    return b"".join(lines).translate(None, _WHITE_SPACE)


def _declared(deleted: bytes, start: int, end: int) -> list[Departure]:
    """Return the types declared in deleted lines. Each is taken to reach up to the next."""
    found = list(_DECLARATION.finditer(deleted))
    starts = [start + deleted.count(b"\n", 0, match.start()) for match in found]
    return [
        Departure(match[1].decode(), first, last, None)
        for match, first, last in zip(found, starts, [*starts[1:], end], strict=False)
    ]


def _follow_departures(changes: list[Change], texts: list[bytes]) -> None:
    """Find where each type went. One that stayed in its file did not depart."""
    living = [at for at, change in enumerate(changes) if change.new_path]
    by_name: dict[str, list[int]] = {}
    for at in living:
        by_name.setdefault(changes[at].new_path.rpartition("/")[2], []).append(at)
    for source, text in zip(changes, texts, strict=True):
        departures = []
        for departure in source.departures:
            name = f" {departure.name}".encode()
            if source.new_path and _adds_declaration(text, name):
                continue
            namesakes = by_name.get(f"{departure.name}.java", [])
            searched = living if len(living) <= _SEARCHED_FILES else namesakes[:_SEARCHED_FILES]
            homes = [changes[at].new_path for at in searched if _adds_declaration(texts[at], name)]
            departures.append(departure._replace(target=homes[0] if len(homes) == 1 else None))
        source.departures = departures


def _adds_declaration(text: bytes, name: bytes) -> bool:
    at = text.find(name)
    while at >= 0:
        after = text[at + len(name) : at + len(name) + 1]
        if text.endswith(_TYPE_WORDS, 0, at) and not after.isalnum():
            line = text[text.rfind(b"\n", 0, at) : at]
            if line.startswith(b"\n+") and _CODE_LINE.match(line):
                return True
        at = text.find(name, at + 1)
    return False
