"""Explain a class, a method or a file, or define a score or a metric."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from metrix.actions.action import Action
from metrix.actions.advisor import first_test, next_steps
from metrix.actions.explanation import Explanation, explanation
from metrix.changes.tested import find_tests, has_tests
from metrix.errors import MetrixError
from metrix.repo.clones import find_places
from metrix.repo.git import Git
from metrix.repo.project import Project
from metrix.scoring.definitions import Definition, define
from metrix.scoring.lookup import Subject, look_up, named_file
from metrix.scoring.ranking import add_owners
from metrix.scoring.scorer import Scorer, Scores, static_note
from metrix.usecases.coverage import Reports
from metrix.usecases.notes import history_notes
from metrix.usecases.options import Options
from metrix.usecases.outputs import OutputError
from metrix.usecases.result import Result
from metrix.usecases.several import for_each


def explain(name: str, path: Path, options: Options) -> Result[Explanation | Definition]:
    """Return the definition of `name`, or else that part of the project at `path`."""
    if definition := define(name):
        return Result(definition)
    try:
        explained = _explain_anywhere(name, _project_of(name, path), options)
    except MetrixError as error:
        definition = define(name.lower().replace("-", "_"))  # WMC, unless a class has that name
        if definition is None or isinstance(error, OutputError):
            raise
        return Result(definition)
    return Result(replace(explained.value, notes=explained.notes), explained.notes)


def _explain_anywhere(name: str, path: Path, options: Options) -> Result[Explanation]:
    """In a folder of clones, explain `name` in the one that has it."""
    places = find_places([path])
    if len(places) == 1:
        return _explain(name, options.open(places[0].path), options)
    found = for_each(places, options, partial(_explain, name), scheduler=None)
    found.require_any()
    if found.values[1:]:
        labels = ", ".join(member.label for member, _ in found.values)
        raise MetrixError(f"{name} is in several repositories ({labels}); name one as PATH")
    member, explained = found.values[0]
    return Result(explained, [n for n in found.notes if n.startswith(f"{member.label}: ")])


def _explain(name: str, project: Project, options: Options) -> Result[Explanation]:
    scorer = options.scorer(project)
    scores = scorer.score_project(options.rev)
    subject = look_up(scores, name)
    reports, row = Reports(options), scores.context.classes[subject.owner]
    coverage = reports.read(scores.snapshot, scores.context.classes, {row.path})
    (actions,) = next_steps(scores, [subject.methods], coverage, scorer.runtime)
    if not (coverage and coverage.knows(row.path, row.name)):
        actions = _first_test(scorer, scores, subject) + actions
    explained = explanation(scores, subject, coverage, actions)
    notes = history_notes(scores) if scores.timeline else [static_note(scores.history_gap)]
    return Result(
        explained, [*notes, *reports.notes, *add_owners([explained.subject], scores.snapshot)]
    )


def _project_of(name: str, path: Path) -> Path:
    """Without a PATH, a file on disk is explained in its own repository or folder."""
    file = named_file(name)
    if path != Path() or file is None or not file.is_file():
        return path
    folder = file.resolve().parent
    return path if folder.is_relative_to(Path.cwd()) and not Git.find(folder) else file


def _first_test(scorer: Scorer, scores: Scores, subject: Subject) -> list[Action]:
    """A project without any test needs no such advice for each of its classes."""
    context = scores.context
    path = context.classes[subject.owner].path
    if not (subject.methods and has_tests(scores.snapshot)):
        return []
    if find_tests(scorer, scores, [path])[path]:
        return []
    riskiest = max(subject.methods, key=scores.method_fixes.__getitem__)
    return [
        first_test(context.classes[context.class_of_method[riskiest]], context.methods[riskiest])
    ]
