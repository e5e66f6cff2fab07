"""Repositories as training examples."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from metrix.datasets.builder import Builder
from metrix.datasets.examples import Example
from metrix.datasets.fix_history import FixHistory
from metrix.datasets.windows import Window, horizon_windows, training_series
from metrix.errors import MetrixError
from metrix.history.fixes.judge import FixJudge
from metrix.history.fixes.model import FixModel
from metrix.history.log import parents_of, read_commits, replay_order
from metrix.history.releases.series import Mainline, believable_time, named_series
from metrix.history.timeline import load_timeline
from metrix.history.trackers.tracker import load_tracker
from metrix.repo.project import Project
from metrix.runtime.workers import Runtime
from metrix.scoring.model import Source
from metrix.tabular.reading import read_table
from metrix.training.assembly import TrainingSet
from metrix.training.commit_training import commit_examples
from metrix.training.fix_examples import FixExamples, collect_fix_examples


@dataclass(frozen=True)
class Repository:
    """A repository up to one commit, with the dates at which it is looked at."""

    project: Project
    tip: str
    windows: list[Window]
    confirmed_fixes: frozenset[str]

    @classmethod
    def open(
        cls,
        project: Project,
        rev: str | None,
        horizon_days: int,
        fix_lists: Path | None,
        releases: Sequence[str] = (),
    ) -> "Repository":
        """Plan evenly spaced snapshots, or take `releases`, whose windows have closed by `rev`."""
        git = project.require_history("train")
        tip = git.require_commit(rev or "HEAD")
        line = Mainline(git, tip)
        if releases:
            series = named_series(git, releases, tip if rev else None)
        else:
            series = training_series(line, horizon_days)
        windows = horizon_windows(series, line, horizon_days)
        return cls(project, tip, windows, _confirmed(fix_lists, project.name))

    def fix_examples(self, runtime: Runtime, before: float = float("inf")) -> FixExamples:
        """Return what its commits before some time can teach the fix classifier."""
        git = self.project.require_history("train")
        ids = [step.id for step in replay_order(parents_of(git, self.tip), self.tip)]
        commits = read_commits(git, ids, runtime, self.project.settings)
        for commit in commits:
            commit.time = believable_time(git, self.tip, commit.id)
        commits = [commit for commit in commits if commit.time < before]
        home = load_tracker(self.project.settings, runtime.cache).home
        return collect_fix_examples(self.project.name, commits, home, self.confirmed_fixes)

    def teach(
        self,
        training_set: TrainingSet,
        fixes: FixModel,
        features: Collection[str],
        runtime: Runtime,
    ) -> Iterator[Example]:
        """Add this repository to `training_set`, yielding each snapshot as it is added."""
        git, judge = self.project.require_history("train"), FixJudge(fixes, self.project.settings)
        timeline = load_timeline(git, self.tip, judge, runtime)
        training_set.add_source(Source(self.project.name, self.tip, timeline.ids[0]))
        training_set.notes += [f"{self.project.name}: {note}" for note in timeline.notes]
        training_set.commits.append(commit_examples(timeline, runtime))
        whole = replace(self.project, focus="")
        builder = Builder(whole, timeline, FixHistory(timeline, self.windows))
        for example in builder.examples(self.windows, features):
            if example.can_be_ranked:
                training_set.examples.append(example)
                yield example


def distinct_names(repositories: Sequence[Repository]) -> None:
    """Refuse two repositories of one name, whose examples could not be told apart."""
    names = [each.project.name for each in repositories]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise MetrixError(f"two of the repositories are named {twice}; give each once")


def _confirmed(folder: Path | None, name: str) -> frozenset[str]:
    if folder and not folder.is_dir():
        raise MetrixError(f"--fix-lists: no such folder: {folder}")
    if folder is None or not (file := folder / f"{name}.csv").exists():
        return frozenset()
    table = read_table(file)
    if "commit_id" not in table:
        raise MetrixError(f"{file}: it has no column commit_id")
    return frozenset(table["commit_id"].dropna())
