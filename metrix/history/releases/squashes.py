"""Find the commits on which squashed releases were developed.

Some projects work on one branch, and copy its files to another in a single commit for each release.
The tags then reach none of the fixes. The commit that was copied is the release's *source*.
"""

from bisect import bisect_right
from collections.abc import Sequence

from metrix.history.releases.graph import Graph, graph_of
from metrix.repo.git import Git

_COMMITS_PER_SQUASH = 3  # the copy, and perhaps a version bump on either side
_COMMITS_TO_COMPARE = 5
_MISSES_TO_GIVE_UP = 3
_RELEASES_TO_SAMPLE = 8
_BRANCHES_TO_TRY = 2


def sources_on_line(graph: Graph, releases: Sequence[str]) -> dict[str, str]:
    """Return the source of each release that was squashed from the tip's first-parent line.

    `releases` are commits, oldest first.
    """
    by_tree: dict[str, list[int]] = {}
    for at, commit in enumerate(graph.line):
        by_tree.setdefault(graph.headers[commit].tree, []).append(at)
    sources, all_releases, misses_left = {}, set(releases), _MISSES_TO_GIVE_UP
    for release in dict.fromkeys(reversed(releases)):
        # The source is after the fork, and before any merge of the release back into the line.
        start = graph.base(release) + 1
        place = graph.reached.get(release, len(graph.reached))
        end = bisect_right(graph.line, place, key=graph.reached.__getitem__)
        copies = by_tree.get(graph.headers[release].tree, [])
        if start >= end or start - 1 in copies:
            continue
        if copies := [at for at in copies if start <= at < end]:
            sources[release] = graph.line[copies[0]]
        elif misses_left and (previous := _squashed_onto(graph, release, all_releases)):
            end = bisect_right(graph.line, graph.time(release), start, end, key=graph.time)
            if recent := graph.line[max(start, end - _COMMITS_TO_COMPARE) : end]:
                source = _with_same_java(graph.git, release, previous, recent)
                sources |= {release: source} if source else {}
                misses_left = _MISSES_TO_GIVE_UP if source else misses_left - 1
    return dict(reversed(sources.items()))


def sources_on_branch(graph: Graph, releases: Sequence[str]) -> dict[str, str]:
    """Return the sources of releases that were squashed onto the tip's line from another branch."""
    on_line = [release for release in releases if graph.is_on_line(release)]
    latest, all_releases = on_line[-_RELEASES_TO_SAMPLE:], set(releases)
    squashes = [release for release in latest if _squashed_onto(graph, release, all_releases)]
    if not squashes or 2 * len(squashes) < len(latest) - 1:
        return {}
    for branch in _longest_branches(graph):
        other = graph_of(graph.git, branch)
        other.add(on_line)
        sources = sources_on_line(other, on_line)
        # A merged feature branch matches one release at most.
        if 2 * len(sources) >= sum(not other.is_on_line(release) for release in on_line) > 0:
            release, source = list(sources.items())[-1]
            if other.reached[source] >= graph.reached[release]:
                return sources
    return {}


def _squashed_onto(graph: Graph, release: str, releases: set[str]) -> str | None:
    """Return the release or fork before `release`, if only a few plain commits lie between."""
    commit = release
    for _ in range(_COMMITS_PER_SQUASH):
        parents = graph.headers[commit].parents
        if len(parents) != 1:
            break
        (commit,) = parents
        is_fork = graph.is_on_line(commit) and not graph.is_on_line(release)
        if is_fork or commit in releases or not graph.headers[commit].parents:
            return commit
    return None


def _with_same_java(git: Git, release: str, previous: str, commits: list[str]) -> str | None:
    """Return the first of `commits` that has the release's Java, unless `previous` had it already.

    Other files, and classes such as `Version`, may have been edited for the release.
    """
    pairs = [f"{commit} {release}" for commit in (previous, *commits)]
    paths = ("*.java", ":(exclude)*Version.java")
    differing = git.text("diff-tree", "--stdin", "-r", "-s", "--", *paths, lines=pairs).split()
    same = (commit for commit in commits if commit not in differing)
    return next(same, None) if previous in differing else None


def _longest_branches(graph: Graph) -> list[str]:
    """Return the tips of the branches with the most commits that the graph's tip lacks."""
    tips = set(graph.git.text("rev-parse", "--branches", "--remotes").split())
    graph.add(sorted(tips))
    lengths = dict.fromkeys(graph.reached, 0)
    for commit, header in graph.headers.items():
        if commit not in graph.reached:
            lengths[commit] = 1 + max(map(lengths.__getitem__, header.parents), default=0)
    ahead = sorted((tip for tip in tips if lengths[tip]), key=lambda tip: (-lengths[tip], tip))
    return ahead[:_BRANCHES_TO_TRY]
