"""What the model of a change reads of each changed line, in training and in scoring alike.

A saved model names its inputs, so one whose meaning changes must get a new name.
"""

import numpy as np

from metrix.changes.diff import Diff
from metrix.changes.lines import NO_UNIT
from metrix.features.catalog import feature, log_scale
from metrix.features.columns import Column, Indexes
from metrix.features.fix_proneness import fix_proneness
from metrix.features.line_syntax import repetitions, syntax_counts
from metrix.history.log import parents_of
from metrix.scoring.scorer import Scores

_OF_THE_EDIT = (
    *("tokens", "calls", "conditions", "depth", "declares"),
    *("is_annotation", "is_punctuation", "is_unfinished", "is_new"),
)
OF_THE_PAST = ("unit_fixes", "nearby_fixes", "repository_fixes")
"""These are missing where there is no history before the change."""
FIXES_INPUTS = (*_OF_THE_EDIT, "deleted", *OF_THE_PAST)
"""None of these moves when another hunk is edited, or when commits are split or squashed."""
RISING = frozenset({"tokens", "calls", "conditions", "depth", "deleted", *OF_THE_PAST})
"""More of these never means fewer fixes."""
MARKS_INPUTS = (
    *_OF_THE_EDIT,
    *("logs", "throws", "is_deletion", "is_outside_units"),
    *("unit_risk", "unit_lines", "unit_changed_lines"),
    *("in_new_class", "class_fixes", "copies", "lookalikes"),
)

_FEW_UNIT_FIXES = 0.3
_FEW_NEARBY_FIXES = 0.1
_CLASS_WEIGHT = 0.25  # the fixes of a package tell more than those of one class
_LEAST_RISK = 1e-9


def line_inputs(scores: Scores, diff: Diff) -> dict[str, Column]:
    """Return the inputs for `diff.lines`, of which there must be some. Counts are logarithmic."""
    lines = diff.lines
    texts = [line.text for line in lines]
    counts = syntax_counts(texts)
    for name in ("depth", "deleted", "is_new", "in_new_class"):
        counts[name] = np.array([getattr(line, name) for line in lines], float)
    counts["is_deletion"] = counts["deleted"].clip(0, 1)
    owners, units = np.array([(line.owner, line.unit) for line in lines]).T
    _, place, sizes = np.unique([owners, units], axis=1, return_inverse=True, return_counts=True)
    counts["is_outside_units"] = (units == NO_UNIT).astype(float)
    counts["unit_changed_lines"] = sizes[place.ravel()].astype(float)
    counts["unit_lines"] = _of_units(feature(scores.context, "method_loc"), units)
    counts |= repetitions(texts, owners.tolist())
    inputs = {name: log_scale(values, 1) for name, values in counts.items()}
    inputs["class_fixes"] = _class_fixes(scores)[owners]
    inputs["unit_risk"] = _unit_risk(scores, owners, units)
    return inputs | _of_the_past(scores, diff, owners, units)


def _unit_risk(scores: Scores, owners: Indexes, units: Indexes) -> Column:
    """Return the expected fixes per line of each unit, or outside units of the class.

    They are relative to the snapshot's mean, so they keep their scale under any class model.
    """
    class_lines, unit_lines = (feature(scores.context, n).clip(1) for n in ("loc", "method_loc"))
    of_class = (scores.expected_fixes / class_lines)[owners]
    method_fixes = scores.spread_over_methods(scores.context.class_of_method, among=owners)
    own = np.where(units == NO_UNIT, of_class, _of_units(method_fixes / unit_lines, units))
    mean = scores.expected_fixes.sum() / class_lines.sum()
    risk: Column = np.log((own + _LEAST_RISK) / (mean + _LEAST_RISK))
    return risk


def _class_fixes(scores: Scores) -> Column:
    """Return each class's fixes up to the snapshot, the change's own included."""
    if scores.timeline is None:
        return np.zeros(len(scores.context.classes))
    return scores.inputs(["fixes_180d"])["fixes_180d"]


def _of_the_past(scores: Scores, diff: Diff, owners: Indexes, units: Indexes) -> dict[str, Column]:
    if scores.timeline is None:
        return {}
    own_commits = parents_of(scores.timeline.git, scores.commit_ids[-1], diff.base)
    is_earlier = np.array([commit not in own_commits for commit in scores.commit_ids])
    if not is_earlier.any():
        return {}
    growth = sum(change.added - change.deleted for change in diff.changes)
    earlier_lines = max(float(feature(scores.context, "loc").sum()) - growth, 0)
    prone = fix_proneness(scores.context, is_earlier, earlier_lines)
    nearby = _CLASS_WEIGHT * prone.of_classes + prone.of_packages
    return {
        "unit_fixes": log_scale(_of_units(prone.of_units, units), _FEW_UNIT_FIXES),
        "nearby_fixes": log_scale(nearby[owners], _FEW_NEARBY_FIXES),
        "repository_fixes": np.full(len(units), np.log(prone.per_line)),
    }


def _of_units(values: Column, units: Indexes) -> Column:
    """Return each unit's value, and 0 for `NO_UNIT`."""
    return np.append(values, 0)[units]
