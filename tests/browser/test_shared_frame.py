"""In a large library, the items of a page share their frame, and look as if they did not."""

import re

import pytest
from playwright.sync_api import expect

from browser.conftest import built_and_served
from conftest import Project

FRAME = """() => {
  const body = document.body.cloneNode(true);
  for (const each of body.querySelectorAll("script:not([type]), noscript, article")) each.remove();
  return body.outerHTML;
}"""


def write_library(project, others):
    item = "kind: theorem\ntitle: A <b> - Library\nstatement: s\nsteps: {1.1: First., 2.1: Next.}"
    project.write("items/a.yml", item)
    project.write("items/home.yml", "kind: page\ntitle: Its home\nitems: [a]")
    for number in range(others):
        project.write(f"items/n{number}.yml", f"kind: remark\ntitle: Zebra {number}\nstatement: s")
    return project


@pytest.fixture(scope="module")
def large(browser, tmp_path_factory):
    project = write_library(Project(tmp_path_factory.mktemp("large")), 60)
    with built_and_served(project.root) as served:
        yield served


@pytest.mark.parametrize("address", ["items/a", "items/n0"])
def test_the_frame_is_that_of_a_small_library(large, project, publish, page, address):
    sizes, frames = [], []
    for site in (publish(write_library(project, 1)), large):
        page.goto(site.url(address), wait_until="networkidle")
        frames.append(re.sub(r"\s+(?=<)", "", page.evaluate(FRAME)))
        sizes.append((site.folder / address / "index.html").stat().st_size)
    assert frames[0] == frames[1]
    assert sizes[1] < sizes[0] - 6000


def test_search_and_the_colour_scheme_work_also_from_a_disk(large, page):
    page.goto((large.folder / "items/a/index.html").as_uri())
    page.get_by_title("Switch to light mode").click()
    page.get_by_title("Switch to dark mode").click()
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    page.get_by_role("combobox", name="Search").fill("zebra 17")
    expect(page.get_by_role("option").first).to_contain_text("Zebra 17")


def test_text_that_looks_like_markup_is_kept(project, publish, page):
    text = '<i x="1" y="2"> and <a href="#/1.1">'
    item = f"kind: remark\ntitle: T\nstatement: |\n  `{text}`"
    write_library(project, 60).write("items/a.yml", item)
    site = publish(project)
    for address in ("items/a", "library/home"):
        page.goto(site.url(address))
        expect(page.locator(".cb-statement code")).to_have_text(text)


def test_without_javascript_a_menu_leads_on(large, new_page):
    page = new_page(java_script_enabled=False, viewport={"width": 375, "height": 667})
    page.goto(large.url("items/a"))
    expect(page.get_by_text("Next.")).to_be_visible()
    expect(page.get_by_role("link", name="Its home")).to_be_visible()
    page.locator(".cb-menu").get_by_role("link", name="Report").click()
    expect(page).to_have_url(large.url("report"))


def test_the_users_own_header_stays_in_the_page_with_the_navigation(project):
    write_library(project, 60).write("theme/partials/header.html", "<header>Mine</header>")
    project.write("mkdocs.yml", "theme: {name: material, custom_dir: theme}")
    assert project.run("build").exit_code == 0
    html = project.read("site/items/a/index.html")
    assert "<header>Mine</header>" in html
    assert "md-nav__item--active" in html


@pytest.mark.parametrize("address", ["items/a", "library/home"])
def test_a_step_has_the_same_long_anchor_on_both_of_its_pages(large, page, address):
    page.goto(large.url(address) + "#a/2.1")
    expect(page.locator(".cb-step:target")).to_contain_text("Next.")
