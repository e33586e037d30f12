"""Every count leads to all that it counts, and no page is a dead end."""

import pytest
from playwright.sync_api import expect

from browser.conftest import built_and_served
from conftest import Project

USERS = 130
ITEMS = {
    "ground": "kind: definition\naliases: [old-ground]\nstatement: s",
    "sure": "kind: example\ndeps: [ground]\nstatement: $1+1=2$ and $2/3=0.667$",
    "above": "kind: example\ndeps: [sure, x0]\nstatement: $2+2=4$",
    "slip": "kind: example\ndeps: [sure]\nprovenance: {statement: human}\nstatement: $2/3=0.666$",
    "heavy": f"kind: remark\ndeps: {[f'x{n}' for n in range(15)]}\nstatement: s",
    **{f"x{n}": "kind: axiom\nstatement: s" for n in range(15)},
    **{f"u{n}": "kind: remark\ndeps: [ground]\nstatement: $f(1)=2$" for n in range(USERS)},
    "one": "kind: page\nitems: [ground, sure]",
    "two": "kind: page\nitems: [above, slip]\nsummary: Here $2+3=6$.",
}


@pytest.fixture(scope="module")
def library(browser, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("lists"))
    for name, text in ITEMS.items():
        project.write(f"items/{name}.yml", f"title: On {name}\n{text}")
    project.run("check", "--update-baseline")
    with built_and_served(project.root) as served:
        yield served


def test_each_count_of_the_report_lists_as_many(library, page):
    page.goto(library.url("report"))
    counts = page.locator("td.cb-number a").evaluate_all(
        "(all) => all.map((a) => [a.href, a.text])"
    )
    assert len(counts) >= 7
    for url, count in counts:
        page.goto(url)
        expect(page.locator("cb-listing li")).to_have_count(int(count))


def test_a_pages_own_false_claim_is_listed_and_linked(library, page):
    page.goto(library.url("report"))
    page.locator(".cb-concern").first.get_by_role("link", name="On two").click()
    expect(page.locator(".cb-claim:target")).to_contain_text("2+3=6")


@pytest.mark.parametrize(
    ("name", "words", "count"), [("ground", "Used by", USERS + 1), ("heavy", "assumes", 15)]
)
def test_an_items_shortened_lists_lead_to_whole_ones(library, page, name, words, count):
    page.goto(library.url(f"items/{name}"))
    page.locator(f":is(h2, h3):has-text('{words}') + ul + p a").click()
    expect(page.locator(".cb-explorer__list li")).to_have_count(count)


def test_the_legend_follows_the_other_filter_and_leaves_out_the_start(library, page):
    page.goto(library.url("graph") + "?item=sure&direction=users&hide=provenance:human")
    expect(page.locator(".cb-explorer__legend label")).to_have_text(["Example 1"])


def test_the_explorer_knows_aliases_and_says_what_it_does_not_know(library, page):
    page.goto(library.url("graph") + "?item=old-ground&to=gone")
    summary = page.locator(".cb-explorer__summary")
    expect(summary).to_contain_text("No item or page has the id “gone”. On ground rests on")


def test_check_states_colour_items_and_the_whole_library(library, page):
    page.goto(library.url("graph") + "?item=sure&direction=users&colour=check")
    states = {"sure": "as is all beneath", "above": "Claims recomputed", "slip": "in doubt"}
    for name, words in states.items():
        expect(page.locator(f"[data-id={name}]")).to_contain_text(words)
    page.get_by_role("button", name="Whole library").click()
    expect(page.locator("[data-id=one]")).to_contain_text("as is all beneath")
    expect(page.locator("[data-id=two]")).to_contain_text("in doubt")


def test_on_a_phone_no_button_covers_the_drawing(library, phone):
    phone.goto(library.url("graph"))
    expect(phone.locator("[data-id=one]")).to_be_visible()
    buttons = phone.locator(".cb-explorer__zoom").bounding_box()
    drawing = phone.locator(".cb-explorer__canvas").bounding_box()
    assert buttons["y"] + buttons["height"] <= drawing["y"] + 1


def test_the_graph_and_the_page_for_missing_addresses_lead_on(library, page):
    page.goto(library.url("graph"))
    page.get_by_label("Elsewhere").get_by_text("Library").click()
    expect(page).to_have_url(library.url("library"))
    assert '<a href="/library/"><b>Library' in (library.folder / "404.html").read_text()
