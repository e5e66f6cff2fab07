"""Types, gitmoji, reverts and cosmetic fixes."""

import pytest

from tests.labels.judging import is_fix, judged
from tests.labels.support import CART, commit_edits, counter, java, verdicts

DECORATIONS = [
    "Merged PR 41: {}",
    "Merged PR #41: Merged PR 40: {}",
    "Pull request #7: {}",
    "Merge pull request #7 from ada/topic\n\n{}",
    "Merge pull request 7 from topic into main\n\n{}",
    "Merge pull request '{}' (#7) from topic into main",
    "Merged in topic (pull request #7)\n\n{}",
    "Merge branch 'topic' into 'main'\n\n{}\n\nSee merge request shop/cart!7",
    "Squashed commit of the following:\n\ncommit 1a2b\nAuthor: Ada\nDate: Monday\n\n    {}",
    "!7 {}",
    "[SHOP-12] {}",
    "SHOP-12 | {}",
    "AB#12 {}",
    "acme/shop#12: {}",
    "[release/1.2] [skip ci] {}",
    "(cherry-pick) {}",
    "Backport to 1.2: {}",
    "WIP: {}",
    "Draft: {}",
    "fixup! {}",
    "cart: {}",
    "Web shop: {}",
    "SHOP_12 {}",
    "Cherry-pick 1a2b3c4 {}",
    'Resolve "{}"',
    "Ada Lovelace | {}",
    "Ticket 12 {}",
    "Bug 4711: {}",
    "feature/SHOP-12 {}",
    "Automated cherry pick of #12: {}",
    "Backport PR #12 on branch 1.x ({})",
    'Merge "{}" into main',
    'Reland "{}"',
    "Auto merge of #12 - ada:topic, r=bob\n\n{}",
    "Merge pull request #7 in SHOP/cart from topic to main\n\n* commit '1a2b3c4':\n  {}",
    "***NO_CI*** {}",
    "ℹ️ {}",
    "【商城】{}",
    "* {}",
    '"{}"',
    "\ufeff\u200b{}",
    ":tada: {}",
    "🐛 {}",
    "♻️ {}",
]


@pytest.mark.parametrize("decoration", DECORATIONS)
def test_a_type_counts_behind_a_decoration(decoration):
    assert is_fix(decoration.format("fix(cart): support a new option"))
    assert not is_fix(decoration.format("feat(cart): report a crash when the total is wrong"))


@pytest.mark.parametrize(
    "spelling",
    [
        "{}：",
        "{} : ",
        "{}（cart）：",
        "{} (cart)!: ",
        "{}[cart]: ",
        "{}(cart) ",
        "[{}] ",
        "**{}**: ",
        "{}(cart) ✨: ",
    ],
)
def test_a_type_counts_however_it_is_typed(spelling):
    assert is_fix(spelling.format("FIX") + "support a new option")
    assert not is_fix(spelling.format("Feat") + "report a crash when the total is wrong")


@pytest.mark.parametrize("opening", ["Undo", "Back out", "Cart - Revert", "Ticket 12 Revert"])
def test_a_revert_is_no_decoration(opening):
    assert not is_fix(f'{opening} "fix(cart): wrong total"')


def test_a_sentence_that_quotes_a_type_keeps_its_own_meaning():
    assert is_fix("Fix the regression from feat(cart): add coupons")


@pytest.mark.parametrize(
    "message", ["Add a guard 🐛", "Add a guard :bug: (#7)", "✅🐛 Add a guard", "Fix the crash 🎉"]
)
def test_a_bug_counts_at_the_end_and_among_other_gitmoji(message):
    assert is_fix(message)


@pytest.mark.parametrize(
    "gitmoji", ["🐛 ", "🪲 ", ":bug: ", "🚑️ ", "🩹", "🔒 (cart): ", "SHOP-1 :ambulance:"]
)
def test_gitmoji_of_fixes(gitmoji):
    assert is_fix(f"{gitmoji}Support a new option")


@pytest.mark.parametrize(
    "gitmoji", ["✨ ", ":sparkles: ", "♻️ ", "⚡️", ":white_check_mark: ", "🎨 "]
)
def test_gitmoji_of_other_work(gitmoji):
    assert not is_fix(f"{gitmoji}Report a crash when the total is wrong")


@pytest.mark.parametrize(
    "message",
    ["🗃️ Fix the query for open orders", "🔥 Fix crash", ":zap: Fix the total", "✅ Fix a crash"],
)
def test_a_gitmoji_leaves_room_for_a_fix(message):
    assert is_fix(message)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Bug 1234: support a new option", True),
        ("Merged PR 7: Defect #12: Add an option", True),
        ("[Bug 1234] Totals in euros", True),
        ("Bug 1234 - Add support for coupons", False),
        ("Bug 1234: fix typos", False),
        ("User Story 12: report a crash when the total is wrong", False),
        ("Feature 12: fix the wrong total", True),
    ],
)
def test_the_type_of_a_ticket_counts(message, expected):
    assert is_fix(message) == expected


@pytest.mark.parametrize(
    "message",
    [
        "Revert the total\n\nThis reverts commit {short}.",
        'Revert "Fix the total"\n\nThis reverts commit {short} (Fix the total, 2024-01-01).',
        "Revert {short}",
        "SHOP-1: reverted commit {SHORT}, which crashes when the cart is empty",
        "Back out {short}",
        "Backout {short}",
        'Revert "{short}"',
        "Revert {short} to unblock the release",
        'Revert "Fix rounding to cents" ({short})',
        "Revert the total\n\nReverts {short}",
        "Annulla il commit {short}",
        "Roll back 0000000 and {short}",
        "revert: fix the total\n\nRefs: {short}",
        "⏪ {short}",
        "回滚 {short}",
        'Merged PR 9: Revert "Fix the total"\n\nReverted commit `{short}`.',
    ],
)
def test_a_revert_is_known_by_a_short_id(repo, message):
    (fix,) = commit_edits(repo, "Fix the total")
    repo.commit(message.format(short=fix[:8], SHORT=fix[:8].upper()), {CART: counter(0)})
    fixes, why, _ = verdicts(repo)
    assert (fixes, why["Fix the total"]) == ([], "reverted later")


@pytest.mark.parametrize(
    "message",
    [
        "Revert part of {}",
        "Revert to {}",
        "回滚到 {}",
        "Откат к {}",
        "Revert {} partially",
        "Follow up on {}",
        'Revert "Tidy up {}"',
    ],
)
def test_naming_a_fix_does_not_revert_it(repo, message):
    (fix,) = commit_edits(repo, "Fix the total")
    repo.commit(message.format(fix[:8]), {CART: counter(2)})
    assert verdicts(repo)[0] == ["Fix the total"]


@pytest.mark.parametrize(
    "message",
    [
        "fix(compiler): wrong bytecode for switch",
        "fix(license): expiry check accepts expired keys",
        "fix(build): artifacts are not uploaded",
        "fix(import): skip empty rows",
        "fix: reformat phone numbers before saving",
        "fix: revert the stock of a cancelled order",
        "Fix missing warning for overdrawn accounts",
        "Fix warnings for overdrawn accounts",
        "Fix the low balance warning",
        "Fix typo in SQL that dropped all orders",
        "Fix typo in the discount rate",
        "Fix typo and wrong total",
        "Fix license for trial users",
        "Fix date format",
        "Fix formatting of negative amounts",
        "Fix query compilation",
        "Fix CSV import",
        "fix: revert changes when the dialog is cancelled",
        "Fix and test for SHOP-12",
        "fix + tests",
        "Fix the total and its tests",
        "Fix typo and off-by-one",
        "Fix typo and rounding",
        "Fix for SHOP-12, removed dead code",
        "Fix javadoc, fix the rounding",
        "Fix warnings & the sort order",
        "Fix checkstyle in the cart; fix rounding of totals",
        "Fix overflow reported by SpotBugs",
        "Fix rounding flagged by Sonar",
        "Fix the total found in code review",
        "Fix Sonar finding: unclosed stream",
        "Fix compilation of switch expressions",
        "Fix build of the order tree",
        "Fix variable names in generated code",
        "Tippfehler und Rundungsfehler behoben",
        "Fix product review",
        "Fix review submission",
        "Fix review comments not shown",
        "Fix the formatter",
        "Fix address",
        "Fix address format",
    ],
)
def test_one_harmless_word_does_not_drop_a_fix(message):
    assert is_fix(message)


@pytest.mark.parametrize(
    "message",
    [
        "Fix compiler warnings in the cart",
        "Fix some rawtype warnings",
        "Fix the build on Java 8",
        "Fix typo in a variable name",
        "Fix typo in CartService",
        "Fix formatting and remove unused code",
        "Fix flaky test of the cart",
        "fix(tests): wait for the cart",
        "fix(checkstyle): missing braces",
        "fix: reformat the code",
        "🐛 Fix typos",
        "Fix SonarQube issues",
        "Fix SonarCloud findings in CartService",
        "Fix Error Prone warnings",
        "Fix issues reported by SpotBugs",
        "Fix a few issues that were found by Coverity",
        "Fix missing braces reported by Checkstyle",
        "Fix unused variable flagged by PMD",
        "Fix IntelliJ inspections",
        "Fix static analysis findings",
        "Fix Sonar rule S1192",
        "Sonar fix: use isEmpty",
        "Fix Travis build",
        "fix: organize imports",
        "fix: remove debug output",
        "修复代码评审意见",
        "レビュー指摘を修正",
        "Fix nits",
        "Fix a couple of nitpicks",
        "Fix review comments",
        "Fix PR feedback",
        "Fixes after code review",
        "Review fixes",
        "Fix review",
        "fix: address reviewer's remarks",
        "fix: run formatter",
        "fix: mvn spotless:apply",
        "fix: make checkstyle happy",
        "fix: remove unused imports",
        "fix: cleanup",
        "Fix typos and naming",
        "Fix javadoc, as suggested by Ada",
        "Fix typo in CartService and OrderService",
        "Fix compilation of the cart module",
        "Fix compilation after merge",
        "✏️ Fix the greeting",
        "💚 Fix the broken build",
    ],
)
def test_upkeep_is_no_fix(message):
    assert not is_fix(message)


@pytest.mark.parametrize(
    ("message", "when_text_changes", "when_logic_changes"),
    [
        ("Fix typo in the greeting", False, True),
        ("Fix the warning for overdrawn accounts", False, True),
        ("fix(docs): wrong address", False, True),
        ("Fix typo and rounding", False, True),
        ("Fix the greeting reported by Sonar", False, True),
        ("Fix compilation of templates", False, True),
        ("Fix typo in the query", True, True),
        ("Fix the date format", True, True),
    ],
)
def test_the_diff_decides_a_doubt(repo, message, when_text_changes, when_logic_changes):
    for subject, text, number in (
        ("Start", "helo", 0),
        (message, "hello", 0),
        (message, "hello", 1),
    ):
        repo.commit(subject, {CART: java(f'String f() {{ return "{text}" + {number}; }}')})
    assert verdicts(repo)[2].is_fix.tolist() == [False, when_text_changes, when_logic_changes]


@pytest.mark.parametrize(
    ("message", "name"),
    [
        ("Fix compilation", "compiler/Switches"),
        ("Fix review comments", "ReviewComments"),
        ("fix: imports", "CsvImporter"),
    ],
)
def test_a_topic_is_not_cosmetic_in_code_that_deals_with_it(repo, message, name):
    other = CART.replace("Cart", name)
    repo.commit("Start", {CART: counter(0), other: counter(0)})
    repo.commit(message, {CART: counter(1)})
    repo.commit(message, {other: counter(2)})
    assert verdicts(repo)[2].is_fix.tolist() == [False, False, True]


def test_a_new_test_shows_that_a_typo_was_a_bug(repo):
    test = "src/test/java/CartTest.java"
    mended, added = "void a() { f(1); }", "@Test\nvoid b() {\nf(2);\n}"
    repo.commit("Start", {CART: counter(0), test: java("void a() { f(0); }")})
    repo.commit("Fix typo", {CART: counter(1), test: java(mended)})
    repo.commit("Fix typo", {CART: counter(2), test: java(mended, added)})
    assert verdicts(repo)[2].is_fix.tolist() == [False, False, True]


def test_rewording_an_annotation_that_documents_is_no_fix(repo):
    for subject, text in (
        ("Start", "获取订单"),
        ("修复接口问题", "查询订单"),
        ("fix: wrong", "Orders"),
    ):
        repo.commit(subject, {CART: java(f'@ApiOperation("{text}")', "int list() { return 1; }")})
    assert verdicts(repo)[0] == []


@pytest.mark.parametrize(
    "message", ["Revert the stock when a payment crashes", "Undo button crashes", "回滚事务时崩溃"]
)
def test_what_a_program_undoes_is_no_revert(message):
    assert judged([message]).is_fix[0]
