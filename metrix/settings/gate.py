"""The `[check]` table: what makes `metrix check` fail."""

from typing import Annotated, Literal

import msgspec

RuleName = Literal["complex-method", "complex-class", "risky-class", "risky-change"]
_Count = Annotated[int, msgspec.Meta(ge=1)]
_Chance = Annotated[float, msgspec.Meta(ge=0, le=1)]


class Exemption(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Findings that do not fail the gate. They must match everything that it names."""

    reason: str
    name: str | None = None
    """A qualified class name, or `Class.method`, with `*` for any text."""
    path: str | None = None
    """A pattern as in .gitignore."""
    rule: RuleName | None = None

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise ValueError("an exemption needs a reason")
        if not (self.name or self.path or self.rule):
            raise ValueError("an exemption needs a name, a path or a rule")


class GateSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A rule fires when code ends above its level and gained at least its growth, in branches."""

    method_complexity: _Count = 25
    method_growth: _Count = 12
    class_complexity: _Count = 150
    class_growth: _Count = 75
    class_risk: _Chance = 0.5
    risky_class_growth: _Count = 40
    change_risk: _Chance | None = None
    exempt: tuple[Exemption, ...] = ()
