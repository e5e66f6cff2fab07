"""Features made from other features: a class's surroundings, its methods, the whole repository."""

import inspect
import re
from collections.abc import Callable
from functools import partial

import numpy as np

from metrix.history.activity import Column
from metrix.risk.columns import COUNTED, Feature, counted
from metrix.risk.subject import Indexes, Subject, numbered

Compute = Callable[[Subject], Column]

DERIVED: dict[str, Feature] = {}
_LAST_WORD = re.compile(r"[A-Z]?[^A-Z.]*$")
_EXAMPLE = re.compile(r"(?i)(?:^|[-_/])(?:example|sample|demo|tutorial)s?[-_/]")
_ACCESSOR = re.compile(r"(?:get|set|is)[A-Z]")
_OF_OBJECT = frozenset({"toString()", "hashCode()", "equals(Object)"})


def _feature(*, history: bool = False, unit: float = 1) -> Callable[[Compute], Compute]:
    def register(compute: Compute) -> Compute:
        doc = " ".join((inspect.getdoc(compute) or "").split())
        DERIVED[compute.__name__] = Feature(doc, compute, history, unit)
        return compute

    return register


@_feature()
def branches(subject: Subject) -> Column:
    """`wmc` less `nom`: the decisions in its code."""
    return np.maximum(counted(subject, "wmc") - counted(subject, "nom"), 0)


@_feature()
def is_interface(subject: Subject) -> Column:
    """1 for an interface."""
    return np.array([row.kind == "interface" for row in subject.classes], float)


@_feature()
def is_example(subject: Subject) -> Column:
    """1 in a module or package of examples, samples, demos or tutorials. The placeholder packages
    com.example and org.example do not count, nor does a word that all folders share."""
    folders = {row.path.rpartition("/")[0] for row in subject.classes}
    marked = {
        folder
        for folder in folders
        if _EXAMPLE.search(re.sub(r"\b(?:com|org)/example(?:/demo)?\b", "", f"{folder}/"))
    }
    if len(marked) == len(folders):
        marked.clear()
    return np.array([row.path.rpartition("/")[0] in marked for row in subject.classes], float)


@_feature(history=True, unit=0.1)
def fresh_share(subject: Subject) -> Column:
    """`added_180d` over (`loc` + 5), at most 3: how much of it is newly written."""
    return np.minimum(counted(subject, "added_180d") / (counted(subject, "loc") + 5), 3)


@_feature(history=True, unit=0.1)
def tested_fixes(subject: Subject) -> Column:
    """`fixes_720d`, of the commits that also edit a test."""
    past = subject.past
    with_test = past.commits.tests[past.edits.commit] > 0
    return past.total(past.decay(720) * past.focus * past.fix_chance * with_test)


@_feature(history=True)
def fixed_complexity(subject: Subject) -> Column:
    """The sum over its methods of `cc` times ln(1 + 3 `fixes_720d`)."""
    each = np.log1p(3 * counted(subject, "method_fixes_720d")) * counted(subject, "method_cc")
    return np.bincount(subject.class_of_method, each, len(subject.classes)).astype(float)


@_feature(history=True, unit=0.1)
def package_commits(subject: Subject) -> Column:
    """The mean of ln(1 + 10 `commits_180d`) over the other classes in its folder."""
    return _among_others(subject.folders, _scaled(subject, "commits_180d"), prior=1)


@_feature(history=True, unit=0.1)
def package_fixes(subject: Subject) -> Column:
    """The mean of ln(1 + 10 `fixes_720d`) over the other classes in its folder."""
    return _among_others(subject.folders, _scaled(subject, "fixes_720d"), prior=1)


@_feature(history=True, unit=0.1)
def module_fixes(subject: Subject) -> Column:
    """The mean of ln(1 + 10 `fixes_720d`) over the other classes of its source root, for their
    size: divided by their mean root of `loc`, relative to the repository's."""
    size = np.sqrt(counted(subject, "loc") + 1)
    fixes = _among_others(subject.modules, _scaled(subject, "fixes_720d"), prior=3)
    return fixes / _among_others(subject.modules, size / size.mean(), prior=3)


@_feature(history=True, unit=0.1)
def namesake_fixes(subject: Subject) -> Column:
    """The mean of ln(1 + 10 `fixes_720d`) over the other classes whose name ends in the same
    word, such as Parser."""
    words = [_LAST_WORD.findall(row.name.rpartition(".")[2])[0] for row in subject.classes]
    return _among_others(numbered(words), _scaled(subject, "fixes_720d"), prior=2)


@_feature(history=True, unit=0.1)
def partner_fixes(subject: Subject) -> Column:
    """The mean of ln(1 + 10 `fixes_720d`) over the classes that were edited together with it."""
    return subject.past.among_partners(_scaled(subject, "fixes_720d"), 360)


@_feature(history=True)
def package_fixed_classes(subject: Subject) -> Column:
    """Other classes in its folder that a fix edited in the last 365 days."""
    fixed = (counted(subject, "past_fixes_year") > 0).astype(float)
    others: Column = np.bincount(subject.folders, fixed)[subject.folders] - fixed
    return others


@_feature()
def method_is_routine(subject: Subject) -> Column:
    """1 for a method that is named as a getter or a setter, or that `Object` declares."""
    names = (method.name for method in subject.methods)
    return np.array([name in _OF_OBJECT or bool(_ACCESSOR.match(name)) for name in names], float)


@_feature()
def method_is_constructor(subject: Subject) -> Column:
    """1 for a constructor."""
    openings = [f"{row.name.rpartition('.')[2]}(" for row in subject.classes]
    pairs = zip(subject.methods, subject.class_of_method.tolist(), strict=True)
    return np.array([method.name.startswith(openings[owner]) for method, owner in pairs], float)


@_feature(unit=0.001)
def method_share(subject: Subject) -> Column:
    """Its share of its class's lines of code."""
    loc = np.maximum(counted(subject, "loc"), 1)[subject.class_of_method]
    return counted(subject, "method_loc") / loc


@_feature()
def repository_classes(subject: Subject) -> Column:
    """Classes in the repository."""
    return np.array([len(subject.classes)], float)


def _scaled(subject: Subject, name: str) -> Column:
    return np.log1p(counted(subject, name) / COUNTED[name].unit)


def _among_others(group: Indexes, values: Column, prior: float) -> Column:
    """Return the mean over the rest of each one's group, plus `prior` average members."""
    others = np.maximum(np.bincount(group, values)[group] - values, 0)
    mean: Column = (others + prior * values.mean()) / (np.bincount(group)[group] - 1 + prior)
    return mean


def _of_its_class(name: str, subject: Subject) -> Column:
    return counted(subject, name)[subject.class_of_method]


def _mean(name: str, subject: Subject) -> Column:
    return np.array([counted(subject, name).mean()])


for _name in ("loc", "fixes_720d", "commits_180d"):
    DERIVED[f"method_class_{_name}"] = COUNTED[_name]._replace(
        doc=f"Its class's `{_name}`.", compute=partial(_of_its_class, _name)
    )
for _name in ("loc", "fixes_45d", "fixes_180d", "fixes_720d"):
    DERIVED[f"repository_{_name}"] = COUNTED[_name]._replace(
        doc=f"The mean of `{_name}` over all classes.",
        compute=partial(_mean, _name),
        unit=COUNTED[_name].unit / 10,
    )
