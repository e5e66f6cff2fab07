"""Set the fixes expected of past releases beside those that were later traced to their lines.

    python -m benchmarks.release_forecast --models MODELS [--patches] REPOSITORY...
    python -m benchmarks.release_forecast --fit REPOSITORY...

MODELS holds `without-NAME.json` for each repository that the bundled model has learned from: a
model that has not. The baseline is a release's changed lines, times the one rate
that suits all these releases best.

--patches takes patch releases in place of minor ones: those that the trunk has, itself or by a
merge, since the trunk's fixes cannot be traced to a line that only a release branch has.

--fit finds the spread for metrix/changes/spread.py, on repositories that did not teach the scores
of changed lines. Keep those apart from the ones on which the range is checked.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.stats import spearmanr

from metrix.changes.forecast import forecast_change
from metrix.changes.spread import SPREAD, with_range
from metrix.datasets.windows import horizon_windows
from metrix.history.releases.graph import graph_of
from metrix.history.releases.series import Mainline, release_series
from metrix.history.releases.succession import succession
from metrix.repo.project import Project, open_project
from metrix.scoring.model import Model, Spread, load_model
from metrix.training.change_examples import labelled_changes
from metrix.training.corpus import Repository
from metrix.training.levels import likeliest_spread
from metrix.usecases.options import Options

MOST_RELEASES = 8
_MANY_FIXES = 5  # a range of small whole numbers holds more than its share


class Outcome(NamedTuple):
    """What was expected of one release, and what came of it."""

    repository: str
    release: str
    lines: int
    expected: float
    traced: int


def model_for(name: str, models: Path | None, *, fitting: bool) -> Model:
    """Return a model that has not learned from a repository; for a fit, not its changed lines."""
    file = models / f"without-{name}.json" if models else None
    model = load_model(file if file and file.exists() else None)
    sources = model.change_parts().corpus + (
        [] if fitting else model.corpus + model.borrowed_corpus
    )
    if name in {each.name for each in sources}:
        raise SystemExit(f"the model for {name} has learned from it")
    return model


def outcomes(project: Project, model: Model, *, patches: bool) -> Iterator[Outcome]:
    """Yield releases from all of a history, each as the change from the release before it."""
    git, parts = project.require_git("this"), model.change_parts()
    whole = Repository.open(project, None, parts.horizon_days, None)
    series = release_series(git, whole.tip, project.name)
    previous = {release: before for before, release in pairwise(series)}
    steps = succession(git, whole.tip, project.name).steps
    previous |= {step.release: step.previous for step in steps}
    chosen, reached = series[1:], graph_of(git, whole.tip).reached
    if patches:
        chosen = [s.release for s in steps if s.kind == "patch" and s.release.commit in reached]
    windows = horizon_windows(chosen, Mainline(git, whole.tip), parts.horizon_days)
    windows = windows[:: -(-len(windows) // MOST_RELEASES) or 1]
    bases = [[previous[w.release].commit] for w in windows]
    runtime = Options(jobs=1).runtime()
    for change in labelled_changes(replace(whole, windows=windows), bases, model, runtime):
        forecast = forecast_change(change.scores, change.diff)
        name, traced = change.window.release.name, round(change.fixes.sum())
        yield Outcome(project.name, name, forecast.lines, forecast.expected_fixes, traced)


def log_error(predicted: np.ndarray, traced: np.ndarray) -> float:
    """Return the mean absolute log error, with 1 added since many releases have no fix."""
    return float(np.abs(np.log1p(predicted) - np.log1p(traced)).mean())


def print_summary(found: list[Outcome], spread: Spread) -> None:
    """Print a row for each repository, and one for all."""
    names, _, lines, expected, traced = map(np.array, zip(*found, strict=True))
    rate = min(np.geomspace(1e-5, 0.1, 1000), key=lambda each: log_error(each * lines, traced))
    print(f"The baseline expects {1000 * rate:.2f} fixes in 1,000 changed lines.")
    ranges = [with_range(each, spread) for each in expected.tolist()]
    below, above = traced < [each.low for each in ranges], traced > [each.high for each in ranges]
    print(
        "| Repository | Releases | Lines | Expected | Traced | Log error | Rank correlation "
        "| Below, in, above the range |"
    )
    for name in [*dict.fromkeys(names), "all"]:
        at = (names == name) | (name == "all")
        rivals = expected[at], rate * lines[at]
        errors = [log_error(each, traced[at]) for each in rivals]
        ranks = [spearmanr(each, traced[at]).statistic for each in rivals]
        print(
            f"| {name} | {at.sum()} | {lines[at].sum():,} | {expected[at].sum():.0f} "
            f"| {traced[at].sum()} | {errors[0]:.2f} ({errors[1]:.2f}) "
            f"| {ranks[0]:.2f} ({ranks[1]:.2f}) "
            f"| {below[at].sum()}, {(~below & ~above)[at].sum()}, {above[at].sum()} |"
        )
    large = expected >= _MANY_FIXES
    held = (~below & ~above)[large].sum()
    print(f"The range held {held} of the {large.sum()} that expected {_MANY_FIXES} fixes or more.")


def main() -> None:
    """Print each release, and then the summary."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=Path)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--patches", action="store_true")
    parser.add_argument("repositories", type=Path, nargs="+")
    options = parser.parse_args()
    found = []
    for path in options.repositories:
        project = open_project(path)
        model = model_for(project.name, options.models, fitting=options.fit)
        for outcome in outcomes(project, model, patches=options.patches):
            print(*outcome, flush=True)
            found.append(outcome)
    spread = SPREAD
    if options.fit:
        expected, traced = np.array([(each.expected, each.traced) for each in found]).T
        print(spread := likeliest_spread(expected, traced))
    print_summary(found, spread)


if __name__ == "__main__":
    main()
