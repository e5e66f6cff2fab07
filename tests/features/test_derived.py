"""Each derived feature, on a project small enough to count."""

from math import log, sqrt

import pytest
from scipy.integrate import quad

from metrix.features.catalog import feature, model_inputs
from metrix.features.derived import DERIVED
from metrix.repo.modules import module_of
from metrix.repo.project import open_project
from metrix.runtime.workers import Runtime
from metrix.scoring.model import load_model
from metrix.scoring.scorer import Scorer
from tests.conftest import Repo

CART = "core/src/main/java/shop/Cart.java"
PRICE = "core/src/main/java/shop/PriceParser.java"
TAX = "core/src/main/java11/tax/TaxParser.java"
DEMO = "examples/src/main/java/use/Sale.java"

CART_CODE = """
    package shop;
    class Cart {
        Cart() {
        }
        int getSum(int n) {
            if (n > 0) n--;
            if (n > 9) n--;
            return n + %d;
        }
    }
"""
PRICE_CODE = """
    package shop;
    class PriceParser {
        int parse() {
            return %d;
        }
    }
"""
TAX_CODE = "package tax;\nclass TaxParser {\n}\n"
DEMO_CODE = "package use;\ninterface Sale {\n    String toString();\n}\n"

# Classes come in the order Cart, PriceParser, TaxParser, Sale;
# and methods as Cart(), getSum, parse, toString.
LOC = [9, 5, 2, 3]
# The commits are 1,440, 720 and 0 days old, and edit 4, 2 and 1 production files. A commit counts
# for 1 / √files, halved for each half-life of its age. The last two are fixes.
SHARED = 1 / sqrt(2)
FIXES = {days: [1 + (old := SHARED / 2 ** (720 / days)), old, 0, 0] for days in (45, 180, 720)}
FIRST = 1 / 2 / 2**8
COMMITS_180 = [fixes + FIRST for fixes in FIXES[180]]
F = [log(1 + 10 * fixes) for fixes in FIXES[720]]
C = [log(1 + 10 * commits) for commits in COMMITS_180]
SIZE = [4 * sqrt(loc + 1) / sum(sqrt(each + 1) for each in LOC) for loc in LOC]


def among(values, others_of_each, prior):
    """The mean over each class's others, and over `prior` classes of the overall mean."""
    usual = sum(values) / len(values)
    return [
        (sum(values[at] for at in others) + prior * usual) / (len(others) + prior)
        for others in others_of_each
    ]


def for_size(others):
    return [f / size for f, size in zip(among(F, others, 3), among(SIZE, others, 3), strict=True)]


def partners(in_first_commit, in_first_fix=None):
    """Commits weigh as above, with a half-life of 360 days; 0.1 of no partner is added."""
    first, fix = 1 / 2 / 16, 0 if in_first_fix is None else SHARED / 4
    return (first * in_first_commit / 3 + fix * (in_first_fix or 0)) / (first + fix + 0.1)


def in_a_year(faded_edits, half_life):
    """The record has 1,440 days, to which 10 are added, and its days fade as its edits do."""
    return 365 * faded_edits / quad(lambda day: 0.5 ** (day / half_life), 0, 1450)[0]


IN_FOLDER = [[1], [0], [], []]
EXPECTED = {
    "branches": [2, 0, 0, 0],
    "is_interface": [0, 0, 0, 1],
    "is_example": [0, 0, 0, 1],
    "fresh_share": [
        (9 / 256 + 1 / 16 + 1) / 14,
        (5 / 256 + 1 / 16) / 10,
        2 / 256 / 7,
        3 / 256 / 8,
    ],
    "tested_fixes": [SHARED / 2, SHARED / 2, 0, 0],  # only the first fix edits a test
    "fixed_complexity": [3 * log(1 + 3 * FIXES[720][0]), log(1 + 3 * FIXES[720][1]), 0, 0],
    "package_commits": among(C, IN_FOLDER, 1),
    "package_fixes": among(F, IN_FOLDER, 1),
    "fixes_in_module": for_size([[1, 2], [0, 2], [0, 1], []]),
    "module_fixes": for_size(IN_FOLDER),  # java11 is another source root of the same module
    "namesake_fixes": among(F, [[], [2], [1], []], 2),
    "partner_fixes": [
        partners(F[1], F[1]),
        partners(F[0], F[0]),
        partners(F[0] + F[1]),
        partners(F[0] + F[1]),
    ],
    "package_fixed_classes": [0, 1, 0, 0],
    "method_is_routine": [0, 1, 0, 1],
    "method_is_constructor": [1, 0, 0, 0],
    "method_share": [2 / 9, 5 / 9, 3 / 5, 1 / 3],
    "method_class_loc": [9, 9, 5, 3],
    "method_class_fixes_720d": [FIXES[720][at] for at in (0, 0, 1, 3)],
    "method_class_commits_180d": [COMMITS_180[at] for at in (0, 0, 1, 3)],
    "repository_classes": [4],
    "repository_age_days": [1440],
    "repository_pace": [in_a_year(1 + 2 * SHARED / 2**8, 90)],
    "repository_fixes_a_year": [in_a_year(1 + 2 / 2**4, 180)],
    "repository_loc": [19 / 4],
    **{f"repository_fixes_{days}d": [sum(fixes) / 4] for days, fixes in FIXES.items()},
}


@pytest.fixture(scope="module")
def context(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("derived"))
    files = {CART: CART_CODE % 0, PRICE: PRICE_CODE % 0, TAX: TAX_CODE, DEMO: DEMO_CODE}
    repo.commit("Start", files | {"metrix.toml": "[fixes]\npattern = '^Fix'\n"})
    test = {"core/src/test/java/shop/CartTest.java": "class CartTest {\n    int n;\n}\n"}
    repo.commit("Fix both", {CART: CART_CODE % 1, PRICE: PRICE_CODE % 1, **test}, days=720)
    repo.commit("Fix the cart", {CART: CART_CODE % 2}, days=720)
    return (
        Scorer(open_project(repo.path), load_model(None), Runtime()).score_project("HEAD").context
    )


@pytest.mark.parametrize("name", DERIVED)
def test_a_derived_feature_has_its_counted_values(context, name):
    assert feature(context, name).tolist() == pytest.approx(EXPECTED[name])


def test_an_input_is_a_logarithm_in_its_unit_less_the_snapshots_mean(context):
    inputs = model_inputs(
        lambda name: feature(context, name), ["fixes_720d", "relative_fixes_720d"]
    )
    assert inputs["fixes_720d"].tolist() == pytest.approx(F)
    assert inputs["relative_fixes_720d"].tolist() == pytest.approx([f - sum(F) / 4 for f in F])


@pytest.mark.parametrize(
    ("path", "package", "module"),
    [
        ("a/core/src/main/java/shop/Cart.java", "shop", "a/core"),
        ("src/shop/Cart.java", "shop", ""),
        ("core/java/org/shop/Cart.java", "org.shop", "core/java"),
        ("org/shop/Cart.java", "org.shop", ""),
        ("workshop/Cart.java", "shop", "workshop"),
        ("tools/Cart.java", "", "tools"),
        ("Cart.java", "", ""),
    ],
)
def test_a_module_is_the_folder_above_src_or_above_the_package(path, package, module):
    assert module_of(path, package) == module
