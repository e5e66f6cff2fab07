"""Features made from other features: a class's surroundings, its methods, the whole repository.

A function under `@_feature` is all that a new model input takes: training, mined tables, `study`
and the reasons find it here. Its name is the feature's, and its docstring the definition. A name
that starts with `method_` has a value for each method, and one with `repository_` a single value.
"""

import inspect
import re
from collections.abc import Callable
from functools import partial

import numpy as np

from metrix.features import wording
from metrix.features.columns import Column, Indexes, numbered
from metrix.features.context import FeatureContext
from metrix.features.counted import ABSOLUTE, COUNTED, RELATIVE, Feature, counted

Compute = Callable[[FeatureContext], Column]

DERIVED: dict[str, Feature] = {}
_BEFORE_LAST_WORD = re.compile(r".*(?:\.|(?=[A-Z]))|")
_EXAMPLE = re.compile(r"(?i)(?:^|[-_/])(?:example|sample|demo|tutorial)s?[-_/]")


def _feature(
    read_as: str | None,
    phrase: wording.Phrase | None = None,
    *,
    history: bool = False,
    unit: float = 1,
) -> Callable[[Compute], Compute]:
    def register(compute: Compute) -> Compute:
        doc = " ".join((inspect.getdoc(compute) or "").split())
        DERIVED[compute.__name__] = Feature(doc, compute, history, unit, phrase, read_as)
        return compute

    return register


@_feature(RELATIVE, wording.complexity)
def branches(context: FeatureContext) -> Column:
    """`wmc` less `nom`: the decisions in its code."""
    return np.maximum(counted(context, "wmc") - counted(context, "nom"), 0)


@_feature(RELATIVE, wording.flag("is_interface", "an interface"))
def is_interface(context: FeatureContext) -> Column:
    """1 for an interface."""
    return np.array([kind == "interface" for kind in context.classes.kinds], float)


@_feature(RELATIVE, wording.flag("is_example", "example code"))
def is_example(context: FeatureContext) -> Column:
    """1 in a module or package of examples, samples, demos or tutorials. The placeholder packages
    com.example and org.example do not count, nor does a word that all folders share."""
    folders = set(context.folder_names)
    marked = {
        folder
        for folder in folders
        if _EXAMPLE.search(re.sub(r"\b(?:com|org)/example(?:/demo)?\b", "", f"{folder}/"))
    }
    if len(marked) == len(folders):
        marked.clear()
    return np.array([folder in marked for folder in context.folder_names], float)


@_feature(RELATIVE, wording.activity, history=True, unit=0.1)
def fresh_share(context: FeatureContext) -> Column:
    """`added_180d` over (`loc` + 5), at most 3: how much of it is newly written."""
    return np.minimum(counted(context, "added_180d") / (counted(context, "loc") + 5), 3)


@_feature(RELATIVE, wording.fixes, history=True, unit=0.1)
def tested_fixes(context: FeatureContext) -> Column:
    """`fixes_720d`, of the commits that also edit a test."""
    past = context.past
    with_test = past.commits.tests[past.edits.commit] > 0
    return past.total(past.decay(720) * past.focus * past.fix_chance * with_test)


@_feature(RELATIVE, wording.fixes, history=True)
def fixed_complexity(context: FeatureContext) -> Column:
    """The sum over its methods of `cc` times ln(1 + 3 `fixes_720d`)."""
    each = np.log1p(3 * counted(context, "method_fixes_720d")) * counted(context, "method_cc")
    return np.bincount(context.class_of_method, each, len(context.classes)).astype(float)


@_feature(RELATIVE, wording.package, history=True, unit=0.1)
def package_commits(context: FeatureContext) -> Column:
    """The mean of ln(1 + 10 `commits_180d`) over the other classes in its folder."""
    return _among_others(context.folders, _scaled(context, "commits_180d"), prior=1)


@_feature(RELATIVE, wording.package, history=True, unit=0.1)
def package_fixes(context: FeatureContext) -> Column:
    """The mean of ln(1 + 10 `fixes_720d`) over the other classes in its folder."""
    return _among_others(context.folders, _scaled(context, "fixes_720d"), prior=1)


@_feature(
    RELATIVE, wording.fix_prone("its module looks", "fixes_in_module"), history=True, unit=0.1
)
def fixes_in_module(context: FeatureContext) -> Column:
    """The mean of ln(1 + 10 `fixes_720d`) over the other classes of its module, for their size:
    divided by their mean root of `loc`, relative to the repository's."""
    return _fixes_for_size(context, context.modules)


# Saved models may name this one. Training reads `fixes_in_module` in its place.
@_feature(None, wording.fix_prone("its source root looks", "module_fixes"), history=True, unit=0.1)
def module_fixes(context: FeatureContext) -> Column:
    """As `fixes_in_module`, over the other classes of its source root."""
    places = zip(context.classes.paths, context.classes.packages, strict=True)
    roots = [path.rsplit("/", package.count(".") + 2)[0] for path, package in places]
    return _fixes_for_size(context, numbered(roots))


@_feature(
    RELATIVE,
    wording.fix_prone("classes named like it look", "namesake_fixes"),
    history=True,
    unit=0.1,
)
def namesake_fixes(context: FeatureContext) -> Column:
    """The mean of ln(1 + 10 `fixes_720d`) over the other classes whose name ends in the same
    word, such as Parser."""
    words = [_BEFORE_LAST_WORD.sub("", name, count=1) for name in context.classes.names]
    return _among_others(numbered(words), _scaled(context, "fixes_720d"), prior=2)


@_feature(
    RELATIVE,
    wording.fix_prone("classes that change with it look", "partner_fixes"),
    history=True,
    unit=0.1,
)
def partner_fixes(context: FeatureContext) -> Column:
    """The mean of ln(1 + 10 `fixes_720d`) over the classes that were edited together with it."""
    return context.past.among_partners(_scaled(context, "fixes_720d"), 360)


@_feature(None, history=True)
def package_fixed_classes(context: FeatureContext) -> Column:
    """Other classes in its folder that a fix edited in the last 365 days."""
    fixed = (counted(context, "past_fixes_year") > 0).astype(float)
    others: Column = np.bincount(context.folders, fixed)[context.folders] - fixed
    return others


@_feature(ABSOLUTE)
def method_is_routine(context: FeatureContext) -> Column:
    """1 for a method that is named as a getter or a setter, or that `Object` declares."""
    return context.classes.method_column("is_routine").astype(float)


@_feature(ABSOLUTE)
def method_is_constructor(context: FeatureContext) -> Column:
    """1 for a constructor."""
    return context.classes.method_column("is_constructor").astype(float)


@_feature(ABSOLUTE, unit=0.001)
def method_share(context: FeatureContext) -> Column:
    """Its share of its class's lines of code."""
    loc = np.maximum(counted(context, "loc"), 1)[context.class_of_method]
    return counted(context, "method_loc") / loc


@_feature(ABSOLUTE)
def repository_classes(context: FeatureContext) -> Column:
    """Classes in the repository."""
    return np.array([len(context.classes)], float)


@_feature(ABSOLUTE, history=True)
def repository_pace(context: FeatureContext) -> Column:
    """Edits of its classes in a year, each by its commit's chance of being a fix, over the root of
    that commit's production files. An edit's say is halved for every 90 days of age."""
    past = context.past
    return np.array([past.yearly(past.fix_chance * past.focus, 90)])


@_feature(ABSOLUTE, history=True)
def repository_fixes_a_year(context: FeatureContext) -> Column:
    """Edits of its classes by bug fixes in a year, other than a class's first. An edit's say is
    halved for every 180 days of age."""
    past = context.past
    is_first = np.diff(past.edits.unit, prepend=-1) > 0
    return np.array([past.yearly(past.is_fix & ~is_first, 180)])


@_feature(ABSOLUTE, history=True)
def repository_age_days(context: FeatureContext) -> Column:
    """The `age_days` of its oldest class."""
    return np.array([context.past.days.max(initial=0)])


def _scaled(context: FeatureContext, name: str) -> Column:
    return np.log1p(counted(context, name) / COUNTED[name].unit)


def _fixes_for_size(context: FeatureContext, group: Indexes) -> Column:
    size = np.sqrt(counted(context, "loc") + 1)
    fixes = _among_others(group, _scaled(context, "fixes_720d"), prior=3)
    return fixes / _among_others(group, size / size.mean(), prior=3)


def _among_others(group: Indexes, values: Column, prior: float) -> Column:
    """Return the mean over the rest of each one's group, plus `prior` average members."""
    others = np.maximum(np.bincount(group, values)[group] - values, 0)
    mean: Column = (others + prior * values.mean()) / (np.bincount(group)[group] - 1 + prior)
    return mean


def _of_its_class(name: str, context: FeatureContext) -> Column:
    return counted(context, name)[context.class_of_method]


def _mean(name: str, context: FeatureContext) -> Column:
    return np.array([counted(context, name).mean()])


for _name, _read_as in {"loc": ABSOLUTE, "fixes_720d": RELATIVE, "commits_180d": RELATIVE}.items():
    DERIVED[f"method_class_{_name}"] = COUNTED[_name]._replace(
        doc=f"Its class's `{_name}`.", compute=partial(_of_its_class, _name), read_as=_read_as
    )
for _name in ("loc", "fixes_45d", "fixes_180d", "fixes_720d"):
    DERIVED[f"repository_{_name}"] = COUNTED[_name]._replace(
        doc=f"The mean of `{_name}` over all classes.",
        compute=partial(_mean, _name),
        unit=COUNTED[_name].unit / 10,
        read_as=ABSOLUTE,
    )
