"""A small shop in which one method has a record of fixes, and edits to make to it."""

from metrix.scoring.plan import Budget
from metrix.usecases.options import Options
from metrix.usecases.scan import Request, scan

CART, TILL = "src/shop/Cart.java", "src/shop/Till.java"


def java(name, statements=(), members=()):
    """Return a class whose `statements` start on line 5, and whose `members` follow `total`."""
    body = ["int n = price;", *statements, "return n;"]
    lines = ["package shop;", f"class {name} {{", "int total(int price) {", *body, "}", *members]
    return "\n".join([*lines, "int count() {", "return 1;", "}", "}"]) + "\n"


def shop(repo):
    """Tag v1 on two equal classes, of which Cart was fixed six times on the way."""
    repo.commit("Add the shop", {CART: java("Cart"), TILL: java("Till")})
    for turn in range(6):
        code = java("Cart", ["n = n + 1;"] * (turn % 2 == 0))
        repo.commit("fix: the total is wrong", {CART: code}, days=20)
    repo.git("tag", "v1")
    return repo


def scanned(repo, since="v1", budget="100%", path="", **options):
    request = Request(since=since, budget=budget and Budget.parse(budget))
    chosen = Options(jobs=1, **options)
    return scan(chosen.open(repo.path / path), chosen, request).value


def expected(repo, files):
    """Return the fixes to expect if the working tree held these files."""
    repo.write(files)
    found = scanned(repo).ranking.change.expected_fixes
    repo.git("checkout", "-q", ".")
    return found
