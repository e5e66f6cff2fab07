"""The change since the baseline, judged: what the report's first screen says."""

from collections import Counter
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from metrix.changes.advice import Reading
from metrix.changes.diff import Diff, diff_since
from metrix.changes.forecast import ChangeForecast, forecast_change
from metrix.changes.read_first import read_first
from metrix.changes.spread import with_range
from metrix.changes.uncovered import change_coverage
from metrix.coverage.lines import Coverage
from metrix.coverage.summary import ChangeCoverage
from metrix.metrics.definitions import ratio
from metrix.release.baseline import PeerKind
from metrix.release.past import Past
from metrix.release.questions import PastChange
from metrix.release.scores import unreadable_files
from metrix.release.sources import Part, Source, by_module, by_source
from metrix.release.verdict import Usual, Verdict, usual_range, verdict
from metrix.repo.scope import Scope
from metrix.repo.snapshot import OTHER_LANGUAGES, Snapshot
from metrix.runtime.cache import digest
from metrix.scoring.forecast import Forecast
from metrix.scoring.predictions import DIGITS
from metrix.scoring.score_cache import remembered
from metrix.scoring.scorer import Scorer, Scores

_MOST_READINGS = 10


class Comparison(msgspec.Struct):
    """What is cached of a change."""

    diff: Diff
    forecast: ChangeForecast
    sources: list[Source]
    other_languages: dict[str, int]


@dataclass(frozen=True)
class JudgedChange:
    """A change with its forecast, beside the project's earlier ones."""

    verdict: Verdict
    forecast: ChangeForecast
    expected: Forecast
    peer_kind: PeerKind
    peers: list[PastChange]
    """Oldest first. Each changed some code."""
    usual: Usual | None
    modules: list[Part]
    sources: list[Source]
    read_first: list[Reading]
    coverage: ChangeCoverage | msgspec.UnsetType
    unreadable: list[str]
    """The files that it edits and that could not be measured."""
    other_languages: dict[str, int]
    """The production files that its commits edit and that are not Java, by language."""


def compare(scorer: Scorer, scores: Scores, since: str) -> Comparison:
    """Compare the snapshot of `scores` with the commit `since`."""

    def work_out() -> Comparison:
        diff = diff_since(scores, since)
        forecast = forecast_change(scores, diff)
        unseen = _other_languages(snapshot, {since, diff.base})
        return Comparison(diff, forecast, by_source(scores, diff, forecast), unseen)

    snapshot = scores.snapshot
    files = digest(msgspec.msgpack.encode([snapshot.files, snapshot.lombok_configs]))
    return remembered(scorer, [since, snapshot.revision or "", files], Comparison, work_out)


def judge(
    scorer: Scorer,
    scores: Scores,
    compared: Comparison,
    past: Past,
    *,
    has_changed: bool,
    coverage: Coverage | None,
) -> JudgedChange:
    """Set a change beside its peers. It `has_changed` if a class was edited, added or removed."""
    diff, forecast = compared.diff, compared.forecast
    unreadable = unreadable_files(scores) & {each.new_path for each in diff.changes if each.is_edit}
    peers = [peer for peer in past.peers if peer.expected_fixes]
    usual = usual_range([peer.expected_fixes for peer in peers])
    all_lines = float(scores.measurement.classes.column("loc")[scores.in_focus()].sum())
    level = verdict(forecast.at_earlier_pace, usual, ratio(forecast.lines, all_lines))
    # A slowdown holds for every release alike, so the mere passing of time changes no verdict.
    factor = forecast.slowdown
    peers = [replace(p, expected_fixes=round(p.expected_fixes * factor, DIGITS)) for p in peers]
    usual = usual and Usual(usual.low * factor, usual.high * factor)
    return JudgedChange(
        verdict=level if has_changed or unreadable else "unchanged",
        forecast=forecast,
        expected=with_range(forecast.expected_fixes),
        peer_kind=past.peer_kind,
        peers=peers,
        usual=usual,
        modules=by_module(scores, forecast),
        sources=compared.sources,
        read_first=read_first(scorer, scores, diff, forecast, _MOST_READINGS, coverage),
        coverage=change_coverage(forecast, coverage) if coverage else msgspec.UNSET,
        unreadable=sorted(unreadable),
        other_languages=compared.other_languages,
    )


def _other_languages(snapshot: Snapshot, commits: set[str]) -> dict[str, int]:
    """Count the production files, other than Java, that differ from each of these commits."""
    if not (snapshot.other_languages and snapshot.revision):
        return {}
    project, patterns = snapshot.project, [f"*.{ending}" for ending in OTHER_LANGUAGES]
    git, scope = project.require_git("history"), Scope(project.settings)
    listed = (
        git.text("diff-tree", "-r", "-z", "--name-only", commit, snapshot.revision, "--", *patterns)
        for commit in commits
    )
    return Counter(
        OTHER_LANGUAGES[path.rpartition(".")[2]]
        for path in sorted(set.intersection(*(set(each.split("\0")) for each in listed)))
        if path and project.in_focus(path) and scope.measures(scope.role(path))
    )
