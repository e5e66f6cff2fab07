"""Apply the rules of `metrix.gate_rules` to a change, and place each finding on a line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

import msgspec

from metrix.changes.changeset import Changeset
from metrix.changes.sides import Pair, ScoredClass
from metrix.gate.growth import (
    Growth,
    at_worst,
    branches_outside_units,
    class_gain,
    moved_into,
    pair_methods,
    paired_by_name,
)
from metrix.gate.verdict import Finding
from metrix.gate_rules import RULES, ChangedCode, RiskyChange
from metrix.history.commits import Change
from metrix.metrics.catalog import METHOD_METRICS
from metrix.metrics.rows import ClassRow, MethodRow
from metrix.repo.scope import path_matcher
from metrix.settings.gate import Exemption, GateSettings


def code_findings(pairs: Sequence[Pair], changeset: Changeset) -> list[Finding]:
    """Return the methods and classes that end above a limit because of this change."""
    pairs = paired_by_name(pairs)
    limits = changeset.project.settings.check
    worst = list(map(at_worst, pair_methods(pairs)))
    in_fields = any(pair.is_touched and branches_outside_units(pair.after) for pair in pairs)
    if not (in_fields or any(_findings(pairs, worst, limits))):
        return []
    from metrix.gate.new_code import growths_of  # parses both sides, which few changes need

    return list(_findings(pairs, growths_of(pairs, *changeset.contents()), limits))


def change_finding(pairs: Sequence[Pair], risk: float, limit: float) -> Finding:
    """Return the finding on a change as a whole, placed in the file that gains most."""
    largest = max(pairs, key=lambda pair: (bool(pair.after), pair.change.added))
    rule = RiskyChange(limit)
    return _finding(rule.name, largest, rule.message(risk, largest.change.path))


def excuse(finding: Finding, exemptions: Sequence[Exemption]) -> str | None:
    """Return the reason of the first exemption that covers `finding`."""
    names = [finding.name]
    if finding.method:
        names += [f"{finding.name}.{m}" for m in (finding.method, finding.method.partition("(")[0])]
    for each in exemptions:
        pattern = (each.name or "*").replace("[", "[[]")  # brackets are those of an array type
        if (
            each.rule in (None, finding.rule)
            and any(fnmatchcase(name, pattern) for name in names)
            and (not each.path or path_matcher([each.path])(finding.path))
        ):
            return each.reason
    return None


def _findings(
    pairs: Sequence[Pair], growths: Sequence[Growth], limits: GateSettings
) -> Iterator[Finding]:
    rules = [msgspec.convert(limits, rule, from_attributes=True) for rule in RULES.values()]
    for code, pair, method in (*_changed_methods(growths), *_changed_classes(pairs, growths)):
        subject = "method" if method else "class"
        for rule in rules:
            if rule.subject == subject and (message := rule.objection(code)):
                yield _finding(rule.name, pair, message, method)
                break


def _changed_methods(growths: Sequence[Growth]) -> Iterator[tuple[ChangedCode, Pair, MethodRow]]:
    for growth in growths:
        method = growth.method
        if now := method.after:
            code = ChangedCode(
                f"{method.owner.latest.short_name}.{now.name}",
                _method_numbers(method.before) if method.before else None,
                _method_numbers(now),
                method.gain,
                method.gain - growth.moved,
                bodies=growth.bodies,
                inlined=growth.inlined,
                inherited=growth.inherited,
            )
            yield code, method.owner, now


def _changed_classes(
    pairs: Sequence[Pair], growths: Sequence[Growth]
) -> Iterator[tuple[ChangedCode, Pair, None]]:
    by_class = defaultdict(list)
    for growth in growths:
        by_class[id(growth.method.owner)].append(growth)
    for pair in pairs:
        if now := pair.after:
            own, gain = by_class[id(pair)], class_gain(pair)
            methods = [growth.method for growth in own]
            grown = [(m.gain, m.after.name) for m in methods if m.after and m.gain > 0]
            code = ChangedCode(
                now.short_name,
                _class_numbers(pair.before) if pair.before else None,
                _class_numbers(now),
                gain,
                gain - moved_into(pair, own),
                max(grown)[1] if grown else None,
            )
            yield code, pair, None


def _method_numbers(method: MethodRow) -> dict[str, float]:
    return {key: getattr(method, key) for key in METHOD_METRICS}


def _class_numbers(scored: ScoredClass) -> dict[str, float]:
    return {**scored.row.metrics, "risk": scored.figures.risk}


def _finding(rule: str, pair: Pair, message: str, method: MethodRow | None = None) -> Finding:
    row = pair.latest.row
    line = _written_line(pair.change, method or row)
    return Finding(rule, row.name, row.path, line, message, method.name if method else None)


def _written_line(change: Change, span: ClassRow | MethodRow) -> int:
    """Return where most was written within `span`: pull requests show notes on such lines only."""
    overlaps = [
        range(
            max(h.new_start + 1, span.start_line), min(h.new_start + h.new_count, span.end_line) + 1
        )
        for h in change.hunks
        if h.added
    ]
    longest = max(overlaps, key=len, default=None)
    return longest.start if longest else span.start_line
