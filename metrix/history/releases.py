"""The moments at which a project is looked at: its releases, or else dates."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from metrix.errors import MetrixError
from metrix.history.tags import Tag, of_main_product, read_tag, tagged_commits
from metrix.repo.git import Git

DAY = 86400
_SNAPSHOT_DAYS = 182
_FEWEST_MINOR_RELEASES = 3
_FEWEST_SNAPSHOT_STEPS = 3


class Release(NamedTuple):
    """A commit with the name that people know it by: a tag's, or a date."""

    name: str
    commit: str
    time: int

    @property
    def date(self) -> str:
        """The day of the commit, in UTC."""
        return iso_date(self.time)


class Mainline:
    """The first-parent line of a commit, for finding where a project stood at some time."""

    def __init__(self, git: Git, tip: str) -> None:
        listed = git.text("rev-list", "--first-parent", "--timestamp", tip, "--").splitlines()
        self._commits = [(int(time), commit) for time, commit in map(str.split, listed)]
        self.now = self._commits[0][0]
        """The time of the tip."""
        # Converted repositories often begin with a commit that is dated 1970.
        self.start = min((time for time, _ in self._commits if time > DAY), default=self.now)

    def at(self, time: int) -> Release | None:
        """Return the last commit that is no later than `time`, named by that date."""
        found = next((each for each in self._commits if each[0] <= time), None)
        return found and Release(iso_date(time), found[1], found[0])

    def after(self, release: Release, days: int) -> Release | None:
        """Return where the project stood `days` after `release`; None if that is yet to come."""
        deadline = release.time + days * DAY
        return None if deadline > self.now else self.at(deadline) or release


def iso_date(time: int) -> str:
    """Return the day of a commit time, in UTC."""
    return datetime.fromtimestamp(min(time, 253402300799), UTC).date().isoformat()


def release_series(git: Git, tip: str, project: str = "") -> list[Release]:
    """Return the tagged releases up to `tip`, oldest first; without two, snapshots by date."""
    tagged = tagged_series(git, tip, project)
    return tagged if len(tagged) > 1 else dated_series(Mainline(git, tip))


def tagged_series(git: Git, tip: str, project: str = "") -> list[Release]:
    """Return the first release of each minor version; every release, where those are too few."""
    releases = _releases(git, tip, project)
    minor = list({(*tag.version, 0)[:2]: tag for tag in reversed(releases)}.values())[::-1]
    series = _in_step(minor if len(minor) >= _FEWEST_MINOR_RELEASES else releases)
    distinct = {tag.commit: tag for tag in series}
    return [Release(tag.name, tag.commit, tag.time) for tag in distinct.values()]


def last_release(git: Git, tip: str, project: str = "") -> Release | None:
    """Return the last release before `tip`, patch releases included, if there is one."""
    earlier = _in_step([tag for tag in _releases(git, tip, project) if tag.commit != tip])
    return Release(*earlier[-1][:3]) if earlier else None


def dated_series(mainline: Mainline, days: int = _SNAPSHOT_DAYS) -> list[Release]:
    """Return a snapshot for every `days` since the first commit; more often in a short history."""
    span = mainline.now - mainline.start
    step = max(min(days * DAY, span // _FEWEST_SNAPSHOT_STEPS), DAY)
    snapshots = [mainline.at(time) for time in range(mainline.start + step, mainline.now + 1, step)]
    distinct = {each.commit: each for each in reversed(snapshots) if each}
    return list(distinct.values())[::-1]


def named_series(git: Git, names: Sequence[str], limit: str | None = None) -> list[Release]:
    """Return the releases that a user names, of which none may be later than the commit `limit`.

    A tag wins over a branch of the same name.
    """
    series: list[Release] = []
    tagged = tagged_commits(git)
    for name in names:
        commit = tagged[name][0] if name in tagged else git.require_commit(name)
        release = Release(name, commit, git.commit_time(commit))
        if name in (earlier.name for earlier in series):
            raise MetrixError(f"--releases names {name} twice")
        if series and _is_later(git, series[-1].commit, commit):
            raise MetrixError(
                f"--releases goes oldest first, but {name} precedes {series[-1].name}"
            )
        if limit and _is_later(git, commit, limit):
            raise MetrixError(f"the release {name} is later than --rev")
        series.append(release)
    return series


def _releases(git: Git, tip: str, project: str) -> list[Tag]:
    """Return one tag for each version, the last word on it, in ascending order."""
    tags = sorted(_release_tags(git, tip, project), key=lambda t: (t.version, t.final, t.time))
    return list({tag.version: tag for tag in tags}.values())


def _release_tags(git: Git, tip: str, project: str) -> list[Tag]:
    """Return the main product's releases up to `tip`. If it has too few, candidates count."""
    tagged = tagged_commits(git)
    if not tagged:
        return []
    now = git.commit_time(tip)
    reached, later = (_tag_names(git, f"--{how}={tip}") for how in ("merged", "contains"))
    known = [
        read_tag(name, commit, time)
        for name, (commit, time) in tagged.items()
        if name in reached or (time <= now and name not in later)
    ]
    tags = [tag for tag in known if tag]
    final = of_main_product([tag for tag in tags if tag.final], project)
    if len(final) > 1:
        return final
    every = of_main_product(tags, project)
    return every if len({tag.version for tag in every}) > 1 else final


def _tag_names(git: Git, condition: str) -> set[str]:
    listed = git.text("for-each-ref", "--format=%(refname:strip=2)", condition, "refs/tags")
    return set(listed.splitlines())


def _is_later(git: Git, commit: str, other: str) -> bool:
    """Say whether `commit` descends from `other`, or on another branch has a later time."""
    counts = git.text("rev-list", "--left-right", "--count", f"{commit}...{other}", "--")
    ahead, behind = map(int, counts.split())
    return ahead > 0 and (not behind or git.commit_time(commit) > git.commit_time(other))


def _in_step(tags: list[Tag]) -> list[Tag]:
    """Return the longest run of these ascending versions whose times ascend too."""
    runs: list[list[Tag]] = []
    for tag in tags:
        length = bisect_right(runs, tag.time, key=lambda run: run[-1].time)
        runs[length : length + 1] = [[*(runs[length - 1] if length else []), tag]]
    return runs[-1] if runs else []
