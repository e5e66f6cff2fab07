"""What a reviewer is told beside an edited method. To add a reason, add a function to `REASONS`.

Each says only what a reviewer can act on, and returns None where it has nothing to say.
"""

from collections.abc import Callable

from metrix.changes.creep import Creep, class_creep, method_creep
from metrix.changes.evidence import Evidence, Place
from metrix.changes.lines import NO_UNIT
from metrix.changes.rewrites import Rewrite, rewritten_fixes
from metrix.repo.listing import file_name
from metrix.wording import counted, line_ranges, quoted_commit

_SUBJECTS_SHOWN = 2
_MANY_CLASS_FIXES = 5
_FEWEST_CALLERS = 2
_FEWEST_CALLERS_AT_HOME = 3  # a reviewer sees those of its own class anyway


def undoes_a_fix(evidence: Evidence, place: Place) -> str | None:
    """The bug is likely to come back."""
    undone = _worst_rewrite(evidence, place)
    if not (undone and undone.is_undone):
        return None
    return f"at line {undone.line} it undoes the fix {_quoted(evidence, undone.fix)}"


def rewrites_a_fix(evidence: Evidence, place: Place) -> str | None:
    """The reviewer should see that the fix still holds."""
    rewrite = _worst_rewrite(evidence, place)
    if not rewrite or rewrite.is_undone:
        return None
    lines, fix = counted(rewrite.lines, "line"), _quoted(evidence, rewrite.fix)
    return f"at line {rewrite.line} it rewrites {lines} of the fix {fix}"


def method_has_crept(evidence: Evidence, place: Place) -> str | None:
    """The gate sees one step at a time, so it has never objected."""
    creep = method_creep(evidence, place)
    return f"its cognitive complexity {_how_it_crept(creep)}" if creep else None


def class_has_crept(evidence: Evidence, place: Place) -> str | None:
    """The same for its class."""
    creep = class_creep(evidence, place)
    return f"its class's complexity {_how_it_crept(creep)}" if creep else None


def recent_fixes(evidence: Evidence, place: Place) -> str | None:
    """They show how this method goes wrong. One that it rewrites has been named already."""
    fixes, rewrite = evidence.method_fixes(place), _worst_rewrite(evidence, place)
    shown = [fix for fix in fixes if not (rewrite and rewrite.fix == fix)][:_SUBJECTS_SHOWN]
    if not shown:
        return None
    subjects = ", ".join(_quoted(evidence, fix) for fix in shown)
    return f"{_fix_count(evidence, fixes)}{':' if shown == fixes else ', among them'} {subjects}"


def fixes_to_its_class(evidence: Evidence, place: Place) -> str | None:
    """A class that keeps breaking calls for care in any of its methods."""
    fixes = evidence.class_fixes(place)
    if len(fixes) - len(evidence.method_fixes(place)) < _MANY_CLASS_FIXES:
        return None
    return f"its class had {_fix_count(evidence, fixes)}"


def lacks_tests(evidence: Evidence, place: Place) -> str | None:
    """The reviewer can ask for one. Without a coverage report, the tests' words have to do."""
    if (missed := evidence.uncovered_lines(place)) is not None:
        return f"no test runs its changed {line_ranges(missed)}" if missed else None
    tests, stem = evidence.tests[place.unit.path], _stem(place.unit.path)
    if not tests:
        return "no test refers to its class"
    if not tests.isdisjoint(evidence.changed_tests):
        return None
    names = (_stem(test.path) for test in tests)
    nearest = min(names, key=lambda n: (stem not in n, not n.endswith("Test"), len(n), n))
    others = f" and {len(tests) - 1:,} more" * (len(tests) > 1)
    return f"no test of its class changed ({nearest}{others})"


def callers(evidence: Evidence, place: Place) -> str | None:
    """They rely on what it did before."""
    if place.method == NO_UNIT or place.is_new:
        return None
    units = evidence.call_graph.callers(place.method)
    classes = set(evidence.scores.context.class_of_method[units].tolist())
    is_at_home = classes == {place.owner}
    if len(units) < (_FEWEST_CALLERS_AT_HOME if is_at_home else _FEWEST_CALLERS):
        return None
    where = counted(len(classes), "class")
    if len(classes) == 1:
        name = evidence.scores.context.classes[min(classes)].name.rpartition(".")[2]
        where = "its own class" if is_at_home else name
    return f"{counted(len(units), 'caller')} in {where}"


def owners(evidence: Evidence, place: Place) -> str | None:
    """They are the ones to ask."""
    names = evidence.owners.of(place.unit.path) if evidence.owners else []
    return f"owned by {', '.join(names)}" if names else None


REASONS: list[Callable[[Evidence, Place], str | None]] = [
    undoes_a_fix,
    rewrites_a_fix,
    method_has_crept,
    class_has_crept,
    recent_fixes,
    fixes_to_its_class,
    lacks_tests,
    callers,
    owners,
]
"""In the order in which they are shown."""
FLAGS = frozenset({undoes_a_fix, method_has_crept, class_has_crept})
"""A change with one of these is never light."""


def _how_it_crept(creep: Creep) -> str:
    return (
        f"has crept past the limit of {creep.limit}: from {creep.then} to {creep.now} "
        f"in {counted(creep.changes, 'small step')} since {creep.since}"
    )


def _fix_count(evidence: Evidence, fixes: list[int]) -> str:
    count, own = counted(len(fixes), "fix"), len(evidence.own_commits.intersection(fixes))
    if own == len(fixes):
        return f"{count} within this change"
    return f"{count} in the past year" + f" ({own:,} within this change)" * bool(own)


def _worst_rewrite(evidence: Evidence, place: Place) -> Rewrite | None:
    """An old fix's lines are like any others by now, unless the change undoes it."""
    (rewrites,), recent = rewritten_fixes(evidence, [place]), evidence.method_fixes(place)
    telling = [each for each in rewrites if each.is_undone or each.fix in recent]
    return max(telling, key=lambda each: each.is_undone, default=None)


def _quoted(evidence: Evidence, fix: int) -> str:
    (commit,) = evidence.commits([fix])
    return quoted_commit(commit.id, commit.subject)


def _stem(path: str) -> str:
    return file_name(path).rpartition(".")[0]
