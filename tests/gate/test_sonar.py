"""`--format sonar`, held to what SonarQube's importer requires."""

import json

from tests.gate.sources import CART, PARSER, java


def issues_of(done):
    """Return each issue's rule, severity, file and line."""
    document = json.loads(done.stdout)
    severities = {}
    for rule in document["rules"]:
        assert all(rule[key] for key in ("id", "name", "engineId", "cleanCodeAttribute"))
        (impact,) = rule["impacts"]
        assert impact["softwareQuality"] == "MAINTAINABILITY" and rule["id"] not in severities
        severities[rule["id"]] = impact["severity"]
    found = set()
    for issue in document["issues"]:
        rule, place = issue.pop("ruleId"), issue.pop("primaryLocation")
        assert place["message"] and not issue  # a severity here would be refused
        found.add((rule, severities[rule], place["filePath"], place["textRange"]["startLine"]))
    return found


def test_a_check_carries_its_findings_and_no_advice(shop, metrix):
    assert issues_of(metrix("check", shop.path, "--format", "sonar")) == set()
    shop.write({CART: java("Cart", total=30)})
    done = metrix("check", shop.path, "--format", "sonar")
    assert (done.returncode, issues_of(done)) == (1, {("complex-method", "HIGH", CART, 6)})
    advised = metrix("check", shop.path, "--format", "sonar", "--exit-zero")
    assert issues_of(advised) == {("complex-method", "LOW", CART, 6)}


def test_a_scan_places_each_class_on_its_first_line(shop, metrix):
    found = issues_of(metrix("scan", shop.path, "--format", "sonar"))
    assert found == {("fix-risk", "LOW", CART, 2), ("fix-risk", "LOW", PARSER, 2)}
