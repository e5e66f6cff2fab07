"""A check's verdict and a scan's ranking, in the forms that hooks and CI systems read."""

from typing import TYPE_CHECKING

from metrix.report.ci import markdown
from metrix.report.ci.formats import FORMATS
from metrix.report.ci.remarks import check_remarks, scan_remarks
from metrix.report.text import as_json
from metrix.risk.gate.verdict import Verdict

if TYPE_CHECKING:
    from metrix.risk.ranking import Ranking


def render_scan(ranking: "Ranking", format: str) -> str | bytes:
    """Return a ranking as "markdown", "sarif", "gitlab" or "github"."""
    if format == "markdown":
        return markdown.of_scan(ranking)
    return FORMATS[format](scan_remarks(ranking), "scan")


def render_check(verdict: Verdict, format: str, *, advisory: bool = False) -> str | bytes:
    """Return a verdict in one of those forms, or as "json"."""
    if format == "json":
        return as_json(verdict)
    if format == "markdown":
        return markdown.of_check(verdict, advisory=advisory)
    return FORMATS[format](check_remarks(verdict, advisory=advisory), "check")
