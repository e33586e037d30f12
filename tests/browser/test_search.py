import pytest
from playwright.sync_api import expect

from browser.conftest import built_and_served

ITEMS = {
    "thm-cover": "kind: theorem\ntitle: 'Heine–Borel: compact subsets of $\\mathbb{R}$'\n"
    "statement: Closed and bounded.",
    "rem-history": "kind: remark\ntitle: A note\n"
    "statement: Heine and Borel, Borel and Heine, Heine-Borel.",
    "thm-injections": "kind: theorem\ntitle: Schröder-Bernstein theorem\nshort: Two injections\n"
    "aliases: [thm-sandwich]\nstatement: A bijection exists.",
    "thm-euclid": "kind: theorem\ntitle: There are infinitely many primes\nstatement: No end.\n"
    "formal: {name: Nat.existsLarger_prime}",
    "def-field": "kind: definition\ntitle: A $\\sigma$-algebra <img src=x>\nstatement: |\n  "
    + "Some opening words. " * 20
    + "\n\n  It is closed under complements, and has a $\\operatorname{trace}$.",
    "thm-mean": "kind: theorem\ntitle: Rolle's theorem\nstatement: A slope $\\varphi$ is zero.",
    "thm-sums": "kind: theorem\ntitle: Riemann sums\nstatement: The role of $\\varepsilon$.",
    "lem-secret": "kind: lemma\ntitle: Unpublished zebra\nstatement: s\nstatus: draft",
    "sets": "kind: page\ntitle: Sizes of collections\nitems: [thm-injections]",
}


@pytest.fixture(scope="module")
def library(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("search")
    for folder in ("items", "docs"):
        (root / folder).mkdir()
    for name, text in ITEMS.items():
        (root / f"items/{name}.yml").write_text(text, encoding="utf-8")
    (root / "docs/index.md").write_text("# Welcome\n\n## Citing\n\nQuote the permalink.\n")
    settings = "site_name: S\ntheme: {name: material}\nplugins: [claimbook]\n"
    (root / "mkdocs.yml").write_text(settings)
    with built_and_served(root) as served:
        yield served


def results(page, query):
    page.get_by_role("combobox", name="Search").fill(query)
    return page.get_by_role("option")


FIRST_RESULTS = {
    "Heine Borel": "items/thm-cover/",
    "schroder—bernstein": "items/thm-injections/",
    "infinitely many prime": "items/thm-euclid/",
    "compact subs": "items/thm-cover/",
    "two injections": "items/thm-injections/",
    "thm-euclid": "items/thm-euclid/",
    "thm-sandwich": "items/thm-injections/",
    "Nat.existsLarger_prime": "items/thm-euclid/",
    "larger": "items/thm-euclid/",
    "sigma algebra": "items/def-field/",
    "bijection": "items/thm-injections/",
    "complement": "items/def-field/",
    "trace": "items/def-field/",
    "sizes of collections": "library/sets/",
    "permalink": "#citing",
    r"\varphi": "items/thm-mean/",
    r"\varepsilon": "items/thm-sums/",
    "Role theorem": "items/thm-mean/",
    "Reimann": "items/thm-sums/",
    "Bernstien": "items/thm-injections/",
}


def test_each_query_finds_its_answer_first(library, page):
    page.goto(library.url("items/rem-history"))
    for query, address in FIRST_RESULTS.items():
        expect(results(page, "")).to_have_count(0)
        expect(results(page, query).first).to_have_attribute("href", library.root + address)
    expect(page.get_by_role("status")).to_contain_text("No exact match")


def test_drafts_are_not_found(library, page):
    page.goto(library.url())
    expect(page.locator(".cb-search [role=status]")).to_have_text("Type to start searching")
    results(page, "zebra")
    expect(page.get_by_role("status")).to_have_text("Nothing matches.")


def test_a_title_is_shown_as_text_with_its_match_marked(library, page):
    page.goto(library.url())
    first = results(page, "algebra").first
    expect(first).to_contain_text("A σ-algebra <img src=x>")
    expect(first.locator("mark")).to_have_text("algebra")


def test_nothing_is_fetched_before_the_first_use(library, page):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(library.url(), wait_until="networkidle")
    assert [url for url in asked if "json" in url or "search." in url] == []
    expect(results(page, "heine")).to_have_count(2)
    assert asked.count(library.root + "search.json") == 1


def test_by_keyboard(library, page):
    page.goto(library.url())
    page.keyboard.press("/")
    page.keyboard.type("heine")
    expect(page.get_by_role("option")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page.locator("#__search")).not_to_be_checked()
    for key in ("s", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url(library.url("items/rem-history"))


def test_by_touch(library, phone):
    phone.goto(library.url())
    phone.locator(".md-header__button[for=__search]").tap()
    phone.keyboard.type("primes")
    phone.get_by_role("option").first.tap()
    phone.wait_for_url(library.url("items/thm-euclid"))
