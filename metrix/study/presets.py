"""The published studies' grids and protocols."""

from collections.abc import Sequence
from dataclasses import dataclass

from metrix.learn.selectors import fixed
from metrix.study.pipelines import Axis, Pipeline, grid


@dataclass(frozen=True)
class Preset:
    """A study's design. The defaults are those of a study without a preset."""

    pipelines: Sequence[Pipeline] = ()
    protocol: str = "cv"
    measure: str = "auc"
    pooled: bool = False
    labels: Sequence[str] = ()
    feature_sets: Sequence[Sequence[str]] = ()
    one_sided: bool = False
    control_selector: str | None = None
    """If given, each data set also compares the selectors with this one, learners being blocks."""


def _axis(kind: str, names: str) -> Axis:
    return kind, names.split()


def _mined_or_published(names: Sequence[str], **ours: str) -> list[Sequence[str]]:
    """Return a study's metrics as `mine` names them, and as the study does."""
    return [[ours.get(name, name) for name in names], names]


def _bly19() -> list[Pipeline]:
    selectors = _axis("selector", "cfs-greedy chi2 ig gr pca relieff relieff-weighted su")
    learners = _axis("learner", "nb rf knn mlp svm c45 stump lr")
    treatments = _axis("sampler", "smote rus"), _axis("noise filter", "none ipf inffc")
    return grid(learners) + grid(selectors, learners) + grid(selectors, *treatments, learners)


def _cp23() -> list[Pipeline]:
    features = _axis("selector", "promise ck-loc iterative-ig")
    cleaning = _axis("noise filter", "duplicates"), _axis("noise filter", "iqr")
    prepared = *cleaning, _axis("sampler", "ros"), features
    optimised = _axis("selector", "forest-optimiser"), _axis("learner", "rf")
    return (
        grid(features, _axis("sampler", "none nn-filter"), _axis("learner", "nb"))
        + grid(features, _axis("learner", "gis"))
        + grid(*prepared, _axis("learner", "knn ann"))
        + grid(*prepared, _axis("selector", "none ann-filter"), *optimised)
    )


PRESETS = {
    "gc22": Preset(
        grid(
            _axis("noise filter", "iqr"),
            _axis("sampler", "imps"),
            _axis("selector", "none su-tuned rf-importance-tuned cfs-plain"),
            _axis(
                "learner",
                "svm-radial rf-tuned cart knn-tuned bagged-cart gp c45-tuned cforest-tuned",
            ),
        ),
        protocol="holdout",
        labels=("change",),
        feature_sets=_mined_or_published(fixed.LI_HENRY, lcom="lcom_lh"),
        control_selector="su-tuned",
    ),
    "bly19": Preset(_bly19()),
    "cp23": Preset(_cp23(), protocol="cross-project", measure="f1", one_sided=True),
    "bal21": Preset(
        grid(_axis("selector", "rahmfwfs rmffs ewfs iwss iwssr"), _axis("learner", "nb c45"))
    ),
    "ms18": Preset(
        grid(
            _axis("selector", "cfs"),
            _axis(
                "learner",
                "mlp lr bagging adaboost logitboost nb bayes-net random-tree reptree "
                "decision-table rf voted-perceptron svm c45",
            ),
        ),
        pooled=True,
        feature_sets=_mined_or_published(fixed.MS18, wmc="nom"),
    ),
}
