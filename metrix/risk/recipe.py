"""What a model is trained on and with. models/README.md has the scores that chose the defaults."""

from typing import Any, NamedTuple

from metrix.risk.features import FEATURES, RELATIVE, source_of

_CLASS_FEATURES = """
    loc size1 halstead_distinct_operands branches wmc rfc cbo ce dit noc lcom lcom_lh
    nulls concurrency catches throws deprecated is_interface is_example
    commits_45d commits_180d growth fresh_share change_entropy age_days authors_720d
    fixes_45d fixes_180d fixes_720d tested_fixes fixed_complexity
    package_commits package_fixes module_fixes namesake_fixes partner_fixes
"""
_METHOD_FEATURES = """
    method_loc method_cc method_max_nesting method_parameters method_calls method_share
    method_is_routine method_is_constructor method_class_loc
    method_commits_180d method_commits_720d method_fixes_720d method_added_720d method_idle_days
"""
_REPOSITORY_FEATURES = """
    repository_classes repository_loc repository_fixes_45d repository_fixes_180d
    repository_fixes_720d
"""

CLASS_INPUTS = [RELATIVE + name for name in _CLASS_FEATURES.split()]
METHOD_INPUTS = [
    *_METHOD_FEATURES.split(),
    "relative_method_class_fixes_720d",
    "relative_method_class_commits_180d",
]
REPOSITORY_INPUTS = _REPOSITORY_FEATURES.split()
INPUTS = [*CLASS_INPUTS, *METHOD_INPUTS, *REPOSITORY_INPUTS]


class Recipe(NamedTuple):
    """The stages of the pipeline for risk and change risk, by name."""

    selector: str = "lasso"
    sampler: str = "none"
    noise_filter: str = "none"
    learner: str = "additive"
    seed: int = 0

    def __str__(self) -> str:
        return " + ".join(name for name in self[:-1] if name != "none")  # type: ignore[misc]

    def pipeline(self) -> Any:
        """Return a new pipeline of these stages."""
        from sklearn.feature_selection import SelectFromModel
        from sklearn.linear_model import Lasso

        from metrix.learn.additive import AdditiveClassifier
        from metrix.learn.registry import build_pipeline

        learner = {
            "additive": AdditiveClassifier(knots=5, ridge=2e-4, smoothing=2e-3),
        }.get(self.learner, self.learner)
        lasso = self.selector == "lasso"
        built = build_pipeline(
            None if lasso else self.selector, self.sampler, self.noise_filter, learner, self.seed
        )
        if lasso:
            built.steps.insert(
                0, ("selector", SelectFromModel(Lasso(2e-4, precompute=True, max_iter=5000)))
            )
        return built


def without_history(inputs: list[str]) -> list[str]:
    """Return the inputs that the code alone can give."""
    return [name for name in inputs if not FEATURES[source_of(name)].needs_history]
