"""Keeping one's place, on the site and in the preview, and the preview's errors."""

import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from browser.conftest import write_long_page

LINE = "Line 30 of n19."


def read_on(page):
    """Opens a fold and scrolls on. Gives a function that waits until both are so again."""
    page.locator("#n18 summary").click()
    line = page.get_by_text(LINE)
    line.evaluate("(line) => line.scrollIntoView({block: 'center'})")
    page.wait_for_timeout(300)
    place = {"words": LINE, "top": line.bounding_box()["y"]}
    is_there = """({ words, top }) => [...document.querySelectorAll("#n19 p")]
      .some((p) => p.textContent === words && Math.abs(p.getBoundingClientRect().top - top) < 2)"""

    def is_back():
        page.wait_for_function(is_there, arg=place)
        page.wait_for_timeout(500)
        assert page.evaluate(is_there, place)
        assert page.locator("details[open]").count() == page.locator("#n18 [open]").count() == 1

    return is_back


@contextmanager
def previewing(project, browser):
    """A tab that tolerates failed requests, since the server answers 404 and 500 on purpose."""
    command = [*project.command, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=project.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(filter(None, (re.search(r"http://\S+", line) for line in server.stdout)))[0]
            with browser.new_context(base_url=url) as context:
                yield context.new_page()
        finally:
            server.terminate()


@pytest.mark.parametrize("anchor", ["", "#n3"])
def test_a_reload_and_a_back_return_to_the_same_line(project, publish, page, anchor):
    site = publish(write_long_page(project))
    page.goto(site.url("library/long") + anchor)
    is_back = read_on(page)
    page.reload()
    is_back()
    page.goto(site.url("report"))
    page.go_back()
    is_back()
    page.locator(".md-sidebar--secondary a[href$='#n25']").click()
    page.go_back()
    expect(page.get_by_text(LINE)).to_be_in_viewport()


def test_the_preview_keeps_the_place_through_a_save_and_a_broken_file(project, browser):
    with previewing(write_long_page(project), browser) as page:
        page.goto("library/long/")
        is_back = read_on(page)
        project.replace("items/n19.yml", "Line 2 of", "Added.\n\n    Line 2 of")
        page.wait_for_selector("p:text-is('Added.')", state="attached")
        is_back()
        for name in ("n19", "long"):
            project.replace(f"items/{name}.yml", "title: ", "title: A raffle: ")
            page.wait_for_selector(f".cb-errors :text('{name}.yml')")
            project.replace(f"items/{name}.yml", "title: A raffle: ", "title: ")
            page.wait_for_selector(".cb-errors", state="detached")
            is_back()


BREAKAGES = [
    ("items/_library.yml", "macros: [", "_library.yml"),
    ("items/_category.yml", "title: [", "_category.yml"),
    ("items/more/a.yml", "kind: remark\ntitle: B\nstatement: s", "is already that of"),
    ("mkdocs.yml", "site_name: [", "mkdocs.yml"),
    ("mine/claimbook/macros.html", "{% macro %}", "macros.html:1"),
]


def test_every_error_is_in_sight_on_every_page(project, browser):
    project.write("items/a.yml", "kind: remark\ntitle: A\nstatement: In $\\R$.")
    project.write("items/_library.yml", "macros: {R: x}")
    project.write("mkdocs.yml", "theme: {custom_dir: mine}")
    project.write("mine/notes.txt", "")
    project.write("docs/index.md", "# Home")
    sound = project.files()
    with previewing(project, browser) as page:
        page.goto("")
        for path, text, words in BREAKAGES:
            file = project.write(path, text)
            page.wait_for_selector(f".cb-errors :text('{words}')")
            expect(page.locator(".cb-errors .cb-finding")).to_be_in_viewport()
            assert words in page.request.get("items/a/").text()
            project.write(path, sound[path]) if path in sound else file.unlink()
            page.wait_for_selector(".cb-errors", state="detached")
        shutil.rmtree(project.root / "items")
        (project.root / "items").mkdir()
        page.wait_for_selector(".cb-errors :text('there are no items')")
        assert page.request.get("items/a/").status == 404


def test_back_to_top_is_clear_of_the_line_that_a_link_leads_to(project, publish, page):
    site = publish(write_long_page(project))
    page.goto(site.url("library/long") + "#n20")
    page.wait_for_timeout(300)
    page.locator(".md-sidebar--secondary a[href$='#n19']").click()
    page.mouse.wheel(0, -20)
    button = page.locator(".md-top")
    expect(button).to_be_visible()
    assert button.bounding_box()["y"] > 700
