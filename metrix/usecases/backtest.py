"""Judge a model on a repository's own past."""

from collections.abc import Sequence
from pathlib import Path

from metrix.evaluation import backtest as evaluation
from metrix.usecases.notes import whole_repository_note
from metrix.usecases.options import Options
from metrix.usecases.result import Result


def backtest(
    path: Path, options: Options, releases: Sequence[str] = (), horizon: int | None = None
) -> Result[evaluation.Backtest]:
    """Replay `releases`, or else the latest ones whose windows have closed."""
    project = options.open(path)
    tip = project.require_history("backtest").require_commit(options.rev or "HEAD")
    scorer = options.scorer(project)
    found = evaluation.backtest(scorer, tip, releases, horizon)
    return Result(
        found, [*scorer.timeline_at(tip).notes, *whole_repository_note(project, "backtest")]
    )
