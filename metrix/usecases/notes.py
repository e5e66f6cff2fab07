"""What a user should know about how a ranking came about."""

from collections.abc import Iterator

from metrix.repo.project import Project
from metrix.scoring.ranking import Ranking
from metrix.scoring.scorer import Scores, static_note
from metrix.usecases.left_out import left_out_notes
from metrix.wording import counted

_PROBLEMS_SHOWN = 10


def whole_repository_note(project: Project, command: str) -> Iterator[str]:
    """Yield a line if PATH named a part of the project, which `command` cannot keep to."""
    if project.focus:
        yield f"{command} covers all of {project.root}; --exclude leaves parts out."


def history_notes(scores: Scores) -> list[str]:
    """Return what the history behind these scores has to say, the tracker's warnings included."""
    return scores.timeline.notes if scores.timeline else []


def ranking_notes(ranking: Ranking, history_gap: str) -> Iterator[str]:
    """Yield one line for each thing that was read, left out or unreadable."""
    summary = ranking.summary
    if ranking.history == "full":
        linked = f"; {summary.linked_commits:,} are linked to the tracker"
        yield (
            f"Read {counted(summary.commits, 'commit')}, and took {summary.fix_commits:,} "
            f"for bug fixes{linked if summary.linked_commits else ''}."
        )
    else:
        yield static_note(history_gap)
    if summary.fixes_are_scarce:
        yield (
            "The commit messages reveal few fixes, so risk leans on the other features; "
            "--issues with a tracker export would help."
        )
    if summary.renames_skipped:
        yield (
            f"{counted(summary.renames_skipped, 'commit')} moved too many files to compare them "
            "all; there, edited files were followed by name only."
        )
    yield from left_out_notes(summary.left_out, summary.other_languages)
    for problem in ranking.problems[:_PROBLEMS_SHOWN]:
        yield f"Problem: {problem.path}:{problem.line}: {problem.message}"
    if len(ranking.problems) > _PROBLEMS_SHOWN:
        yield f"--format json lists all {len(ranking.problems):,} problems."
