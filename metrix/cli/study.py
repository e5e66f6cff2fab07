"""`metrix study`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from metrix.cli import shared
from metrix.cli.options import Jobs, NoCache, Output, chosen_format
from metrix.errors import MetrixError

ProtocolName = Literal["cv", "holdout", "cross-project", "next-release"]
Measure = Literal[
    "auc",
    "f1",
    "accuracy",
    "precision",
    "recall",
    "g_mean",
    "balance",
    "f1_macro",
    "f1_weighted",
    "mcc",
    "recall_at_20",
    "popt",
    "ifa",
]
Names = list[str] | None


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    HTML = "html"


def study(
    data: Annotated[
        list[Path], Argument(metavar="DATA...", help="CSV or ARFF files, or folders of them.")
    ],
    selector: Annotated[
        Names, Option(metavar="NAME", help="Such as ig, cfs, lasso or none. Repeatable.")
    ] = None,
    sampler: Annotated[
        Names, Option(metavar="NAME", help="Such as smote, rus or none. Repeatable.")
    ] = None,
    noise_filter: Annotated[
        Names, Option(metavar="NAME", help="Such as inffc, ipf or none. Repeatable.")
    ] = None,
    learner: Annotated[
        Names, Option(metavar="NAME", help="Such as rf, nb, additive or default. Repeatable.")
    ] = None,
    preset: Annotated[
        str | None,
        Option(metavar="NAME", help="gc22, bly19, cp23, bal21 or ms18. Named stages narrow it."),
    ] = None,
    protocol: Annotated[
        ProtocolName | None, Option(help="How to split. Default: cv, or the preset's.")
    ] = None,
    folds: Annotated[int, Option(metavar="N", min=2, max=1000, help="Folds of cv.")] = 10,
    repeats: Annotated[
        int, Option(metavar="N", min=1, max=1000, help="Runs, each with the next seed.")
    ] = 1,
    seed: Annotated[int, Option(metavar="N", min=0, max=2**31, help="For all chance.")] = 0,
    measure: Annotated[
        Measure | None,
        Option(metavar="NAME", help="What the tests compare: auc, f1, mcc, popt, ifa and more."),
    ] = None,
    pooled: Annotated[
        bool | None, Option("--pooled/--averaged", help="Score all folds as one, or each alone.")
    ] = None,
    label: Annotated[str | None, Option(metavar="COLUMN", help="The label.")] = None,
    positive: Annotated[
        str | None, Option(metavar="VALUE", help="The label's value for the positive class.")
    ] = None,
    classes: Annotated[
        Literal["binary", "three", "counts"],
        Option(help="Bug counts as 0 / 1+, as 0 / 1 / 2+, or each a class."),
    ] = "binary",
    project: Annotated[
        str | None, Option(metavar="COLUMN", help="The column that names each row's project.")
    ] = None,
    size: Annotated[
        str | None, Option(metavar="COLUMN", help="For the size baseline, and as effort.")
    ] = None,
    drop: Annotated[Names, Option(metavar="COLUMN", help="Do not learn from this.")] = None,
    keep: Annotated[
        Names, Option(metavar="COLUMN", help="Learn from this, though it looks like a label or id.")
    ] = None,
    reproduce: Annotated[
        bool,
        Option("--reproduce", help="Treat rows before splitting, as published. This leaks."),
    ] = False,
    shuffle_labels: Annotated[
        bool, Option("--shuffle-labels", help="Check for leaks: AUC should be about 0.5.")
    ] = False,
    describe: Annotated[
        bool, Option("--describe", help="Give descriptive statistics, and fit nothing.")
    ] = False,
    output_format: Annotated[
        Format | None, Option("--format", help="Default: by the name of the output, or table.")
    ] = None,
    output: Output = None,
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster at this address.")
    ] = None,
    no_cache: NoCache = False,
) -> None:
    """Compare pipelines on tables of metrics, with statistics and plots."""
    from metrix.output.study.output import write_descriptions, write_study
    from metrix.study.datasets import Reading
    from metrix.study.plan import Plan, choose_pipelines, preset_named
    from metrix.study.protocols import Protocol
    from metrix.usecases import study as usecase

    form = chosen_format(output_format, output, Format.TABLE)
    if describe and form is Format.HTML:
        raise MetrixError("--describe has no html form; use table, json or csv")
    design = preset_named(preset and preset.lower())
    named = {
        "selector": selector,
        "sampler": sampler,
        "noise filter": noise_filter,
        "learner": learner,
    }
    stages = {kind: [name.lower() for name in names or ()] for kind, names in named.items()}
    plan = Plan(
        choose_pipelines(design, stages),
        Protocol(protocol or design.protocol, folds, repeats, seed),
        preset and preset.lower(),
        measure or design.measure,
        design.pooled if pooled is None else pooled,
        classes,
        reproduce,
        shuffle_labels,
    )
    reading = Reading(
        label,
        positive,
        size,
        classes,
        drop or (),
        keep or (),
        design.labels,
        design.feature_sets,
        project,
    )
    with shared.Flags(jobs=jobs, no_cache=no_cache).options(output) as options:
        if describe:
            write_descriptions(usecase.describe(data, options, reading).value, form, output)
            return
        found = usecase.study(data, options, reading, plan, scheduler).value
    write_study(found, form, output)
