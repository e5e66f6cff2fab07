"""The gate's rules. Each is one class: its limits, when it fires, and all its wording.

A rule's fields are its keys under `[check]` in metrix.toml. Rules see plain numbers and import
nothing of metrix, so that the settings, the gate and the CI formats can all read this file.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal, NamedTuple

import msgspec

_Count = Annotated[int, msgspec.Meta(ge=1)]
_Chance = Annotated[float, msgspec.Meta(ge=0, le=1)]
_DEEP_NESTING = 4
_EXEMPT = "If it must stay as it is, exempt it with a reason under [[check.exempt]] in metrix.toml."

RULES: dict[str, type["Rule"]] = {}
"""By name. A method or a class gets the finding of the first rule that fires on it."""


class ChangedBody(NamedTuple):
    """A method's own code, or a method of an anonymous or local class in it."""

    cognitive: int
    new_branches: int
    new_block: int
    """Its cognitive complexity if it is new as a whole, or else that of its worst new block."""
    is_harder: bool
    """Whether it, or its method as a whole, is more complex than the code that it continues."""


class ChangedCode(NamedTuple):
    """A method or a class that a change leaves in place or adds."""

    name: str
    before: Mapping[str, float] | None
    """None if it is new."""
    after: Mapping[str, float]
    """Its metrics by key. A class also has `risk`."""
    gain: int
    """Its branches after, less those before."""
    growth: int
    """The part of the gain that did not move here from other code."""
    most_grown_method: str | None = None
    bodies: Sequence[ChangedBody] = ()
    """Those of a method."""
    inlined: int = 0
    """The part of a method's growth that came from helpers which it called."""
    inherited: int = 0
    """The cognitive complexity of the worst body that a method continues, here or elsewhere."""


class Rule(msgspec.Struct, frozen=True):
    """A subclass is in force once it is defined."""

    name: ClassVar[str]
    subject: ClassVar[Literal["method", "class", "change"]]
    title: ClassVar[str]
    meaning: ClassVar[str]
    help: ClassVar[str]

    def __init_subclass__(cls) -> None:
        RULES[cls.name] = cls

    def objection(self, code: ChangedCode) -> str | None:
        """Return the finding's message, if the rule fires on this method or class."""
        return None


class ComplexMethod(Rule, frozen=True):
    name = "complex-method"
    subject = "method"
    title = "A method became much harder to follow"
    meaning = (
        "A method's cognitive complexity is too high, and the change wrote its body, or added "
        "many branches to it."
    )
    help = f"Return early, or move groups of branches into methods of their own. {_EXEMPT}"

    method_complexity: _Count = 25
    method_growth: _Count = 12

    def objection(self, code: ChangedCode) -> str | None:
        limit = self.method_complexity
        # Old debt may take in its helpers, but inlining must not make a simple method complex.
        growth = code.growth - code.inlined * (code.inherited > limit)
        if not any(
            (body.new_block > limit and body.is_harder)
            or min(growth, body.new_branches) >= self.method_growth
            for body in code.bodies
            if body.cognitive > limit
        ):
            return None
        advice = "Move each group of branches into a method of its own."
        if (depth := code.after["max_nesting"]) >= _DEEP_NESTING:
            advice = f"It nests {depth} deep: return early, or extract the inner blocks."
        grew = _how_it_grew(code, "cognitive", "cognitive complexity")
        return f"{grew} (limit {limit}). {advice}"


class ComplexClass(Rule, frozen=True):
    name = "complex-class"
    subject = "class"
    title = "A class took on too much logic"
    meaning = "The change adds many branches to a class, and its complexity (WMC) is too high."
    help = f"Move the new logic into a class of its own. {_EXEMPT}"

    class_complexity: _Count = 150
    class_growth: _Count = 75

    def objection(self, code: ChangedCode) -> str | None:
        if code.growth < self.class_growth or code.after["wmc"] <= self.class_complexity:
            return None
        grew = _how_it_grew(code, "wmc", "complexity")
        return f"{grew} (limit {self.class_complexity}). {_advice_to_split(code)}"


class RiskyClass(Rule, frozen=True):
    name = "risky-class"
    subject = "class"
    title = "Much logic was added to a fix-prone class"
    meaning = "The change adds many branches to a class that was already likely to need a bug fix."
    help = ComplexClass.help

    class_risk: _Chance = 0.5
    risky_class_growth: _Count = 40

    def objection(self, code: ChangedCode) -> str | None:
        if code.growth < self.risky_class_growth or code.before is None:
            return None
        if min(code.before["risk"], code.after["risk"]) < self.class_risk:
            return None
        return (
            f"{code.name} gains {code.gain} branches, and its chance of needing a bug fix is "
            f"{code.after['risk']:.0%}. {_advice_to_split(code)}"
        )


class RiskyChange(Rule, frozen=True):
    name = "risky-change"
    subject = "change"
    title = "The change is likely to need a fix"
    meaning = (
        "Judged by its size, its spread and its files' past, its risk is above the team's limit."
    )
    help = "Split it into changes that can be reviewed one at a time."

    change_risk: _Chance | None = None

    def message(self, risk: float, largest_file: str) -> str:
        """Return what is said of a change whose risk is above the limit."""
        return (
            f"The chance that this change needs a bug fix is {risk:.0%} "
            f"(limit {self.change_risk:.0%}). "
            f"Split it into smaller changes; most of its new code is in {largest_file}."
        )


def _how_it_grew(code: ChangedCode, key: str, measure: str) -> str:
    if code.before is None:
        return f"{code.name} is new, with {code.gain} branches and a {measure} of {code.after[key]}"
    branches = "1 branch" if code.gain == 1 else f"{code.gain} branches"
    grew = f"gains {branches}" if code.gain > 0 else "is rewritten"
    return (
        f"{code.name} {grew}, and its {measure} goes from {code.before[key]} to {code.after[key]}"
    )


def _advice_to_split(code: ChangedCode) -> str:
    start = f", starting with {code.most_grown_method}" if code.most_grown_method else ""
    return f"Move the new logic into a class of its own{start}."
