"""Pipelines as sequences of named stages, and grids of them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from metrix.learn import registry
from metrix.learn.base import Estimator

Axis = tuple[str, Sequence[str]]
"""A kind of stage, and the names to try in its place."""


class Stage(NamedTuple):
    """One step. Equal stages after equal stages are fitted once."""

    kind: str
    name: str
    wrapped_learner: str | None = None

    def create(self, seed: int) -> Estimator:
        """Return the estimator, not yet fitted."""
        wrapped = self.wrapped_learner and registry.create("learner", self.wrapped_learner, seed)
        return registry.create(self.kind, self.name, seed, wrapped)


Pipeline = tuple[Stage, ...]


def grid(*axes: Axis) -> list[Pipeline]:
    """Return every combination. The last axis holds the learners."""
    for kind, names in axes:
        for name in names:
            registry.check_name(kind, name)
    return [
        tuple(
            Stage(kind, name, names[-1] if name in registry.WRAPPERS else None)
            for (kind, _), name in zip(axes, names, strict=True)
            if name != registry.NONE
        )
        for names in product(*(dict.fromkeys(names) for _, names in axes))
    ]


def named_grid(names: Mapping[str, Sequence[str]]) -> list[Pipeline]:
    """Return the grid of the stages named for each kind; with no learner, the default one."""
    fallback = dict.fromkeys(registry.TABLES, registry.NONE) | {"learner": registry.DEFAULT}
    return grid(*((kind, names.get(kind) or [name]) for kind, name in fallback.items()))


def having(pipelines: Iterable[Pipeline], names: Mapping[str, Sequence[str]]) -> list[Pipeline]:
    """Return the pipelines that have, for each kind, one of the stages named for it."""
    return [
        pipeline
        for pipeline in pipelines
        if all(set(wanted) & set(stage_names(pipeline, k)) for k, wanted in names.items() if wanted)
    ]


def stage_names(pipeline: Pipeline, kind: str) -> list[str]:
    """Return the names of a pipeline's stages of one kind, or "none"."""
    return [stage.name for stage in pipeline if stage.kind == kind] or [registry.NONE]


def pipeline_name(pipeline: Pipeline) -> str:
    """Return, for example, "cfs+smote+rf"."""
    return "+".join(stage.name for stage in pipeline)


def by_first_stage(pipelines: Iterable[Pipeline]) -> dict[Stage, list[Pipeline]]:
    """Return, for each first stage, what follows it in each pipeline."""
    following: dict[Stage, list[Pipeline]] = {}
    for pipeline in pipelines:
        following.setdefault(pipeline[0], []).append(pipeline[1:])
    return following
