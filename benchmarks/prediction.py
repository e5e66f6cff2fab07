"""Score every repository of the corpus with a model that has never seen it.

    python -m benchmarks.prediction CLONES --fix-lists FOLDER --models FOLDER

It prints the figures of the README and the model card. In the folder it leaves without-NAME.json
for each repository, and default.json: the bundled model, less its scores of changed lines.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks.held_out import GROUPS, Run
from metrix.cli.running import showing_progress
from metrix.datasets.examples import Example
from metrix.datasets.windows import DEFAULT_HORIZON_DAYS
from metrix.evaluation import levels, measures
from metrix.evaluation.backtest import LEAST_FAULTY, METRIX, Backtest, Outcome, summarised
from metrix.features.catalog import training_inputs, without_history
from metrix.features.columns import Column
from metrix.learn.export import export
from metrix.learn.plain import Predictor
from metrix.training.fitting import FIXES, fit_pipeline
from metrix.training.recipe import Recipe
from metrix.usecases.options import Options
from scripts.rebuild_model import corpus_options, open_corpus

CLASS_INPUTS = training_inputs("class")
MEASURES = ("auc", "top10", "lines20", "change_auc", "methods20")
Fit = Callable[[list[Example]], Predictor]


def print_levels(outcomes: list[Outcome]) -> None:
    """Print how the totals and the bands came true, over all snapshots of all repositories."""
    print_header("Years", "Count", "Log error", "Last year's", "Bias", "Sum over sum", "In range")
    kinds = {
        "All": [each.total for each in outcomes],
        f"With {LEAST_FAULTY} fixed classes or more": [e.total for e in outcomes if e.round],
        "With 50 fixes or more expected": [
            each.total for each in outcomes if each.total.expected_fixes >= 50
        ],
    }
    for kind, totals in kinds.items():
        if totals:
            level = levels.level(totals)
            sums = sum(t.expected_fixes for t in totals) / sum(t.fixes for t in totals)
            errors = f"{level.error:.3f}", f"{level.previous_error:.3f}"
            ratios = f"{level.bias:.2f}", f"{sums:.2f}", f"{level.in_range:.0%}"
            print_row([kind, str(len(totals)), *errors, *ratios])
    print_header("Band", "Classes", "Mean risk", "Then fixed")
    for band in levels.pooled([band for each in outcomes for band in each.bands]):
        print_row([band.band, f"{band.classes:,}", f"{band.risk:.1%}", f"{band.observed:.1%}"])


def print_rankings(results: dict[str, Backtest]) -> None:
    """Print the means of each measure, and each repository's with the best other ranking's."""
    print_header("Measure", "metrix", "Other rankings", "Ahead of all in")
    for name in MEASURES:
        means = {
            ranking: mean(each.measures[name][ranking].value for each in results.values())
            for ranking in next(iter(results.values())).measures[name]
        }
        ours = f"{means.pop(METRIX):.3f}"
        others = ", ".join(f"{ranking} {value:.3f}" for ranking, value in means.items())
        wins = sum(result.lead[name].value > 0 for result in results.values())
        print_row([f"`{name}`", ours, others, f"{wins} of {len(results)}"])
    print_header("Repository", "Years", *(f"`{name}`" for name in MEASURES), "Off by", "Bias")
    for repository, result in results.items():
        pairs = (
            f"{result.measures[name][METRIX].value:.3f} "
            f"({result.measures[name][result.best_baseline(name)].value:.3f})"
            for name in MEASURES
        )
        level = result.level
        factors = f"{math.exp(level.error):.2f} ({math.exp(level.previous_error):.2f})"
        print_row([repository, str(len(result.totals)), *pairs, factors, f"{level.bias:.2f}"])


def pooled(examples: list[Example]) -> Predictor:
    """Fit the default pipeline on a plain sample of all rows, at whatever rate they come."""
    table = np.vstack([np.column_stack([*e.inputs(CLASS_INPUTS).values()]) for e in examples])
    faulty = np.concatenate([example.fixes > 0 for example in examples])
    rows = np.random.default_rng(0).permutation(len(table))[:100_000]
    return export(Recipe().pipeline().fit(table[rows], faulty[rows]), CLASS_INPUTS)


def variants() -> dict[str, Fit]:
    """Return the default, and one change to it at a time."""

    def fit(inputs: list[str] = CLASS_INPUTS, **stages: str) -> Fit:
        recipe = Recipe()._replace(**stages)  # type: ignore[arg-type]
        return partial(fit_pipeline, label=FIXES, inputs=inputs, recipe=recipe)

    static = without_history(CLASS_INPUTS)
    return {
        "default": fit(),
        "size alone": fit(["relative_loc"]),
        "static metrics alone": fit(static),
        "history alone": fit([name for name in CLASS_INPUTS if name not in static]),
        **{f"selector {name}": fit(selector=name) for name in ("none", "ig", "cfs", "pca")},
        "snapshots not balanced": pooled,
        **{f"sampler {name}": fit(sampler=name) for name in ("smote", "rus")},
        "noise filter ipf": fit(noise_filter="ipf"),
        **{f"learner {name}": fit(learner=name) for name in ("lr", "nb", "logitboost", "reptree")},
    }


def ablate(run: Run, group: int) -> dict[str, list[list[float]]]:
    """Hold out a group. Return, for each variant and repository: features kept, and `judged`."""
    everyone = range(len(run.corpus))
    seen = run.training_set(group, [at for at in everyone if at % GROUPS != group]).examples
    unseen = run.training_set(group, everyone[group::GROUPS]).examples
    found = {}
    for title, fit in variants().items():
        predictor, scores = run.kept(f"{title}-{group}", partial(fit, seen)), defaultdict(list)
        for each in unseen:
            if np.count_nonzero(each.fixes) >= LEAST_FAULTY:
                risk = predictor.contributions(each.inputs(predictor.columns)).sum(axis=1)
                scores[each.repository].append([len(predictor.columns), *judged(risk, each.fixes)])
        found[title] = [np.nanmean(rounds, axis=0).tolist() for rounds in scores.values()]
    return found


def print_ablation(groups: list[dict[str, list[list[float]]]]) -> None:
    """Print each variant's mean over the repositories."""
    print_header("Variant", "Features kept", "`auc`", "`top10`")
    for title in groups[0]:
        width, *means = np.mean([row for group in groups for row in group[title]], axis=0)
        print_row([title, f"{width:.0f}", *(f"{value:.3f}" for value in means)])


def judged(risk: Column, fixes: Column) -> list[float]:
    """Return the AUC, and the share of fixes in the top tenth."""
    ones = np.ones((1, len(risk)))
    top = measures.found_within(0.1, risk, ones[0], fixes, ones)
    return [measures.auc(risk, fixes, ones)[0], top[0]]


def print_row(cells: Iterable[str]) -> None:
    """Print a row of a Markdown table."""
    print(f"| {' | '.join(cells)} |", flush=True)


def print_header(*titles: str) -> None:
    """Start a Markdown table."""
    print()
    print_row(titles)
    print(f"|{'---|' * len(titles)}")


def main() -> None:
    """Train, save and judge a model for each repository; then print the ablation."""
    parser = corpus_options(__doc__)
    parser.add_argument(
        "--models", type=Path, required=True, help="for the models, and the steps to resume from"
    )
    options = parser.parse_args()
    with showing_progress() as progress:
        runtime = Options(jobs=options.jobs, progress=progress).runtime()
        run = Run(open_corpus(options), options.models, runtime)
        outcomes = run.outcomes()
    everything = [each for own in outcomes.values() for each in own]
    rows = sum(len(each.risk) for each in everything)
    print(f"{len(outcomes)} repositories, {len(everything)} snapshots, {rows:,} class rows")
    print_levels(everything)
    print_rankings(
        {name: summarised(own, DEFAULT_HORIZON_DAYS, False) for name, own in outcomes.items()}
    )
    with showing_progress() as progress:
        run = Run(run.corpus, run.folder, replace(runtime, progress=progress))
        groups = run.each("Trying variants", ablate, range(GROUPS))
    print_ablation(groups)


if __name__ == "__main__":
    main()
