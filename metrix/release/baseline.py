"""Choose the release that a report starts from, and the earlier ones that it is set beside."""

from itertools import pairwise
from typing import Literal, NamedTuple

from metrix.changes.diff import shared_commit
from metrix.errors import MetrixError
from metrix.history.dates import DAY, iso_date
from metrix.history.releases.series import Mainline, Release, named_releases
from metrix.history.releases.succession import Kind, Succession, succession
from metrix.history.timeline import Timeline
from metrix.repo.git import Git
from metrix.repo.project import Project

PERIOD_DAYS = 90
"""What stands for a release in a project that tags none."""
_MOST_EARLIER = 7

PeerKind = Literal[Kind, "any", "period"]
"""What a change is set beside: releases of one kind, of both, or stretches of time."""


class Baseline(NamedTuple):
    """What a change is measured from, and why."""

    name: str
    commit: str
    time: int
    start: str
    """The last commit that it shares with the tip. What only it has is no change of ours."""
    chosen_as: Literal["release", "date", "asked"]
    later_line: str = ""
    candidate: str = ""
    """Both name a tag that was passed over, as in `Succession`."""
    days: int = 0
    """For a date: how long it lies before the last edit of production code."""

    @property
    def date(self) -> str:
        """The day of its commit, in UTC."""
        return iso_date(self.time)

    @property
    def at_start(self) -> Release:
        """The release, as far as the tip has it."""
        return Release(self.name, self.start, self.time)


class Span(NamedTuple):
    """An earlier release or period, as the change from the one before it."""

    end: Release
    since: Release


class Precedents(NamedTuple):
    """The past that a change is set beside. Lists are oldest first."""

    kind: PeerKind
    peers: list[Span]
    """The latest releases of that kind."""
    trend: list[Release]
    """The baseline's start is among them."""
    previous: dict[str, Release]
    """The release before each earlier one, by that one's commit."""


def choose_baseline(
    project: Project, tip: str, since: str | None, timeline: Timeline | None, *, is_edited: bool
) -> tuple[Baseline, Precedents] | None:
    """Take `since`, or else the last release, or else where the project stood a while ago.

    `timeline` stands at `tip`. Without it there is no history to learn precedents from.
    With `is_edited`, the report is on uncommitted work on top of it.
    """
    git = project.require_git("--since")
    place = succession(git, tip, project.name, project.focus, is_edited=is_edited)
    period = None if place.last or timeline is None else _last_period(git, tip, timeline)
    if since:
        baseline = _baseline(git, tip, named_releases(git, tip, [since])[0], "asked")
        if baseline.start == tip != baseline.commit:
            raise MetrixError(
                f"--since takes an earlier revision, and {since} is later than this one"
            )
    elif place.last:
        baseline = _baseline(git, tip, place.last, "release")
        baseline = baseline._replace(later_line=place.later_line, candidate=place.candidate)
    elif period:
        baseline = _baseline(git, tip, period.start._replace(name=period.start.date), "date")
        baseline = baseline._replace(days=-(-period.seconds // DAY))
    else:
        return None
    if timeline is None:
        return baseline, Precedents("any", [], [baseline.at_start], {})
    if period:
        return baseline, _earlier_periods(Mainline(git, tip), period, baseline)
    return baseline, _earlier_releases(place, baseline)


class _Period(NamedTuple):
    start: Release
    """The last commit before it `begins`."""
    begins: int
    seconds: int


def _baseline(
    git: Git, tip: str, release: Release, chosen_as: Literal["release", "date", "asked"]
) -> Baseline:
    start = shared_commit(git, release.commit, tip)
    return Baseline(release.name, release.commit, release.time, start, chosen_as)


def _last_period(git: Git, tip: str, timeline: Timeline) -> _Period | None:
    """It ends with the last edit of production code, so that no other commit can move it."""
    mainline, commits = Mainline(git, tip), timeline.columns
    end = int(commits.time[commits.files > 0].max(initial=mainline.start))
    seconds = min(PERIOD_DAYS * DAY, (end - mainline.start) // 2)
    start = mainline.at(end - seconds) if seconds > 0 else None
    return _Period(start, end - seconds, seconds) if start and start.commit != tip else None


def _earlier_periods(mainline: Mainline, period: _Period, baseline: Baseline) -> Precedents:
    """They are counted from the first commit, so that tomorrow's report finds them in the cache."""
    times = range(mainline.start, period.begins + 1, period.seconds)
    ends = {each.commit: each for time in reversed(times) if (each := mainline.at(time))}
    series = list(ends.values())[::-1]
    peers = [Span(end, since) for since, end in pairwise(series)][-_MOST_EARLIER:]
    return Precedents("period", peers, _trend(series, baseline), {})


def _earlier_releases(place: Succession, baseline: Baseline) -> Precedents:
    """Take releases of the tip's kind; where there is none, those of the other."""
    spans_a_minor = baseline.chosen_as == "asked" and any(
        step.kind == "minor" and step.release.time > baseline.time for step in place.steps
    )
    kind = "minor" if spans_a_minor else place.kind
    alike = [step for step in place.steps if step.kind == kind]
    return Precedents(
        kind if kind and alike else "any",
        [Span(step.release, step.previous) for step in (alike or place.steps)[-_MOST_EARLIER:]],
        _trend(place.minors, baseline),
        {step.release.commit: step.previous for step in place.steps},
    )


def _trend(series: list[Release], baseline: Baseline) -> list[Release]:
    others = {each.commit: each for each in series}
    for commit in (baseline.commit, baseline.start):
        others.pop(commit, None)
    latest = list(others.values())[1 - _MOST_EARLIER :]
    return sorted([*latest, baseline.at_start], key=lambda release: release.time)
