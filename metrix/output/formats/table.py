"""For the terminal."""

from typing import TYPE_CHECKING

from metrix.output.formats import Document, Format

if TYPE_CHECKING:
    from metrix.actions.explanation import Explanation
    from metrix.gate.verdict import Verdict
    from metrix.metrics.levels import Survey
    from metrix.scoring.definitions import Definition
    from metrix.scoring.plan import Plan
    from metrix.scoring.untested import UntestedMethod
    from metrix.usecases.scan import Scan

_STOPS_SHOWN = 20


def _scan(found: "Scan") -> Document:
    from metrix.changes.ranking import ChangeRanking
    from metrix.output.change_views import change_view
    from metrix.output.portfolio import projects_view
    from metrix.output.scan import ranking_view

    ranking, projects = found.ranking, projects_view(found.portfolio) if found.portfolio else []
    if isinstance(ranking, ChangeRanking):
        return lambda width: [*projects, *change_view(ranking, width)]
    return lambda width: [*projects, *ranking_view(ranking, width)]


def _plan(found: "Scan", plan: "Plan") -> Document:
    from metrix.changes.ranking import ChangeRanking
    from metrix.output.change_views import change_plan_view
    from metrix.output.scan import plan_view

    ranking, top = found.ranking, found.top or _STOPS_SHOWN
    if isinstance(ranking, ChangeRanking):
        return lambda width: change_plan_view(ranking, plan, top, width)
    return lambda width: plan_view(ranking, plan, top, width)


def _untested(found: "Scan", methods: list["UntestedMethod"]) -> Document:
    from metrix.output.untested import untested_view

    return lambda width: untested_view(methods, found.top or _STOPS_SHOWN, width)


def _check(verdict: "Verdict", advisory: bool) -> Document:
    from metrix.output.ci.wording import in_brief

    if brief := in_brief(verdict):
        return brief  # as plain text, which spares the hook loading Rich
    from metrix.output.ci.terminal import verdict_view

    return lambda width: verdict_view(verdict, width, advisory=advisory)


def _explain(found: "Explanation | Definition") -> Document:
    from metrix.output.explanation import explanation_view
    from metrix.scoring.definitions import Definition

    if isinstance(found, Definition):
        return lambda _: [f"{found.key}: {found.title}", "", found.definition]
    return lambda _: explanation_view(found)


def _metrics(found: "Survey", level: str) -> Document:
    from metrix.output.metric_tables import metrics_view

    return metrics_view(found, level)


FORMAT = Format(
    scan=_scan,
    plan=_plan,
    untested=_untested,
    check=_check,
    explain=_explain,
    metrics=_metrics,
    is_brief=True,
)
