"""Answer questions about past snapshots: from the cache, or else by visiting each snapshot once.

Neighbouring snapshots share most of their files, so workers take runs of them. They go from
the newest to the oldest, since the cache stands at the present and a history is quick to rewind.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from msgspec import msgpack

from metrix.datasets.windows import Window
from metrix.evaluation.backtest import Replay
from metrix.history.releases.graph import graph_of
from metrix.release.questions import Question, Visit
from metrix.repo.project import Project
from metrix.runtime.cache import digest, kind_of
from metrix.runtime.workers import Runtime
from metrix.scoring.model import Model
from metrix.scoring.score_cache import cache_for, key_of
from metrix.scoring.scorer import Scorer

_MOST_WORKERS = 4  # each holds a whole history; further cores help within a snapshot

_Run = Sequence[Sequence[Question]]
"""The questions for each of some neighbouring snapshots, newest first."""


@dataclass(frozen=True)
class _Work:
    """What all runs share. It can be sent to a worker."""

    project: Project
    model: Model
    runtime: Runtime
    tip: str
    windows: list[Window]

    @cached_property
    def tools(self) -> tuple[Scorer, Replay | None]:
        """Each process makes its own, and keeps them from one run to the next."""
        scorer = Scorer(self.project, self.model, self.runtime)
        return scorer, brief_replay(scorer, self.tip, self.windows) if self.windows else None


def brief_replay(scorer: Scorer, tip: str, windows: list[Window]) -> Replay:
    """Return the part of a backtest that a report shows."""
    return Replay(scorer, tip, windows, scorer.model.horizon_days, is_brief=True)


def answer_all(
    scorer: Scorer, tip: str, windows: list[Window], questions: Sequence[Question]
) -> dict[Question, Any]:
    """Return each question's answer. The scorer's own timeline stays where it is."""
    scoring = key_of(scorer)
    keys = {question: digest(scoring, repr(question)) for question in questions}
    work = _Work(scorer.project, scorer.model, scorer.runtime, tip, windows)

    def visit(missing: list[str]) -> Iterator[dict[str, bytes]]:
        for answers in _visit_all(work, [each for each in keys if keys[each] in missing]):
            yield {keys[question]: encoded for question, encoded in answers.items()}

    stored = cache_for(scorer).get_or_compute(kind_of(__name__), keys.values(), visit)
    return {each: msgpack.decode(stored[key], type=each.answer_type) for each, key in keys.items()}


def _visit_all(work: _Work, questions: list[Question]) -> Iterator[dict[Question, bytes]]:
    graph, runtime = graph_of(work.project.require_git("history"), work.tip), work.runtime
    graph.add(question.commit for question in questions)
    questions.sort(key=lambda q: (graph.base(q.commit), graph.time(q.commit), q.commit))
    visits = [list(own) for _, own in groupby(questions, lambda question: question.commit)][::-1]
    workers = min(runtime.jobs, _MOST_WORKERS, len(visits))
    inner = replace(work, runtime=Runtime(runtime.jobs // workers, runtime.cache))
    runs = list(_runs(visits, workers))
    return replace(runtime, jobs=workers).map(_answer, inner, runs, task="Scoring past releases")


def _runs(visits: _Run, workers: int) -> Iterator[_Run]:
    """Yield long runs first and short ones last, so that the workers end together."""
    while visits:
        size = 1 if workers == 1 else math.ceil(len(visits) / (2 * workers))
        yield visits[:size]
        visits = visits[size:]


def _answer(work: _Work, run: _Run) -> dict[Question, bytes]:
    scorer, replay = work.tools
    answers: dict[Question, bytes] = {}
    for questions in run:
        visit = Visit(scorer, questions[0].commit, replay)
        answers |= {question: msgpack.encode(question.answer(visit)) for question in questions}
    return answers
