"""Search, the graph and the report's lists, where their data is too large to be fetched whole."""

import shutil

import pytest
from playwright.sync_api import expect

from browser.conftest import built_and_served
from claimbook.publishing.local import write_local_copies
from claimbook.rendering import search, shards
from claimbook.rendering.graphs import explorer
from claimbook.rendering.graphs.explorer import Node, Traits
from conftest import Project

COUNT = 60_000
SEARCHED = 4000
TITLES = {1234: "Bolzano–Weierstraß theorem", 3210: "Gödel's fixed points, कक्षा"}


def graph():
    """Each item rests on that of half its number, and item 0 is an axiom."""
    plain, axiom = Traits("lemma", "human", "none"), Traits("axiom", "human", "none", "axiom")
    items = [Node("n0", "./", "Item 0", axiom, [])]
    items += [Node(f"n{n}", "./", f"Item {n}", plain, [n // 2]) for n in range(1, COUNT)]
    traits = Traits("page", "human", "none", None, "All")
    pages = [
        Node(f"p{n}", "./", f"Page {n}", traits, [n // 2][:n], list(range(10 * n, 10 * n + 10)))
        for n in range(COUNT // 10)
    ]
    return explorer.shards(items, pages, [10] * len(pages), {"old": "n50000"})


def index():
    def abridged(n):
        title = TITLES.get(n, f"A lemma on word{n}")
        text = " ".join(f"w{n * k % 9973}q" for k in range(1, 12))
        return search.indexed(search.Entry("lemma", f"#{n}", title, text, f"n{n}"), text)

    return search.shards(map(abridged, range(SEARCHED)), (), ())


@pytest.fixture(scope="module")
def large(browser, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("shards"))
    for number in range(1100):
        project.write(f"items/r{number}.yml", f"kind: remark\ntitle: R{number}\nstatement: s")
    with built_and_served(project.root) as served:
        for name, data in (("graph", graph()), ("search", index())):
            shutil.rmtree(served.folder / shards.FOLDER / name, ignore_errors=True)
            for path, content in shards.files(name, data):
                (served.folder / path).parent.mkdir(parents=True, exist_ok=True)
                (served.folder / path).write_bytes(content)
        write_local_copies(served.folder)
        yield served


@pytest.fixture(params=["server", "disk"])
def root(request, large):
    return large.root if request.param == "server" else f"{large.folder.as_uri()}/"


def shards_asked_for(page):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    return lambda: [url.split("/")[-1] for url in asked if shards.FOLDER in url]


def test_search_finds_words_starts_and_slips(root, page):
    page.goto(f"{root}index.html")
    box, options = page.get_by_role("combobox", name="Search"), page.get_by_role("option")
    queries = {"weierstrass": 1234, "Bolzaon": 1234, "oblzano": 1234, "godel point": 3210}
    for query, number in (queries | {"कक्षा": 3210, "word399": 399, "lemma n77": 77}).items():
        box.fill("")
        expect(options).to_have_count(0)
        box.fill(query)
        expect(options.first).to_have_attribute("href", f"{root}#{number}")
    box.fill("lemma")
    expect(page.get_by_role("status")).to_have_text("The best 30 of 4,000 matches")


def test_search_fetches_little(large, page):
    asked = shards_asked_for(page)
    page.goto(large.url())
    page.get_by_role("combobox", name="Search").fill("weierstrass")
    expect(page.get_by_role("option")).to_have_count(1)
    names = [name for name in asked() if not name.startswith("words")]
    assert [name.split("-")[0] for name in names] == ["terms", "entries"]


def test_an_items_neighbours_are_drawn_before_the_rest_is_fetched(root, page):
    asked = shards_asked_for(page)
    page.goto(f"{root}graph/index.html?item=old&direction=both")
    expect(page.locator(".cb-explorer__sheet button span")).to_have_text(
        ["Item 25000", "Item 50000"]
    )
    expect(page.locator(".cb-explorer__sheet .cb-lines")).to_have_count(1)
    assert len(asked()) <= 5
    page.get_by_role("button", name="Find all that it rests on").click()
    panel = page.get_by_label("Preview")
    expect(panel).to_contain_text("Rests on 1 item directly, 16 in all.")
    expect(panel).to_contain_text("Page 2500 (1)")
    panel.get_by_role("button", name="Item 0 (axiom)").click()
    expect(page.locator(".cb-explorer__summary")).to_contain_text("shortest path of 16 steps")


def test_the_pages_open_without_any_arrows_of_items(large, page):
    asked = shards_asked_for(page)
    page.goto(large.url("graph"))
    expect(page.locator(".cb-explorer__legend")).to_have_text("All 6000")
    expect(page.locator(".cb-explorer__sheet .cb-lines")).to_have_count(299)
    assert [name for name in asked() if "links" in name or name.startswith("items")] == []


def test_a_long_list_of_the_graph_comes_in_parts(large, page):
    page.goto(large.url("graph") + "?item=n100&direction=users&depth=all&list=found")
    links = page.locator(".cb-explorer__list a")
    expect(links).to_have_count(200)
    page.get_by_role("button", name="Show more (822 left)").click()
    expect(links).to_have_count(400)


def test_a_long_list_of_the_report_comes_in_parts(root, page):
    page.goto(f"{root}report/index.html?list=no-page")
    expect(page.locator("cb-listing li")).to_have_count(1000)
    page.get_by_role("button", name="Show more (100 left)").click()
    expect(page.locator("cb-listing li")).to_have_count(1100)
    expect(page.locator("cb-listing button")).to_have_count(0)


def test_a_shard_that_cannot_be_had_is_reported_and_asked_for_again(large, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(large.url())
        context.route("**/data/search/terms-*", lambda route: route.abort())
        page.get_by_role("combobox", name="Search").fill("bolzano")
        expect(page.get_by_role("status")).to_have_text("The search index could not be loaded.")
        context.unroute("**/data/search/terms-*")
        page.keyboard.type(" ")
        expect(page.get_by_role("option")).to_have_count(1)
