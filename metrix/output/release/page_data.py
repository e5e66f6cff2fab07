"""What the page's scripts read. Text that recurs is stored once; data.js spells it out again."""

from collections.abc import Hashable
from urllib.parse import quote

import msgspec

from metrix.changes.plan import ChangePlan, MarkedStop
from metrix.output.release import wording
from metrix.output.text import printable
from metrix.release.contents import Contents, Entry
from metrix.scoring.plan import Stop
from metrix.scoring.ranking import RankedMethod

_MARKS_PER_STOP = 3
_LONGEST_GAP = 2
_LONGEST_SUBJECT = 160


class _Pool(dict[Hashable, int]):
    """Numbers each distinct value that is looked up."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self)
        return self[value]


def page_data(contents: Contents) -> str:
    """Return JSON that is safe inside a script element."""
    texts, fixes, entries = _Pool(), _Pool(), contents.entries
    classes = [_class(entry, texts, fixes) for entry in entries]
    place = {(entry.ranked.path, entry.ranked.name): at for at, entry in enumerate(entries)}
    stops = [(place[stop.path, stop.name], *_stop(stop, texts)) for stop in contents.all_stops]
    lists = {"changed": contents.changed} if contents.changed else {}
    lists |= {listed.key: listed.entries for listed in wording.class_lists(contents)}
    forge, revision = contents.forge, contents.ranking.revision
    document = {
        "revision": revision,
        "forge": {"home": forge.home, **forge.pages._asdict()} if forge and revision else None,
        "texts": [printable(str(text)) for text in texts],
        "fixes": list(fixes),
        "classes": classes,
        "lists": {
            key: [place[entry.ranked.path, entry.ranked.name] for entry in listed]
            for key, listed in lists.items()
        },
        "uncommitted": sorted(
            at for (path, _), at in place.items() if path in contents.uncommitted
        ),
        "plan": {
            "budget": contents.plan.budget_lines,
            "totalLines": contents.plan.total_lines,
            "totalFixes": contents.plan.total_expected_fixes,
            "isOfChange": isinstance(contents.plan, ChangePlan),
            "stops": stops,
        },
    }
    return msgspec.json.encode(document).decode().replace("<", "\\u003c")


def _class(entry: Entry, texts: _Pool, fixes: _Pool) -> tuple[object, ...]:
    row = entry.ranked
    folder, slash, file = row.path.rpartition("/")
    path = folder + slash, file
    encoded = (quote(part, errors="surrogateescape") for part in path)
    return (
        printable(entry.short_name),
        *(texts[text] for text in (entry.package, entry.module, *path, *encoded)),
        texts[" ".join(entry.owners)],
        texts[row.band],
        row.start_line,
        row.end_line,
        round(row.risk, 4),
        None if entry.risk_before is None else round(entry.risk_before, 4),
        round(row.expected_fixes, 5),
        row.metrics["loc"],
        row.metrics["wmc"],
        [texts[reason] for reason in row.reasons],
        [_unit(method.name, method, texts) for method in row.methods],
        [
            fixes[fix.commit, fix.date, printable(fix.subject[:_LONGEST_SUBJECT])]
            for fix in entry.fixes
        ],
        row.coverage if isinstance(row.coverage, float) else None,
        [(printable(each.message), each.start_line, each.end_line) for each in entry.actions],
    )


def _unit(name: str, unit: RankedMethod | Stop, texts: _Pool) -> tuple[int, ...]:
    length = unit.end_line - unit.start_line
    return texts[name], unit.start_line, length, unit.loc, round(1e6 * unit.expected_fixes)


def _stop(stop: Stop, texts: _Pool) -> tuple[object, ...]:
    unit = _unit(stop.method, stop, texts)
    if not isinstance(stop, MarkedStop):
        return unit
    likeliest = stop.marks[:_MARKS_PER_STOP] if len(stop.marks) > _MARKS_PER_STOP else []
    return *unit, likeliest, _ranges(stop.marks), stop.deletions


def _ranges(lines: list[int]) -> list[tuple[int, int]]:
    """Return the first and last of each run of lines. A brace or a comment does not end a run."""
    runs: list[tuple[int, int]] = []
    for line in sorted(lines):
        is_near = runs and line - runs[-1][1] - 1 <= _LONGEST_GAP
        runs.append((runs.pop()[0] if is_near else line, line))
    return runs
