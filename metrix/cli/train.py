"""`metrix train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from metrix.cli.options import release_names
from metrix.cli.shared import Flags, reads_projects

_DEFAULT_FILE = Path("metrix-model.json")


@reads_projects(without=("model", "coverage"))
def train(
    flags: Flags,
    sources: Annotated[
        list[Path] | None,
        Argument(metavar="PATH-or-DATA...", help="Repositories, or CSV and ARFF data sets."),
    ] = None,
    output: Annotated[
        Path, Option("-o", "--output", metavar="MODEL", help="Where to save the model.")
    ] = _DEFAULT_FILE,
    selector: Annotated[str | None, Option(metavar="NAME", help="Such as ig, cfs or none.")] = None,
    sampler: Annotated[str | None, Option(metavar="NAME", help="Such as smote or rus.")] = None,
    noise_filter: Annotated[str | None, Option(metavar="NAME", help="Such as inffc.")] = None,
    learner: Annotated[str | None, Option(metavar="NAME", help="Such as lr, nb or rf.")] = None,
    seed: Annotated[int, Option(min=0, max=2**32 - 1, help="For every random step.")] = 0,
    horizon: Annotated[int, Option(metavar="DAYS", min=1, help="How far ahead risk looks.")] = 365,
    releases: Annotated[
        str, Option(metavar="A,B,C", help="Learn from these. Default: about 12 dated snapshots.")
    ] = "",
    fix_lists: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Confirmed fixes, as REPOSITORY.csv with commit_id."),
    ] = None,
) -> None:
    """Fit feature selection and a classifier, and save them as a model."""
    from metrix.cli.running import print_notes
    from metrix.output.console import show
    from metrix.output.training import training_view
    from metrix.runtime.files import write_result
    from metrix.scoring.model import encode_model
    from metrix.training.recipe import Recipe
    from metrix.usecases import train as usecase

    stages = {"selector": selector, "sampler": sampler, "noise_filter": noise_filter}
    named = {stage: name for stage, name in (stages | {"learner": learner}).items() if name}
    with flags.options(output) as options:
        result = usecase.train(
            sources or [Path()],
            options,
            Recipe(**named, seed=seed),
            horizon=horizon,
            releases=release_names(releases),
            fix_lists=fix_lists,
        )
    write_result(encode_model(result.value.model), output)
    show(*training_view(result.value, output))
    print_notes(result.notes)
