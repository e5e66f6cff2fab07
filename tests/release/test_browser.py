"""The HTML report in a real Chromium. Every test also fails on a console error or a request."""

import io
import re
import shutil
import unicodedata
from dataclasses import replace

import msgspec
import pytest
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

from metrix.changes.plan import ChangePlan, MarkedStop
from metrix.output.release.html import html_report
from tests.release.conftest import ODD_MODULE, contents_of, source

NO_BACKGROUND_TRAFFIC = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
FORGE = "https://github.com/acme/shop"
CART = "web/src/main/java/cart/Cart.java"
LONG = "org.acme.warehouse.replenishment"
PAPER_WIDTH = 680  # A4 within its margins

# What lies beyond the window's sides, or is cut off by its own box.
LOST = """() => [...document.body.querySelectorAll("*:not(.stacked thead, .stacked thead *)")]
  .filter((each) => {
    const { left, right, width } = each.getBoundingClientRect();
    const clips = getComputedStyle(each).overflow !== "visible" && !each.matches("input, svg");
    const spills = each.scrollWidth > each.clientWidth + 1
      || each.scrollHeight > each.clientHeight + 1;
    return width && (left < 0 || right > innerWidth + 0.5 || (clips && spills));
  }).map((each) => each.outerHTML.slice(0, 120))"""
# The words that a line ends in the middle of. The parts of a camelCase name are words.
BROKEN = """() => {
  const [walker, range, found] = [document.createTreeWalker(document.body, 4), new Range(), []];
  while (walker.nextNode()) {
    for (const word of walker.currentNode.data.matchAll(/[A-Z]?[a-z]+/g)) {
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) found.push(word[0]);
    }
  }
  return found;
}"""


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=NO_BACKGROUND_TRAFFIC)


@pytest.fixture(scope="module")
def reports(contents, tmp_path_factory):
    """The shop's report, with a plan of 20 changed lines; and the same with 120 more classes."""
    rows = [
        ("cart.Cart", "run(int)", CART, 3, 80, 10, 0.5, [9, 5, 6, 7, 20, 21], [30]),
        ("cart.Tax", "rate(int)", CART.replace("Cart", "Tax"), 3, 7, 7, 0.3, [4], []),
        ("cart.Cart", "check(int)", CART, 81, 95, 3, 0.2, [82, 83, 84], []),
    ]
    stops = [MarkedStop(*row, marks=marks, deletions=gone) for *row, marks, gone in rows]
    shop = replace(contents, plan=ChangePlan(10, 10, 20, 0.5, 1, stops[:1], []), all_stops=stops)
    plain = next(entry for entry in contents.entries if entry.short_name == "Plain0")
    more = []
    for at in range(120):
        package = f"{LONG}.step{at % 60}"
        name = f"{package}.AbstractReplenishmentStrategyFactoryProvider{at}"
        path = f"depot/src/main/java/{name.replace('.', '/')}.java"
        ranked = msgspec.structs.replace(plain.ranked, name=name, path=path)
        more.append(replace(plain, ranked=ranked, package=package, module="depot"))
    folder = tmp_path_factory.mktemp("reports")
    for name, each in ("shop", shop), ("large", replace(shop, entries=[*shop.entries, *more])):
        (folder / f"{name}.html").write_text(html_report(each), "utf-8")
    return folder


@pytest.fixture
def visit(browser, reports):
    """Return a function that opens a report in a new tab. The forge is a page that says "forge"."""
    context, faults = browser.new_context(has_touch=True), []
    context.route(f"{FORGE}/**", lambda route: route.fulfill(body="forge"))
    context.on("request", lambda sent: sent.is_navigation_request() or faults.append(sent.url))
    for event in ("console", "weberror", "dialog"):
        context.on(event, lambda fault: faults.append(fault))

    def open_tab(state="", name="shop"):
        page = context.new_page()
        page.goto((reports / f"{name}.html").as_uri() + state)
        return page

    yield open_tab
    context.close()
    assert faults == []


def listed(page, table="class"):
    return page.locator(f"#{table}-rows button").all_inner_texts()


def tile(page, name):
    return page.locator("#treemap").get_by_role("button", name=f"{name}: ")


def place(page):
    return page.locator("#map-path button, #map-place b").all_inner_texts()


def address(page):
    return page.evaluate("location.hash")


def shown(page):
    fields = [page.input_value(field) for field in ("#search", "#list", "#budget")]
    return fields, page.locator("th[aria-sort]").all_inner_texts(), page.inner_text("main")


def test_sorting_and_paging(visit):
    page = visit()
    assert len(listed(page)) == 20
    page.get_by_role("button", name="Show all 30 classes").press("Enter")
    assert len(listed(page)) == 30
    expect(page.locator("#class-rows .opener").nth(20)).to_be_focused()
    by_name = page.locator("#class-table [data-sort=name]")
    by_name.click()
    assert listed(page)[:3] == ["Cart", "Ledger", "Note"]
    by_name.press("Enter")
    assert listed(page)[0] == "Tax"
    expect(page.locator("#class-table th[aria-sort=descending]")).to_have_text("Class")
    page.locator("#class-table [data-sort=lines]").click()
    assert listed(page)[2:5] == ["Parser", "Note", "Tax"]  # 16, 8 and 7 lines


def test_search_finds_classes_and_methods(visit):
    page = visit()
    for query, found in {
        "TEXT. par": ["Parser"],
        "rate": ["Tax"],
        "check": ["Cart", "Ledger"],
        "cart.Cart#check()": ["Cart"],
        "Ledger::run": ["Ledger"],
        "show(int)": ["Note"],
        "rate show": [],
        "int": [],
        "@shop/web": ["Cart", "Tax"],
    }.items():
        page.fill("#search", query)
        assert sorted(listed(page)) == found, query
    page.select_option("#list", "new")
    assert page.inner_text("#class-status") == "1 of 30 classes (New, matching “@shop/web”)"
    page.fill("#search", "rate")
    method = page.locator("#class-rows").get_by_role("link", name="rate(int)")
    expect(method).to_have_attribute("href", re.compile(r"/Tax\.java#L3-L7$"))


def test_details_show_hostile_text_as_text(visit, released):
    page = visit("#classes?q=Ledger")
    opener = page.locator("#class-rows .opener")
    opener.press("Enter")
    expect(opener).to_be_focused()
    details = page.locator("#class-rows .detail")
    expect(details).to_contain_text(r"Fix </script><script>alert(1)</script> \x1b[31m")
    expect(details).to_contain_text(f"{ODD_MODULE}/src/main/java/books/Ledger.java")
    last_fix = released.git("rev-parse", "HEAD~")
    link = details.get_by_role("link", name=last_fix[:8])
    expect(link).to_have_attribute("href", f"{FORGE}/commit/{last_fix}")
    expect(page.locator("img")).to_have_count(0)


def test_every_choice_survives_reload_sharing_a_source_link_and_back(visit):
    page = visit()
    steps = [shown(page)]
    for act in (
        lambda: page.fill("#budget", "17"),
        lambda: page.click("#plan-expand"),
        lambda: page.locator("#map-rows").get_by_text("cart").click(),
        lambda: page.click("#trends summary >> nth=0") or page.wait_for_url("**details=*"),
        lambda: page.locator("#search").press_sequentially("car"),
        lambda: page.select_option("#list", "changed"),
        lambda: page.click("#class-table [data-sort=lines]"),
        lambda: page.click("#class-rows .opener >> nth=1"),
    ):
        act()
        assert shown(page) not in steps
        steps.append(shown(page))
    page.reload()
    assert shown(page) == steps[-1]

    shared = visit(address(page))
    assert shown(shared) == steps[-1]
    expect(shared.locator("#class-rows .opener[aria-expanded=true]")).to_be_in_viewport()

    link = page.locator("#class-rows .detail a").first
    link.click()
    expect(page.locator("body")).to_have_text("forge")
    page.go_back()
    assert shown(page) == steps[-1]
    expect(link).to_be_in_viewport()

    for step in steps[-2::-1]:
        page.go_back()
        assert shown(page) == step
    page.go_forward()
    assert shown(page) == steps[1]


def test_a_link_to_a_section_keeps_the_choices(visit):
    page = visit("#classes?q=cart")
    page.get_by_role("link", name="Map", exact=True).press("Enter")
    assert address(page) == "#map?q=cart"
    expect(page.locator("#map")).to_be_focused()
    expect(page.locator("#map h2")).to_be_in_viewport()


def test_a_mangled_address_is_ignored(visit):
    page = visit()
    usual = shown(page)
    for mangled in (
        "#%E0%A4%A?%=%&&=",
        "#classes?sort=--constructor&list=__proto__&rows=-4&open=%00&plan-rows=NaN",
        "#a]b?module=toString&package=cart&class=x&skip=1e9&map-sort=&details=<b>&expand=1",
    ):
        page.evaluate("hash => { location.hash = hash }", mangled)
        page.reload()
        assert shown(page) == usual
    page = visit("#plan?budget=<img>")
    expect(page.locator("#budget-error")).to_be_visible()
    expect(page.locator("#plan-status")).to_contain_text("Reading 10 of 20")


def test_the_map_by_keyboard_down_to_a_class_and_back(visit):
    page = visit("#map?module=core")
    page.locator("#map-place").press("Tab")
    expect(tile(page, "plain")).to_be_focused()
    while not page.inner_text("#map-readout").startswith("text: "):
        before = page.inner_text("#map-readout")
        page.keyboard.press("ArrowRight")
        assert page.inner_text("#map-readout") != before
    expect(page.locator("#map-readout")).to_contain_text("fixes expected in 24 lines")
    page.keyboard.press("Enter")
    assert place(page) == ["All code", "core", "text"]
    parser, note = (tile(page, name).bounding_box() for name in ("Parser", "Note"))
    areas = [box["width"] * box["height"] for box in (parser, note)]
    assert areas[0] / areas[1] == pytest.approx(16 / 8, rel=0.01)
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#map-class")).to_contain_text("Fix a crash")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    assert place(page) == ["All code", "core"]


def test_every_tile_has_its_name_and_a_tap_opens_it(visit):
    page = visit(name="large")
    page.set_viewport_size({"width": 360, "height": 700})
    page.reload()
    tiles = page.locator("#treemap button")
    assert all(tiles.all_inner_texts())
    tile(page, "plain").tap()  # a package, drawn inside its module
    assert place(page) == ["All code", "core", "plain"]
    page.get_by_role("button", name="All code").tap()
    page.get_by_role("button", name="Show all 64 packages").tap()
    assert len(set(listed(page, "map"))) == 64
    page.locator("#map-rows").get_by_role("button", name="step59").tap()
    assert place(page) == ["All code", "depot", f"{LONG}.step59"]
    page.get_by_role("button", name="Up").tap()
    assert place(page) == ["All code", "depot"]
    rest = page.locator("#treemap .rest")
    count = int(rest.inner_text().split()[0])
    rest.tap()
    expect(page.locator("#map-more")).to_contain_text(f"of {count} packages")


def test_the_plan_takes_any_budget_and_expands_at_once(visit, released):
    page = visit()
    status = page.locator("#plan-status")
    for budget, outcome in {
        "": "Reading 10 of 20 changed lines, in 1 class, covers 50%",
        "13": "Reading 13 of 20 changed lines, in 1 class, covers 70%",  # 7 more would not fit
        "2": "No method fits",
        "85%": "Reading 17 of 20 changed lines, in 2 classes, covers 80%",
        "1,000": "Reading 20 of 20 changed lines, in 2 classes, covers 100%",
    }.items():
        page.fill("#budget", budget)
        expect(status).to_contain_text(outcome)
    expect(page.locator("#plan-rows").get_by_text(CART)).to_be_visible()
    page.click("#plan-expand")
    stops = page.locator("#plan-rows .stop")
    expect(stops).to_have_count(3)
    expect(stops.first).to_contain_text(
        "Look first at 9, 5, 6 · Changes in 5–9, 20–21 · Code removed at 30"
    )
    file = f"{FORGE}/blob/{released.git('rev-parse', 'HEAD')}/{CART}"
    for name, lines in {"run(int)": "#L3-L80", "20–21": "#L20-L21", "30": "#L30"}.items():
        expect(stops.first.get_by_role("link", name=name)).to_have_attribute("href", file + lines)
    page.locator("#budget-share").press("Home")
    expect(status).to_contain_text("No method fits")


def test_nothing_is_lost_on_a_narrow_screen(visit):
    state = "#?budget=20&expand=all&rows=40&open=books.Ledger&details=qualities-numbers"
    page = visit(state, "large")
    columns = page.locator("#class-table th:visible").count()
    for width in (320, 720, 1000):
        page.set_viewport_size({"width": width, "height": 700})
        page.reload()
        assert page.evaluate(LOST) == []
        assert page.locator("#class-table th:visible").count() == columns == 6


def test_long_names_wrap_between_their_words(visit, reports, repo):
    name, method = "AbstractReplenishmentStrategyFactoryProvider", "recalculateWarehouseThresholds"
    repo.commit("Begin", source("core", LONG, f"Obsolete{name}", get=20))
    repo.git("tag", "v1.0")
    files = source("warehouse/replenishment-strategies", LONG, name, **{method: 30})
    gone = dict.fromkeys(source("core", LONG, f"Obsolete{name}"))
    repo.commit(f"Add {name}#{method}", files | gone | source("core", "a", "B", c=1))
    (reports / "long.html").write_text(html_report(contents_of(repo.path)), "utf-8")
    page = visit(f"#?expand=all&details=steps-0&open={LONG}.{name}", "long")
    for width in (320, 390, 1000):
        page.set_viewport_size({"width": width, "height": 700})
        page.reload()
        assert page.evaluate(BROKEN) == page.evaluate(LOST) == []


def test_print_is_whole_or_says_what_is_cut(visit):
    page = visit(name="large")
    before = shown(page), address(page)
    pages = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    printed = "".join("".join(sheet.extract_text() for sheet in pages).split())
    printed = unicodedata.normalize("NFKC", printed)  # "fi" may be one letter
    for words in (
        "The first 50 of 150 classes. The other 100 are in the HTML report.",
        "The first 50 of 64 packages. The other 14 are in the HTML report.",
        "Changes in 5–9, 20–21",  # the plan is expanded
        "Functionality Extendibility Effectiveness",  # the trend's last columns
    ):
        assert words.replace(" ", "") in printed
    assert (shown(page), address(page)) == before
    page.emulate_media(media="print", color_scheme="dark")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.set_viewport_size({"width": PAPER_WIDTH, "height": 1000})
    assert page.evaluate(LOST) == []
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.emulate_media(media="screen")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 27)")
