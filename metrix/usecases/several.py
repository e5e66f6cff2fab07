"""Run a use case on several projects, each with its own history and settings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from metrix.errors import MetrixError, NoJavaError
from metrix.portfolio.members import Failure, Member
from metrix.repo.clones import Place, named_apart, refuse_damaged
from metrix.repo.project import Project
from metrix.runtime.attempts import attempt_all
from metrix.usecases.options import Options
from metrix.usecases.outputs import OutputError
from metrix.usecases.result import Result

if TYPE_CHECKING:
    from metrix.scoring.ranking import Ranking

Value = TypeVar("Value")
UseCase = Callable[[Project, Options], Result[Value]]


class Done(NamedTuple, Generic[Value]):
    """What came of each project, in the order given."""

    values: list[tuple[Member, Value]]
    failures: list[Failure]
    notes: list[str]
    """Each opens with its project's name."""

    def require_any(self) -> None:
        """Refuse a run that has nothing to show."""
        if not self.values:
            labels: dict[str, list[str]] = {}
            for failure in self.failures:
                labels.setdefault(failure.message, []).append(failure.repository)
            causes = "; ".join(f"{', '.join(each)}: {cause}" for cause, each in labels.items())
            raise MetrixError(causes or "none of these repositories has Java files to measure")


def for_one(
    place: Place, options: Options, work: UseCase[Value], scheduler: str | None
) -> Result[Value]:
    """Do `work` on a single project, here or on a cluster."""
    if scheduler is None:
        return work(options.open(place.path), options)
    options = options.for_cluster()
    (result,) = attempt_all([partial(work, options.open(place.path), options)], scheduler)
    if isinstance(result, MetrixError):
        raise result
    return result


def for_each(
    places: Sequence[Place], options: Options, work: UseCase[Value], scheduler: str | None
) -> Done[Value]:
    """Do `work` on each project, here or on a cluster. One that fails does not lose the rest."""
    options = options.for_cluster() if scheduler else options
    opened = [_opened(place, options) for place in places]
    kept = [at for at, each in enumerate(opened) if not any(_holds(o, each) for o in opened)]
    places, projects = [places[at] for at in kept], [opened[at] for at in kept]
    members = _members(places, projects)
    tasks = {
        at: partial(work, project, _led_by(members[at], options))
        for at, project in enumerate(projects)
        if isinstance(project, Project)
    }
    results = dict(zip(tasks, attempt_all(list(tasks.values()), scheduler), strict=True))
    done = Done[Value]([], [], [])
    for at, member in enumerate(members):
        result = results.get(at, projects[at])
        if isinstance(result, Result):
            done.values.append((member, result.value))
            done.notes.extend(f"{member.label}: {note}" for note in result.notes)
        elif isinstance(result, OutputError):
            raise result  # no fault of the project's, so it stops the whole run
        elif isinstance(result, NoJavaError) and not places[at].is_named:
            done.notes.append(f"{member.label}: Left out, as it has no Java files to measure.")
        else:
            done.failures.append(Failure(member.label, str(result)))
    return done


def of_one_horizon(done: Done[Value], ranking_of: Callable[[Value], "Ranking"]) -> Done[Value]:
    """Fail the odd ones out, since a risk within a month cannot stand beside one within a year."""
    horizons = [ranking_of(each).summary.horizon_days for _, each in done.values]
    usual = max(horizons, key=horizons.count)
    kept, failures = [], list(done.failures)
    for (member, each), days in zip(done.values, horizons, strict=True):
        if days == usual:
            kept.append((member, each))
        else:
            cause = f"its model looks {days} days ahead, and the others' {usual}"
            failures.append(Failure(member.label, f"{cause}; name it alone, or give --model"))
    return Done(kept, failures, done.notes)


def _opened(place: Place, options: Options) -> Project | MetrixError:
    try:
        refuse_damaged(place.path)
        return replace(options, exclude=(*options.exclude, *place.exclude)).open(place.path)
    except OutputError:
        raise
    except MetrixError as error:
        return error


def _holds(outer: Project | MetrixError, inner: Project | MetrixError) -> bool:
    """Say whether one is a larger part of the same repository, and so has all of the other."""
    if isinstance(outer, MetrixError) or isinstance(inner, MetrixError):
        return False
    return outer.root == inner.root and outer.focus != inner.focus and outer.in_focus(inner.focus)


def _members(places: Sequence[Place], projects: Sequence[Project | MetrixError]) -> list[Member]:
    """Two parts of one repository share its name. A link to a repository lends it its own."""
    names: dict[Path, str] = {}
    parts = []
    for place, project in zip(places, projects, strict=True):
        root, focus, name = place.path, "", place.path.name.removesuffix(".git")
        if isinstance(project, Project):
            root, focus = project.root, project.focus
            name = name if place.path.is_symlink() and not focus else project.name
        names.setdefault(root, name)
        parts.append((root, focus))
    names = dict(zip(names, named_apart(names.values()), strict=True))
    return [Member(names[root], focus) for root, focus in parts]


def _led_by(member: Member, options: Options) -> Options:
    """Return options whose progress says which project is being read."""
    if (show := options.progress) is None:
        return options
    return replace(options, progress=lambda task, *counts: show(f"{member.label}: {task}", *counts))
