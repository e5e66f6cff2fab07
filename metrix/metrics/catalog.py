"""Every metric, once. Rows, CSV headers, `metrix explain` and docs/metrics.md all read this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from metrix.metrics.definitions import (
    cohesion,
    complexity,
    coupling,
    design,
    inheritance,
    methods,
    relations,
    size,
)


@dataclass(frozen=True)
class Metric:
    """A metric, named after the function that computes it, and defined by its docstring."""

    key: str
    level: str
    """"method", "class" or "project". A package has the metrics of a project."""
    suite: str
    title: str
    doc: str
    compute: Callable[..., Any] | None = None


def _metrics(level: str, *entries: tuple[str, str, Callable[..., Any]]) -> dict[str, Metric]:
    return {
        compute.__name__: Metric(
            compute.__name__,
            level,
            suite,
            title,
            " ".join((compute.__doc__ or "").split()),
            compute,
        )
        for suite, title, compute in entries
    }


def _attribute(key: str, weights: dict[str, float]) -> Metric:
    terms = " ".join(
        f"{'−+'[weight > 0]} {abs(weight)} `{name}`" for name, weight in weights.items()
    )
    doc = (
        f"{terms.removeprefix('+ ')}. A class metric stands for its mean over the classes. "
        "Each value is first divided by the same value in the base release."
    )
    return Metric(key, "project", "QMOOD", key.capitalize(), doc)


METHOD_METRICS = _metrics(
    "method",
    ("Size", "Lines of code", methods.loc),
    ("McCabe", "Cyclomatic complexity", methods.cc),
    ("Other", "Cognitive complexity", methods.cognitive),
    ("Other", "Deepest nesting", methods.max_nesting),
    ("McCabe", "Essential complexity", methods.essential),
    ("McCabe", "Design complexity", methods.design_complexity),
    ("Size", "Parameters", methods.parameters),
    ("Size", "Calls", methods.calls),
)

CLASS_METRICS = _metrics(
    "class",
    ("CK", "Weighted methods per class", complexity.wmc),
    ("CK", "Depth of inheritance tree", inheritance.dit),
    ("CK", "Number of children", relations.noc),
    ("CK", "Coupling between objects", relations.cbo),
    ("CK", "Response for a class", coupling.rfc),
    ("CK", "Lack of cohesion in methods", cohesion.lcom),
    ("Li-Henry", "Number of methods", size.nom),
    ("Li-Henry", "Message-passing coupling", coupling.mpc),
    ("Li-Henry", "Data abstraction coupling", coupling.dac),
    ("Li-Henry", "Lack of cohesion, as groups of methods", cohesion.lcom_lh),
    ("Li-Henry", "Size in semicolons", size.size1),
    ("Li-Henry", "Size in members", size.size2),
    ("QMOOD", "Data access metric", size.dam),
    ("QMOOD", "Measure of aggregation", coupling.moa),
    ("QMOOD", "Measure of functional abstraction", inheritance.mfa),
    ("QMOOD", "Cohesion among methods", cohesion.cam),
    ("QMOOD", "Number of public methods", size.npm),
    ("QMOOD", "Number of polymorphic methods", relations.nop),
    ("QMOOD", "Direct class coupling", coupling.dcc),
    ("PROMISE", "Efferent coupling", coupling.ce),
    ("PROMISE", "Afferent coupling", relations.ca),
    ("PROMISE", "Lack of cohesion, after Henderson-Sellers", cohesion.lcom3),
    ("PROMISE", "Inheritance coupling", inheritance.ic),
    ("PROMISE", "Coupling between methods", inheritance.cbm),
    ("PROMISE", "Lines of code", size.loc),
    ("PROMISE", "Average method size", size.amc),
    ("McCabe", "Highest cyclomatic complexity", complexity.max_cc),
    ("McCabe", "Mean cyclomatic complexity", complexity.avg_cc),
    ("McCabe", "Essential complexity", complexity.essential),
    ("McCabe", "Design complexity", complexity.design_complexity),
    ("Other", "Cognitive complexity", complexity.cognitive),
    ("Other", "Deepest nesting", complexity.max_nesting),
    ("Other", "Tight class cohesion", cohesion.tcc),
    ("Halstead", "Operators", size.halstead_operators),
    ("Halstead", "Operands", size.halstead_operands),
    ("Halstead", "Distinct operators", size.halstead_distinct_operators),
    ("Halstead", "Distinct operands", size.halstead_distinct_operands),
    ("Halstead", "Volume", size.halstead_volume),
    ("Halstead", "Difficulty", size.halstead_difficulty),
    ("Halstead", "Effort", size.halstead_effort),
)

PROJECT_METRICS = _metrics(
    "project",
    ("QMOOD", "Design size in classes", design.dsc),
    ("QMOOD", "Number of hierarchies", design.noh),
    ("QMOOD", "Average number of ancestors", design.ana),
) | {key: _attribute(key, weights) for key, weights in design.ATTRIBUTES.items()}

METRICS = METHOD_METRICS | CLASS_METRICS | PROJECT_METRICS
"""Every key. Where a method and a class share one, this has the class's."""

CONSTRUCTS = {
    "concurrency": "`synchronized`, `volatile`, and threading and java.util.concurrent types used",
    "nulls": "`null` literals",
    "catches": "`catch` clauses",
    "throws": "`throw` statements",
    "casts": "casts",
    "loops": "loops",
    "strings": "string literals",
    "field_writes": "assignments to its own fields, outside constructors and initialisers",
    "deprecated": "1 if it is annotated as deprecated",
}
"""What each key of `ClassRow.constructs` counts."""
