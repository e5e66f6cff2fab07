"""Put a whole model together from what its sources can teach."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from metrix.datasets.examples import Example
from metrix.errors import MetrixError
from metrix.features.catalog import (
    definitions,
    source_of,
    sources_of,
    training_inputs,
    without_history,
)
from metrix.history.dates import DAY
from metrix.history.fixes.model import FixModel
from metrix.learn.plain import Predictor
from metrix.scoring.model import Model, Part, Parts, Source, Spread, load_model
from metrix.training import fitting, levels
from metrix.training.commit_training import CommitExamples, fit_commit_risk
from metrix.training.fitting import CHANGE, FEWEST_POSITIVES, FIXES, Label
from metrix.training.recipe import Recipe

_FitRate = Callable[[Sequence[Example], Label, list[str]], Predictor]
_FULL_TRUST = 0.6  # reached by 30 commits in 80 days


@dataclass
class TrainingSet:
    """Everything to learn from. Each repository's snapshots come oldest first."""

    horizon_days: int
    class_inputs: list[str] = field(default_factory=lambda: training_inputs("class"))
    sources: list[Source] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    commits: list[CommitExamples] = field(default_factory=list)
    fixes: FixModel | None = None
    """The fix classifier that labelled the examples, unless that was the bundled one."""
    notes: list[str] = field(default_factory=list)
    """What the repositories' histories have to say, such as an export that matches no commit."""

    def features(self) -> set[str]:
        """Return the features that a repository's examples need."""
        others = [*training_inputs("method"), *training_inputs("repository")]
        return sources_of([*self.class_inputs, *others])

    def add_source(self, source: Source) -> None:
        """Record a source, once however many tables come from it."""
        if source not in self.sources:
            self.sources.append(source)


def fit_model(training_set: TrainingSet, recipe: Recipe) -> Model:
    """Fit every part that the data can train, and take the others from the bundled model."""
    borrowed: list[str] = []
    commit_risk = fit_commit_risk(training_set.commits)
    found = fitting.positives(training_set.examples, FIXES)
    if found >= FEWEST_POSITIVES:
        with_history, static = (
            _Fitter(training_set, recipe, h, borrowed).parts() for h in (True, False)
        )
    elif commit_risk and not training_set.examples:
        bundled = _borrow(training_set, "the scores of classes and methods", borrowed)
        with_history, static = bundled.with_history, bundled.static
    else:
        raise MetrixError(
            f"too little history to train on: {found} classes were fixed after a snapshot, and "
            f"{FEWEST_POSITIVES} are needed; add repositories, or keep the bundled model"
        )
    if not training_set.fixes:
        borrowed.append("the fix classifier")
    if not commit_risk:
        borrowed.append("a change's risk")
    model = Model(
        horizon_days=training_set.horizon_days,
        pipeline=str(recipe),
        corpus=training_set.sources,
        borrowed=list(dict.fromkeys(borrowed)),
        borrowed_corpus=load_model(None).corpus if borrowed else [],
        features={},
        with_history=with_history,
        static=static,
        full_trust=_FULL_TRUST,
        fixes=training_set.fixes or load_model(None).fixes,
        commit_risk=commit_risk or load_model(None).commit_risk,
        change=load_model(None).change,
    )
    model.features = definitions(model.columns())
    return model


def fit_risk(training_set: TrainingSet, recipe: Recipe) -> Part:
    """Fit only the risk of classes with a history."""
    return _Fitter(training_set, recipe, True, []).risk()


class _Fitter:
    """Fits the parts that read history, or those that do not."""

    def __init__(
        self, training_set: TrainingSet, recipe: Recipe, history: bool, borrowed: list[str]
    ) -> None:
        self.training_set, self.recipe, self.history = training_set, recipe, history
        self.examples, self.borrowed = training_set.examples, borrowed
        timed = [each for each in self.examples if _shows_rate(each, training_set.horizon_days)]
        self.timed = timed if any(each.fixes.any() for each in timed) else []

    def parts(self) -> Parts:
        risk = self.risk()
        count = Part(
            fitting.fit_count(self.examples, risk.predictor.columns),
            self._rate("expected_fixes", FIXES, levels.fit_level),
        )
        if fitting.positives(self.examples, CHANGE) >= FEWEST_POSITIVES:
            change = self._probability("maintainability_risk", CHANGE, fitting.fit_rate)
        else:
            change = self._bundled("change risk").maintainability_risk
        fixed = [example for example in self.examples if example.method_fixes.any()]
        if sum((example.method_fixes > 0).sum() for example in fixed) >= FEWEST_POSITIVES:
            share = fitting.fit_method_share(
                fixed, count, self._usable(training_inputs("method"), fixed)
            )
        else:
            share = self._bundled("the spread over methods").method_share
        return Parts(risk, count, change, share, self._spread(count.rate))

    def risk(self) -> Part:
        return self._probability("risk", FIXES, levels.fit_level)

    def _probability(self, name: str, label: Label, fit_rate: _FitRate) -> Part:
        inputs = self._usable(self.training_set.class_inputs, self.examples)
        predictor, slope = fitting.fit_probability(self.examples, label, inputs, self.recipe)
        rate = self._rate(name, lambda each: label(each).clip(0, 1), fit_rate)
        return Part(predictor, rate, slope)

    def _rate(self, name: str, label: Label, fit: _FitRate) -> Predictor:
        if any((label(example) > 0).any() for example in self.timed):
            return fit(self.timed, label, self._usable(training_inputs("repository"), self.timed))
        part: Part = getattr(self._bundled("a repository's rate of fixes"), name)
        return part.rate

    def _spread(self, rate: Predictor) -> Spread:
        if spread := levels.fit_spread(rate, self.timed):
            return spread
        self.borrowed.append("the forecast's range")  # it serves any horizon
        return self._of(load_model(None)).spread

    def _usable(self, inputs: list[str], examples: Sequence[Example]) -> list[str]:
        wanted = inputs if self.history else without_history(inputs)
        usable = [name for name in wanted if all(source_of(name) in e.features for e in examples)]
        if not usable:
            raise MetrixError("the data sets have no metric in common")
        return usable

    def _bundled(self, part: str) -> Parts:
        return self._of(_borrow(self.training_set, part, self.borrowed))

    def _of(self, model: Model) -> Parts:
        return model.with_history if self.history else model.static


def _shows_rate(example: Example, horizon_days: int) -> bool:
    """Say whether an example covers a whole repository for exactly the horizon."""
    classes = example.features.get("repository_classes", [0])[0]
    return example.end - example.start == horizon_days * DAY and bool(classes == len(example.fixes))


def _borrow(training_set: TrainingSet, part: str, borrowed: list[str]) -> Model:
    bundled = load_model(None)
    if bundled.horizon_days != training_set.horizon_days:
        raise MetrixError(
            f"this data cannot train {part}, and the bundled model's is for "
            f"{bundled.horizon_days} days; leave out --horizon, or train on more repositories"
        )
    borrowed.append(part)
    return bundled
