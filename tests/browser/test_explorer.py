import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from browser.conftest import built_and_served

ITEMS = {
    "choice": ("axiom", "literature", []),
    "order": ("definition", "literature", []),
    "chains": ("lemma", "ai-generated", ["choice", "order"]),
    "maximal": ("theorem", "literature", ["chains", "order"]),
    "basis": ("corollary", "human", ["maximal"]),
    "aside": ("remark", "human", []),
}
PAGES = {"ground": "choice, order, aside", "uses": "chains, maximal, basis"}


def write(root, name, text):
    (root / "items").mkdir(exist_ok=True)
    (root / f"items/{name}.yml").write_text(text)


@pytest.fixture(scope="module")
def library(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("explorer")
    for name, (kind, origin, premises) in ITEMS.items():
        text = f"kind: {kind}\ntitle: On {name}\nstatement: What {name} says.\ndeps: {premises}\n"
        write(root, name, text + f"provenance: {{statement: {origin}}}")
    for name, items in PAGES.items():
        write(root, name, f"kind: page\ntitle: Page {name}\nitems: [{items}]")
    with built_and_served(root) as served:
        yield served


def box(page, name):
    return page.locator(f".cb-explorer__sheet [data-id='{name}']")


def shows(page, names):
    expect(page.locator(".cb-explorer__sheet button")).to_have_count(len(names.split()))
    for name in names.split():
        expect(box(page, name)).to_be_visible()


def address(page):
    return {key: values[0] for key, values in parse_qs(urlsplit(page.url).query).items()}


def test_it_opens_on_the_pages_and_goes_into_one(library, page):
    page.goto(library.url("graph"))
    shows(page, "ground uses")
    assert box(page, "ground").bounding_box()["y"] < box(page, "uses").bounding_box()["y"]
    box(page, "uses").dblclick()
    shows(page, "chains maximal basis")
    assert address(page) == {"page": "uses"}
    page.get_by_label("Depth").select_option("1")
    shows(page, "chains maximal basis choice order")


def test_direction_and_depth_are_in_the_address(library, page):
    page.goto(library.url("graph") + "?item=maximal")
    shows(page, "maximal chains order")
    expect(page.locator(".cb-explorer__sheet .cb-lines")).to_have_count(2)
    expect(page.locator(".cb-explorer__summary")).to_contain_text("2 items directly, and 3 in all")
    page.get_by_label("Depth").select_option("all")
    page.get_by_label("Show", exact=True).select_option("both")
    page.reload()
    shows(page, "maximal chains order choice basis")
    page.go_back()
    shows(page, "maximal chains order choice")


def test_start_and_path_are_found_by_search(library, page):
    page.goto(library.url("graph"))
    shows(page, "ground uses")
    for label, query in (("Start from", "choice"), ("Path to", "basis")):
        page.get_by_role("combobox", name=label).fill(query)
        page.keyboard.press("Enter")
        expect(box(page, query)).to_be_visible()
    shows(page, "choice chains maximal basis")
    assert address(page) == {"item": "choice", "to": "basis"}
    expect(page.locator(".cb-explorer__summary")).to_contain_text("On basis rests on On choice")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("item=basis&to=aside", "Neither of On basis and On aside"),
        ("item=<b>gone&depth=x&colour=constructor", "No item or page has the id “<b>gone”"),
    ],
)
def test_it_says_when_there_is_no_answer(library, page, query, words):
    page.goto(f"{library.url('graph')}?{query}")
    expect(page.locator(".cb-explorer__summary")).to_contain_text(words)


def test_a_filter_keeps_the_arrows_through_what_it_hides(library, page):
    page.goto(library.url("graph") + "?item=maximal&depth=all&colour=provenance")
    expect(box(page, "chains")).to_contain_text("AI-generated")
    page.get_by_role("checkbox", name="AI-generated").click()
    shows(page, "maximal order choice")
    expect(page.locator(".cb-indirect")).to_have_count(1)
    page.get_by_label("Colour and filter by").select_option("check")
    expect(box(page, "order")).to_contain_text("Nothing recomputed")
    page.get_by_role("button", name="Clear the filters").click()
    shows(page, "maximal order choice chains")


def test_a_click_previews_and_lights_up(library, page):
    page.goto(library.url("graph") + "?item=maximal&depth=all")
    box(page, "order").click()
    expect(page.get_by_label("Preview")).to_contain_text("What order says.")
    expect(page.locator("button[data-faded]")).to_have_text("Axiom On choice")
    page.get_by_role("link", name="Open the item").click()
    page.wait_for_url(library.url("items/order"))


def test_an_assumption_leads_to_its_path(library, page):
    page.goto(library.url("graph") + "?item=basis")
    page.get_by_role("button", name="On choice (axiom)").click()
    shows(page, "choice chains maximal basis")


def test_pan_and_zoom(library, page):
    page.goto(library.url("graph") + "?item=maximal")
    place = box(page, "maximal").bounding_box
    first = place()
    page.mouse.move(60, 400)
    page.mouse.down()
    page.mouse.move(110, 400)
    page.mouse.up()
    assert place()["x"] == pytest.approx(first["x"] + 50)
    page.get_by_role("button", name="Zoom in").click()
    assert place()["width"] > first["width"]
    box(page, "chains").focus()
    page.keyboard.press("0")
    assert place() == pytest.approx(first)
    page.keyboard.press("ArrowDown")
    assert place()["y"] < first["y"]
    page.keyboard.press("Enter")
    assert address(page)["selected"] == "chains"


def test_by_touch(library, phone):
    phone.goto(library.url("graph") + "?item=maximal")
    box(phone, "chains").tap()
    expect(phone.get_by_text("What chains says.")).to_be_attached()
    expect(phone.get_by_role("link", name="Open the item")).to_be_in_viewport()
    assert phone.evaluate("document.documentElement.scrollWidth") == 375


def test_without_javascript_it_lists_what_each_page_rests_on(library, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(library.url("graph"))
    expect(page.locator("cb-explorer")).to_be_hidden()
    page.locator("dt:has-text('Page uses') + dd").get_by_role("link").click()
    page.wait_for_url(library.url("library/ground"))


def test_pages_in_a_loop_and_a_much_used_item_without_directory_urls(project, publish, page):
    settings = "site_name: S\nuse_directory_urls: false\ntheme: {name: material}\n"
    project.write("mkdocs.yml", settings + "plugins: [claimbook]")
    project.write("docs/index.md", "# Home")
    rests_on = {"a": [], "b": ["a"], "c": ["b"]} | {f"u{index}": ["a"] for index in range(130)}
    for name, premises in rests_on.items():
        write(project.root, name, f"kind: definition\ntitle: T\nstatement: s\ndeps: {premises}")
    write(project.root, "one", "kind: page\ntitle: One\nitems: [a, c]")
    write(project.root, "two", "kind: page\ntitle: Two\nitems: [b]")
    site = publish(project)
    page.goto(site.url("graph"))
    expect(page.locator(".cb-explorer__sheet .cb-lines")).to_have_count(2)
    page.goto(site.url("items/a"))
    page.get_by_role("link", name="more that use it").click()
    expect(page.locator(".cb-explorer__summary")).to_contain_text("131 items directly")
    expect(page.locator(".cb-explorer__summary")).to_contain_text("Showing the nearest 120")


@pytest.mark.parametrize("address", ["graph/index.html", "graph.html"])
def test_it_works_from_a_disk(project, publish, page, address):
    project.copy("worked").write("mkdocs.yml", f"use_directory_urls: {'/' in address}")
    page.goto((publish(project).folder / address).as_uri() + "?page=kernels")
    shows(page, "alg-kernel lem-acceptance ex-uneven-proposal")
    page.locator("#cb-start").fill("lem-acceptance")
    page.locator("#cb-start-options").get_by_role("option").first.click()
    expect(page).to_have_url(re.compile(r"item=lem-acceptance"))
    expect(page.get_by_role("link", name="Open the item")).to_have_attribute(
        "href", re.compile("^file:.*/items/lem-acceptance")
    )
