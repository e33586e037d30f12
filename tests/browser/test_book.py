"""Numbers, folds, previews and pictures, as a reader meets them."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from browser.conftest import LIBRARIES, built_and_served, program
from browser.test_every_page import SPILLING, dead_links, serious_findings, visit
from browser.test_search import results

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="5 5 40 20" width="40"{}</svg>'
RUNS = "document.documentElement.setAttribute('data-ran', '')"
RED = '<rect x="5" y="5" width="40" height="20" fill="red"/>'
ACTIVE = {
    "script": f">{RED}<script>{RUNS}</script>",
    "handler": f' onload="{RUNS}">{RED}',
    "html": f'>{RED}<script xmlns="http://www.w3.org/1999/xhtml">{RUNS}</script>',
    "style": f">{RED}<style>@import 'missing.css';</style>",
}
COLOUR = """(image) => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 4, height: 2 });
  const context = canvas.getContext("2d");
  context.drawImage(image, 0, 0, 4, 2);
  return [...context.getImageData(0, 0, 1, 1).data, image.width, image.height];
}"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    root = tmp_path_factory.mktemp("book")
    shutil.copytree(LIBRARIES / "book", root, dirs_exist_ok=True)
    with built_and_served(root) as served:
        yield served


def test_no_link_is_dead_and_no_id_repeats(book):
    assert dead_links(book) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_accessible_and_fits_a_phone(book, phone, scheme):
    phone.emulate_media(color_scheme=scheme)
    for address in ("library/squares", "references", "notes"):
        visit(phone, book.url(address))
        assert phone.evaluate(SPILLING) == []
        # Since ARIA 1.2 a formula may hold a link, which axe does not know yet.
        assert [each for each in serious_findings(phone) if not each[1].startswith("<math")] == []


def test_a_number_stays_in_sight_beside_a_wide_formula(book, phone):
    phone.goto(book.url("items/lem-wide"), wait_until="networkidle")
    for scrolled in (0, 200):
        phone.evaluate(
            f"document.querySelectorAll('.cb-wide').forEach(b => b.scrollTo({scrolled}, 0))"
        )
        for number in ("(1.4)", "(1.5)"):
            expect(phone.get_by_text(number, exact=True)).to_be_in_viewport(ratio=0.95)
    assert phone.locator(".cb-wide").nth(1).evaluate("box => box.scrollLeft") == 200


@pytest.mark.parametrize(
    ("address", "link", "shown"),
    [
        ("items/thm-odd-sum", ".cb-step a:text-is('(1.3)')", "(1.2)"),
        ("items/thm-odd-sum", ".cb-footnote-mark a", "called gnomons"),
        ("items/thm-odd-sum", ".cb-proof >> nth=1 >> a:text-is('[F1]')", "neighbouring squares"),
        ("items/thm-odd-sum", "a:text('Dvořák 2001')", "2nd edition, Example Press"),
        ("items/cor-tiles", "a:text-is('(1.4)')", "(1.4)"),
        ("items/cor-tiles", "a:text-is('1.3')", "Every board"),
        ("items/lem-wide", "mtext a:text-is('Theorem 1.1')", "add up to a square"),
        ("notes", "a:text('Dvořák 2001')", "Cited by Sums of odd numbers"),
    ],
)
def test_a_reference_has_a_preview(book, page, address, link, shown):
    page.goto(book.url(address), wait_until="networkidle")
    page.locator(link).first.hover()
    expect(page.locator(".cb-card")).to_contain_text(shown)


def test_an_answer_is_folded_until_asked_for_and_is_printed(book, page, tmp_path):
    for address in ("library/squares", "items/exr-fifty"):
        page.goto(book.url(address), wait_until="networkidle")
        expect(page.get_by_text("grand total")).to_be_hidden()
        expect(page.get_by_text("quadrangle")).to_be_hidden()
    page.pdf(path=tmp_path / "a.pdf")
    command = [program("pdftotext"), tmp_path / "a.pdf", "-"]
    assert "grand total" in subprocess.run(command, capture_output=True, text=True).stdout
    page.locator("summary", has_text="Hint").click()
    expect(page.get_by_text("quadrangle")).to_be_visible()
    expect(page.get_by_text("grand total")).to_be_hidden()


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("quadrangle", "A long sum"),
        ("telescoping", "Sums of odd numbers"),
        ("Dvorak", "Sums of odd numbers"),
        ("Lemma 1.2", "Wide formulas"),
    ],
)
def test_search_finds_it(book, page, query, title):
    page.goto(book.url("library"), wait_until="networkidle")
    expect(results(page, query).first).to_contain_text(title)
    expect(page.locator("body")).not_to_contain_text("Think of")


def test_a_picture_is_shown_and_runs_nothing_at_its_own_address(project, publish, page):
    for name, content in ACTIVE.items():
        project.write(f"items/{name}.svg", SVG.format(content))
    shown = " ".join(f"![{name}]({name}.svg)" for name in ACTIVE)
    project.write("items/a.yml", f"kind: remark\ntitle: A\nstatement: See {shown}")
    page.goto(publish(project).url("items/a"), wait_until="networkidle")
    images = page.locator(".cb-picture").all()
    assert [image.evaluate(COLOUR) for image in images] == [[255, 0, 0, 255, 40, 20]] * len(ACTIVE)
    page.route("**/favicon.ico", lambda route: route.fulfill(body=""))
    for address in [image.evaluate("image => image.src") for image in images]:
        page.goto(address, wait_until="networkidle")
        assert not page.evaluate("document.documentElement.hasAttribute('data-ran')")
