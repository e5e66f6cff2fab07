"""The `[check]` table: what makes `metrix check` fail."""

import msgspec


class GateSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Thresholds and exemptions of the gate."""
