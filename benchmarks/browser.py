"""Times a built site in Chromium, served over loopback, and prints the seconds as JSON.

Each run has a new profile, so nothing is cached. It needs the `dev` extra and `chromium`.
"""

import json
import shutil
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import quote

import click
from playwright.sync_api import Page, sync_playwright

PAINTED = """async () => {
  await document.fonts.ready;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def visit(page: Page, root: str, largest: str, item: str) -> Iterator[str]:
    """Does one thing after another, and names each once it is on the screen."""
    page.goto(f"{root}items/{quote(item)}/")
    yield "an item's page"
    search = page.get_by_role("combobox", name="Search")
    for query, name in (("theorem", "first search"), (item, "next search")):
        search.fill("")
        search.fill(query)
        page.wait_for_function("document.querySelector('.cb-search [role=option]')")
        yield name
    page.goto(f"{root}library/{quote(largest)}/")
    yield "the largest page"
    for query, name in (("", "graph of the pages"), (f"?item={quote(item)}", "graph of an item")):
        page.goto(f"{root}graph/{query}")
        page.wait_for_function("document.querySelector('.cb-explorer__sheet button')")
        yield name
    page.goto(f"{root}report/")
    yield "the report"
    page.locator(".cb-report td.cb-number a").first.click()
    page.wait_for_function("document.querySelector('cb-listing a[href*=\"items/\"]')")
    yield "a list of the report"


@click.command(help=__doc__)
@click.argument("site", type=click.Path(exists=True, path_type=Path))
@click.argument("item")
@click.argument("runs", type=int)
def main(site: Path, item: str, runs: int) -> None:
    largest = max(site.glob("library/*/index.html"), key=lambda file: file.stat().st_size)
    seconds = defaultdict(list)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site))
    Thread(target=server.serve_forever, daemon=True).start()
    root = f"http://127.0.0.1:{server.server_port}/"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(runs):
            with browser.new_context() as profile:
                page = profile.new_page()
                page.set_default_timeout(600_000)
                start = time.perf_counter()
                for name in visit(page, root, largest.parent.name, item):
                    page.evaluate(PAINTED)
                    seconds[name].append(time.perf_counter() - start)
                    start = time.perf_counter()
    click.echo(json.dumps({name: statistics.median(times) for name, times in seconds.items()}))


if __name__ == "__main__":
    main()
