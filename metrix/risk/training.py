"""Put a whole model together from what its sources can teach."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from metrix.errors import MetrixError
from metrix.history.fixes.model import FixModel
from metrix.risk import fitting
from metrix.risk.commit_training import CommitExamples, fit_commit_risk
from metrix.risk.examples import Example
from metrix.risk.features import definitions, source_of
from metrix.risk.model import Model, Parts, Source, load_model
from metrix.risk.recipe import METHOD_INPUTS, REPOSITORY_INPUTS, Recipe, without_history


@dataclass
class Material:
    """Everything to learn from. Each repository's snapshots come oldest first."""

    horizon_days: int
    class_inputs: list[str]
    sources: list[Source] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    commits: list[CommitExamples] = field(default_factory=list)
    fixes: FixModel | None = None
    """The fix classifier that labelled the examples, unless that was the bundled one."""


def fit_model(material: Material, recipe: Recipe) -> Model:
    """Fit every part that the material can train, and take the others from the bundled model."""
    borrowed: list[str] = []

    def bundled(part: str) -> Model:
        borrowed.append(part)
        return load_model(None)

    commit_risk = fit_commit_risk(material.commits)
    found = fitting.positives(material.examples, fitting.FIXES)
    if found >= fitting.FEWEST_POSITIVES:
        static = _fit_parts(material, recipe, bundled, history=False)
        with_history = _fit_parts(material, recipe, bundled, history=True)
    elif commit_risk and not material.examples:
        static, with_history = (
            bundled("the scores of classes").static,
            load_model(None).with_history,
        )
    else:
        raise MetrixError(
            f"too little history to train on: {found} classes were fixed within "
            f"{material.horizon_days} days of a snapshot, and {fitting.FEWEST_POSITIVES} are needed; "
            "add repositories, or keep the bundled model"
        )
    fixes = material.fixes or bundled("the fix classifier").fixes
    commit_risk = commit_risk or bundled("a change's risk").commit_risk
    model = Model(
        horizon_days=material.horizon_days,
        pipeline=str(recipe),
        corpus=material.sources,
        borrowed=list(dict.fromkeys(borrowed)),
        borrowed_corpus=load_model(None).corpus if borrowed else [],
        features={},
        with_history=with_history,
        static=static,
        fixes=fixes,
        commit_risk=commit_risk,
    )
    model.features = definitions(model.columns())
    return model


def _fit_parts(
    material: Material, recipe: Recipe, bundled: Callable[[str], Model], *, history: bool
) -> Parts:
    examples = material.examples

    def usable(inputs: list[str], among: Sequence[Example]) -> list[str]:
        wanted = inputs if history else without_history(inputs)
        return [name for name in wanted if all(source_of(name) in e.features for e in among)]

    def borrow(part: str) -> Parts:
        return bundled(part).with_history if history else bundled(part).static

    inputs, rate_inputs = (
        usable(material.class_inputs, examples),
        usable(REPOSITORY_INPUTS, examples),
    )
    risk = fitting.fit_probability(examples, fitting.FIXES, inputs, rate_inputs, recipe)
    count = fitting.fit_count(examples, risk.predictor.columns, rate_inputs)
    if fitting.positives(examples, fitting.CHANGE) >= fitting.FEWEST_POSITIVES:
        change = fitting.fit_probability(examples, fitting.CHANGE, inputs, rate_inputs, recipe)
    else:
        change = borrow("change risk").change_risk
    with_methods = [example for example in examples if example.method_fixes.any()]
    if sum((e.method_fixes > 0).sum() for e in with_methods) >= fitting.FEWEST_POSITIVES:
        share = fitting.fit_method_share(with_methods, count, usable(METHOD_INPUTS, with_methods))
    else:
        share = borrow("the spread over methods").method_share
    return Parts(risk, count, change, share)
