"""Build many snapshots at once. Neighbouring releases share a worker, as they share files."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from metrix.datasets.builder import Builder, LabelledSnapshot
from metrix.datasets.fix_history import FixHistory
from metrix.datasets.windows import Window
from metrix.history.fixes.judge import FixJudge, FixModel
from metrix.history.timeline import Timeline
from metrix.repo.git import Git
from metrix.repo.project import Project
from metrix.runtime.workers import Runtime

_MOST_WORKERS = 4  # each holds a whole history; further cores help within a release
_RUNS_PER_WORKER = 2

_Step = tuple[Window, str | None]
"""A window, and the commit that its classes are followed to."""


@dataclass(frozen=True)
class Work:
    """What all windows of one repository share. It can be sent to a worker."""

    project: Project
    git: Git
    model: FixModel
    fixes: FixHistory
    features: Collection[str]
    runtime: Runtime


def build_all(work: Work, windows: Sequence[Window], *, follow: bool) -> list[LabelledSnapshot]:
    """Build each window, in order. With `follow`, classes are followed to the next snapshot."""
    following = [window.release.commit for window in windows[1:]] if follow else []
    steps: list[_Step] = list(zip_longest(windows, following))
    runtime = work.runtime
    workers = min(runtime.jobs, _MOST_WORKERS)
    count = workers * _RUNS_PER_WORKER
    if workers == 1 or len(steps) < 2 * count:
        return _build_runs(work, [steps])
    inner = Runtime(runtime.jobs // workers, runtime.cache)
    # The latest releases are the largest, so they start first.
    bounds = [len(steps) * at // count for at in range(count + 1)]
    runs = [steps[bounds[at] : bounds[at + 1]] for at in reversed(range(count))]
    batches = replace(runtime, jobs=workers).map_batches(
        _build_runs, replace(work, runtime=inner), runs, task="Mining releases", batch_size=1
    )
    return [snapshot for batch in reversed(list(batches)) for snapshot in batch]


def _build_runs(work: Work, runs: Sequence[Sequence[_Step]]) -> list[LabelledSnapshot]:
    judge = FixJudge(work.model, work.project.settings, work.runtime.cache)
    timeline = Timeline(work.git, judge, work.runtime)
    builder = Builder(work.project, timeline, work.fixes)
    steps = chain.from_iterable(runs)
    return [builder.build(window, work.features, follow_to) for window, follow_to in steps]
