"""The moments at which a project is looked at: its releases, or else dates."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from metrix.errors import MetrixError
from metrix.history.dates import DAY, iso_date
from metrix.history.releases.choice import minor_series, one_for_each_version
from metrix.history.releases.graph import Graph, graph_of
from metrix.history.releases.products import known_words, of_product
from metrix.history.releases.squashes import sources_on_branch, sources_on_line
from metrix.history.releases.tags import (
    Tag,
    in_history_order,
    placed,
    released_commit,
    version_tags,
)
from metrix.repo.git import Git

_SNAPSHOT_DAYS = 182
_FEWEST_SNAPSHOT_STEPS = 3


class Release(NamedTuple):
    """A commit with the name that people know it by: a tag's, or a date."""

    name: str
    commit: str
    time: int
    """The commit's believable date."""
    branch: str = ""
    """If releases were squashed onto the tip's line, the last commit that one was made from."""

    @property
    def date(self) -> str:
        """The day of the commit, in UTC."""
        return iso_date(self.time)


class Mainline:
    """The first-parent line of a commit, for finding where a project stood at some time."""

    def __init__(self, git: Git, tip: str) -> None:
        graph = graph_of(git, tip)
        self._git, self._commits = git, graph.line
        self._times = [graph.time(commit) for commit in graph.line]
        self.start, self.now = self._times[0], graph.now

    def at(self, time: int) -> Release | None:
        """Return the last commit that is no later than `time`, named by that date."""
        at = bisect_right(self._times, time) - 1
        return Release(iso_date(time), self._commits[at], self._times[at]) if at >= 0 else None

    def after(self, release: Release, days: int) -> Release | None:
        """Return where the project stood `days` after `release`; None if that is yet to come."""
        line = Mainline(self._git, release.branch) if release.branch else self
        deadline = release.time + days * DAY
        return None if deadline > line.now else line.at(deadline) or release


def believable_time(git: Git, tip: str, commit: str) -> int:
    """Return the believable date of `commit`, in the light of the history up to `tip`."""
    graph = graph_of(git, tip)
    graph.add([commit])
    return graph.time(commit)


def release_series(git: Git, tip: str, project: str = "", folder: str = "") -> list[Release]:
    """Return the releases whose windows hold the fixes, oldest first.

    Those are the minor releases up to `tip`; without two, snapshots by date. Where releases are
    squashed onto the tip's line, each is replaced by the commit that it was made from.
    """
    graph = graph_of(git, tip)
    releases = one_for_each_version(product_tags(git, tip, project, folder), graph.now)
    distinct = {tag.commit: tag for tag in minor_series(releases)}
    tagged = [Release(tag.name, tag.commit, tag.time) for tag in distinct.values()]
    return _at_sources(graph, tagged if len(tagged) > 1 else dated_series(Mainline(git, tip)))


def dated_series(mainline: Mainline, days: int = _SNAPSHOT_DAYS) -> list[Release]:
    """Return a snapshot for every `days` since the first commit; more often in a short history."""
    span = mainline.now - mainline.start
    step = max(min(days * DAY, span // _FEWEST_SNAPSHOT_STEPS), DAY)
    snapshots = [mainline.at(time) for time in range(mainline.start + step, mainline.now + 1, step)]
    distinct = {each.commit: each for each in reversed(snapshots) if each}
    return list(distinct.values())[::-1]


def named_series(git: Git, names: Sequence[str], limit: str | None = None) -> list[Release]:
    """Return the releases that a user names, of which none may be later than the commit `limit`.

    Squashed releases are replaced as in `release_series`.
    """
    tip = limit or git.commit("HEAD") or git.require_commit(names[-1])
    series = named_releases(git, tip, names)
    for at, release in enumerate(series):
        if release.name in names[:at]:
            raise MetrixError(f"--releases names {release.name} twice")
        if at and is_later(git, series[at - 1], release):
            raise MetrixError(
                f"--releases goes oldest first, but {release.name} precedes {names[at - 1]}"
            )
        if limit and is_later(git, release, Release("", tip, graph_of(git, tip).now)):
            raise MetrixError(f"the release {release.name} is later than --rev")
    return _at_sources(graph_of(git, tip), series)


def named_releases(git: Git, tip: str, names: Sequence[str]) -> list[Release]:
    """Return the revisions with these names. A tag wins over a branch of the same name."""
    graph, tagged = graph_of(git, tip), git.tags()
    commits = {name: tagged.get(name) or git.require_commit(name) for name in names}
    graph.add(commits.values())
    tags = {name: released_commit(graph, commits[name]) for name in names if name in tagged}
    sources = sources_on_line(graph, list(tags.values()))
    commits |= {name: sources.get(commit, commit) for name, commit in tags.items()}
    return [Release(name, commits[name], graph.time(commits[name])) for name in names]


def is_later(git: Git, release: Release, other: Release) -> bool:
    """Say whether `release` descends from `other`, or on another branch has a later time."""
    both = f"{release.commit}...{other.commit}"
    ahead, behind = map(int, git.text("rev-list", "--left-right", "--count", both, "--").split())
    return ahead > 0 and (not behind or release.time > other.time)


def product_tags(
    git: Git, tip: str, project: str, folder: str, *, also_later: bool = False
) -> list[Tag]:
    """Return the product's tags up to `tip`, in the order of the history.

    With `also_later`, a tag on another branch counts even if it is dated after the tip.
    """
    graph = graph_of(git, tip)
    tags = [
        tag
        for tag in _placed_tags(git, tip, project, folder, tuple(git.tags().items()))
        if tag.commit in graph.reached
        or ((also_later or tag.time <= graph.now) and graph.base(tag.commit) < len(graph.line) - 1)
    ]
    return of_product(git, tip, tags, project, folder)


@lru_cache(maxsize=1)
def _placed_tags(
    git: Git, tip: str, project: str, folder: str, tagged: tuple[tuple[str, str], ...]
) -> list[Tag]:
    """Return every tag of a version. The answer is kept for as long as the tags stay the same."""
    graph = graph_of(git, tip)
    tags = version_tags(graph, dict(tagged), known_words(project, folder))
    sources = sources_on_line(graph, [tag.commit for tag in tags])
    return in_history_order(
        placed(graph, tag.name, sources.get(tag.commit, tag.commit), tag.version) for tag in tags
    )


def _at_sources(graph: Graph, series: list[Release]) -> list[Release]:
    sources = sources_on_branch(graph, [release.commit for release in series])
    if not sources:
        return series
    branch = list(sources.values())[-1]
    commits = [sources.get(release.commit, release.commit) for release in series]
    return [
        Release(release.name, commit, believable_time(graph.git, branch, commit), branch)
        for release, commit in zip(series, commits, strict=True)
    ]
