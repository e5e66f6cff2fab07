"""Give findings their next steps."""

from collections.abc import Sequence

from metrix.actions.action import first_few
from metrix.actions.advisor import next_steps
from metrix.coverage.lines import Coverage
from metrix.gate.verdict import Finding
from metrix.gate_rules import RULES
from metrix.runtime.workers import Runtime
from metrix.scoring.scorer import Scores

_MOST_STEPS = 3


def add_steps(
    findings: Sequence[Finding], scores: Scores, coverage: Coverage | None, runtime: Runtime
) -> None:
    """A finding on a method begins with the extract, since that is what answers it."""
    groups = [_methods(finding, scores) for finding in findings]
    found = next_steps(scores, groups, coverage, runtime) if any(groups) else []
    for finding, actions in zip(findings, found, strict=False):
        if finding.method:
            actions.sort(key=lambda action: action.kind != "extract")
        finding.actions = first_few(actions, _MOST_STEPS)


def _methods(finding: Finding, scores: Scores) -> list[int]:
    context = scores.context
    return [
        at
        for owner in context.classes.in_files({finding.path})
        if context.classes.names[owner] == finding.name and RULES[finding.rule].subject != "change"
        for at in context.methods_of(owner)
        if finding.method in (None, context.methods[at].name)
    ]
