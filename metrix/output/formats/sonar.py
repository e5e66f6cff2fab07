"""SonarQube's generic issue format. It would file every SARIF result as a security issue."""

from typing import TYPE_CHECKING

from metrix.output.formats import of_remarks
from metrix.output.text import as_json, printable

if TYPE_CHECKING:
    from metrix.output.ci.remarks import Remark


def _sonar(remarks: list["Remark"], command: str) -> bytes:
    from metrix.gate_rules import RULES
    from metrix.output.ci.remarks import DESCRIPTIONS

    if command == "check":  # any issue can fail a quality gate, which advice must not
        remarks = [remark for remark in remarks if remark.rule in RULES]
    # A severity belongs to a rule, not to an issue. Only what fails the check is above the lowest.
    failing = {remark.rule for remark in remarks if remark.level == "error"}
    used = {remark.rule for remark in remarks}
    rules = [
        {
            "id": name,
            "name": rule.title,
            "description": f"{rule.meaning} {rule.help}",
            "engineId": "metrix",
            "cleanCodeAttribute": "FOCUSED",
            "impacts": [
                {
                    "softwareQuality": "MAINTAINABILITY",
                    "severity": "HIGH" if name in failing else "LOW",
                }
            ],
        }
        for name, rule in DESCRIPTIONS.items()
        if name in used
    ]
    return as_json({"rules": rules, "issues": list(map(_issue, remarks))})


def _issue(remark: "Remark") -> dict[str, object]:
    place = {
        "message": printable(remark.message),
        "filePath": remark.path,
        "textRange": {"startLine": remark.line},
    }
    return {"ruleId": remark.rule, "primaryLocation": place}


FORMAT = of_remarks(_sonar)
