"""What must hold on every kind of page."""

import re
import shutil
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

KINDS = [
    "",
    "library",
    "report",
    "graph",
    "library/parity",
    "items/ex-uneven-proposal",
    "items/thm-odd-square",
    "items/rem-wide",
]
# Material hides sideways overflow, so the width of the document would show nothing.
SPILLING = """() => [...document.querySelectorAll("article, article *")].filter((element) => {
  if (!element.checkVisibility()) return false;
  if (element.getBoundingClientRect().right <= innerWidth + 1) return false;
  for (let box = element.parentElement; box.closest("article"); box = box.parentElement) {
    if (getComputedStyle(box).overflowX !== "visible") return false;
  }
  return true;
}).map((element) => element.outerHTML.slice(0, 120))"""


def visit(page, url):
    page.goto(url, wait_until="networkidle")
    page.evaluate("document.querySelectorAll('.cb-fold').forEach((fold) => (fold.open = true))")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def serious_findings(page):
    violations = (
        Axe()
        .run(page, options={"resultTypes": ["violations"], "preload": False})
        .response["violations"]
    )
    return [
        (violation["id"], node["html"][:150], node["failureSummary"])
        for violation in violations
        for node in violation["nodes"]
        if violation["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("address", KINDS)
def test_is_accessible_in_the_light_on_a_desk(site, page, address):
    visit(page, site.url(address))
    assert serious_findings(page) == []


@pytest.mark.parametrize("address", KINDS)
def test_is_accessible_in_the_dark_and_fits_a_phone(site, phone, address):
    phone.emulate_media(color_scheme="dark")
    visit(phone, site.url(address))
    expect(phone.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    assert phone.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [375, 375]
    assert phone.evaluate(SPILLING) == []
    assert serious_findings(phone) == []


def test_an_open_card_is_accessible(site, page):
    page.goto(site.url("items/ex-uneven-proposal"))
    for trigger in (".cb-sign", ".cb-fact .cb-ref"):
        page.locator(trigger).first.focus()
        expect(page.locator(".cb-card")).to_be_visible()
        assert serious_findings(page) == []


class Document(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.ids, self.links = [], []
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, _, attributes):
        self.ids += [value for name, value in attributes if name == "id"]
        self.links += [value for name, value in attributes if name in ("href", "src") and value]


def dead_links(served):
    # A page for missing addresses has no address of its own to be relative to.
    files = [file for file in served.folder.rglob("*.html") if file.name != "404.html"]
    documents = {file: Document(file) for file in files}
    dead = []
    for file, document in documents.items():
        here = file.relative_to(served.folder).as_posix()
        dead += [(here, f"twice: {id}") for id in set(document.ids) if document.ids.count(id) > 1]
        for link in document.links:
            if re.match("https?:|mailto:|data:", link):
                continue
            url = urlsplit(urljoin(served.root + here, link))
            path = unquote(url.path.removeprefix(urlsplit(served.root).path))
            target = served.folder / (f"{path}index.html" if url.path.endswith("/") else path)
            exists = not path.startswith("/") and target.is_file()
            if not exists or (url.fragment and unquote(url.fragment) not in documents[target].ids):
                dead.append((here, link))
    return dead


def test_no_link_or_anchor_is_dead_and_no_id_repeats(site):
    assert dead_links(site) == []


def test_the_shipped_site(project, publish, page, phone):
    repository = Path(__file__).parents[2]
    shutil.copytree(repository / "docs", project.copy("shipped").root / "docs")
    shutil.copy(repository / "mkdocs.yml", project.root)
    shipped = publish(project)
    assert dead_links(shipped) == []

    visit(page, shipped.url())
    expect(page.locator(".home-features")).to_be_in_viewport(ratio=1)
    assert serious_findings(page) == []
    page.locator(".cb-excerpt .cb-confirmed > .cb-sign").first.hover()
    expect(page.locator(".cb-card")).to_contain_text("Recomputed")

    phone.emulate_media(color_scheme="dark")
    for address in ("", "format"):
        visit(phone, shipped.url(address))
        assert phone.evaluate(SPILLING) == []
        assert serious_findings(phone) == []

    page.goto(shipped.url("library/metropolis-hastings-examples"))
    expect(page.locator(".cb-entry")).to_have_count(4)
    expect(page.locator(".cb-entry .cb-qed")).to_have_count(4)
    expect(page.locator(".cb-graph").first).to_contain_text("elsewhere")


def test_works_without_directory_urls(project, publish, page):
    project.copy("varied").write("mkdocs.yml", "site_name: Flat\nuse_directory_urls: false")
    project.write("items/a é%&'+.yml", "kind: remark\ntitle: Odd\nstatement: '[[def-odd]]'")
    flat = publish(project)
    assert dead_links(flat) == []
    page.goto(f"{flat.root}items/ex-old-name.html")
    expect(page).to_have_url(f"{flat.root}items/ex-uneven-proposal.html")
    page.locator(".cb-fact .cb-ref").first.hover()
    expect(page.locator(".cb-card")).to_contain_text("is accepted with")
    page.get_by_role("link", name="View graph").click()
    page.wait_for_load_state("networkidle")
    expect(page).to_have_url(re.compile(r"graph\.html\?item=ex-uneven-proposal"))


def test_reads_without_javascript(site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(site.url("graph"))
    page.locator("article").get_by_role("link", name="Building a kernel").first.click()
    expect(page.locator("article svg").first).to_be_visible()
    example = page.locator("#ex-uneven-proposal")
    expect(example.locator("math[display=block]")).to_be_visible()
    claim = example.locator(".cb-step .cb-claim").first
    expect(claim.locator(".cb-note")).to_be_hidden()
    claim.locator(".cb-sign").focus()
    expect(claim.locator(".cb-note")).to_be_in_viewport()
    example.get_by_text("Step graph").click()
    expect(example.locator(".cb-proof svg")).to_be_visible()


def test_prints_the_mathematics_without_the_controls(site, page):
    page.goto(site.url("items/thm-odd-square"))
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.get_by_text("obtain")).to_be_visible()
    expect(page.locator(":is(.cb-copy, .cb-turn, .cb-trail):visible")).to_have_count(0)
