"""Which tickets a commit message names."""

import pytest

from metrix.history.fixes.references import Home, main_ticket, own_tickets, repository_name

SHOP = Home(frozenset({"acme/shop", "acme/web/shop"}))


@pytest.mark.parametrize(
    ("message", "ticket"),
    [
        ("SHOP-123 export", "SHOP-123"),
        ("https://acme.atlassian.net/browse/SHOP-123", "SHOP-123"),
        ("Use UTF-8 and SHA-256", ""),
        ("Handle #12 (#45)", "#12"),
        ("修复#12的问题", "#12"),
        ("修复＃12", "#12"),
        ("fixes#12", "#12"),
        ("GH#12", "#12"),
        ("See https://example.com/guide/#12", ""),
        ("Work around [issue #12](https://github.com/other/lib/issues/12)", ""),
        ('Work around <a href="https://github.com/other/lib/issues/12">#12</a>', ""),
        ("Issue 12: round totals", "#12"),
        ("Closes gh-12", "#12"),
        ("Merge pull request #45 from ann/issues/12-totals", "#12"),
        ("See https://tracker.example.com/issues/12", ""),
        ("See Cart#12 and &#39;", ""),
        ("Paint it #00ff00", ""),
        ("Speed up totals (#45)", ""),
        ("Merge pull request #45 from ann/totals", ""),
        ("Merged in totals (pull request #45)", ""),
        ("Merged PR 45: round totals", ""),
        ("Rework PR #45", ""),
        ("Round totals\n\nSee merge request acme/shop!45", ""),
        ("https://github.com/acme/shop/pull/45", ""),
        ("https://gitlab.com/acme/shop/-/merge_requests/45", ""),
        ("Round totals AB#12", "AB#12"),
        ("Merged PR 45: round totals\n\nRelated work items: #12, #13", "AB#12"),
        ("https://dev.azure.com/acme/Web%20Shop/_workitems/edit/12/", "AB#12"),
        ("Fixes Acme/Shop#12", "#12"),
        ("Fixes https://github.com/acme/shop/issues/12#issuecomment-1", "#12"),
        ("Fixes github.com/acme/shop/issues/12.", "#12"),
        ("Closes https://git.acme.example:8443/acme/web/shop/-/issues/12", "#12"),
        ("Closes https://gitlab.com/acme/shop/-/work_items/12", "#12"),
        ("Work around other/shop#12", ""),
        ("Work around google/guava #12", ""),
        ("Work around FasterXML/jackson-core issue #12", ""),
        ("Fixes acme/shop #12", "#12"),
        ("Fix import/export #12", "#12"),
        ("Fix I/O #12", "#12"),
        ("Fix shop/Cart.java #12", "#12"),
        ("Merge feature/totals #12", "#12"),
        ("Work around https://github.com/other/lib/issues/12", ""),
        ("Work around [#12](https://github.com/other/lib/issues/12)", ""),
        ("Work around https://github.com/other/lib-2/issues/12", ""),
    ],
)
def test_main_ticket(message, ticket):
    assert main_ticket(message, SHOP) == ticket


@pytest.mark.parametrize(
    ("message", "tickets"),
    [
        ("SHOP-99 add tax\n\nLike SHOP-12", ["SHOP-99"]),
        ("shop-8: retry", ["SHOP-8"]),
        ("Round totals\n\nThe form of #3 shows it.\n\nFixes #4, #5", ["#4", "#5"]),
        ("Round totals\n\nRefs #3", ["#3"]),
        ("Fix a regression from #3", []),
        ("Round totals\n\nThe bug was introduced in SHOP-3.", []),
        ("Round totals (#45)", ["#45"]),
        ("Fixes other/lib#12", ["other/lib#12"]),
        ("Merged PR 45: totals\n\nRelated work items: #12, #13", ["AB#12", "AB#13"]),
    ],
)
def test_own_tickets(message, tickets):
    assert own_tickets(message, SHOP) == tickets


def test_in_azure_repos_a_bare_number_is_a_work_item():
    assert own_tickets("Round totals #12", Home(numbers_are_work_items=True)) == ["AB#12"]


@pytest.mark.parametrize(
    "address",
    [
        "Acme/Shop",
        "github.com/acme/shop",
        "https://github.com/acme/shop.git",
        "https://github.com/acme/shop/",
        "git@github.com:acme/shop.git",
        "ssh://git@gitlab.acme.example:2222/acme/shop.git",
    ],
)
def test_repository_name(address):
    assert repository_name(address) == "acme/shop"
