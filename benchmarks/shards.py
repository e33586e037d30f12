"""Times search, the graph and the report's lists in Chromium, for a library too large to build.

It replaces the data of a built SITE with that of made-up items, and prints seconds and kilobytes.
"""

import json
import random
import shutil
import time
from collections.abc import Iterator
from functools import partial
from http.server import ThreadingHTTPServer
from itertools import accumulate
from pathlib import Path
from threading import Thread

import click
from playwright.sync_api import Page, sync_playwright

from browser import PAINTED, Handler
from claimbook.rendering import search, shards
from claimbook.rendering.graphs import explorer
from claimbook.rendering.graphs.explorer import Node, Traits

ITEMS_ON_A_PAGE = 17
KINDS = ("theorem", "lemma", "definition", "example")


class MadeUp:
    """Words follow Zipf's law, and most premises are recent, as in `generate.py`."""

    def __init__(self, count: int) -> None:
        self.random = random.Random(1)
        syllables = [c + v for c in "bcdfghklmnprstvz" for v in ("a", "e", "i", "o", "u", "an")]
        words = ("".join(self.random.choices(syllables, k=2 + n % 3)) for n in range(count // 3))
        self.words = list(dict.fromkeys(["compact", "space", "continuous", *words]))
        self.weights = list(accumulate(1 / rank for rank in range(1, len(self.words) + 1)))
        self.items = [self.item(number) for number in range(count)]
        self.pages = [self.page(first) for first in range(0, count, ITEMS_ON_A_PAGE)]

    def text(self, length: int) -> str:
        return " ".join(self.random.choices(self.words, cum_weights=self.weights, k=length))

    def item(self, number: int) -> Node:
        near = [number - 1 - int(self.random.expovariate(1 / 40)) for _ in range(6)]
        basic = [int(number * self.random.random() ** 4) for _ in range(3)]
        premises = [other for other in dict.fromkeys(near + basic) if 0 <= other < number]
        traits = Traits(KINDS[number % 4], "human", "none", None if number % 97 else "axiom")
        return Node(f"item-{number}", "./", self.text(8), traits, premises)

    def page(self, first: int) -> Node:
        number, own = first // ITEMS_ON_A_PAGE, self.items[first : first + ITEMS_ON_A_PAGE]
        homes = {premise // ITEMS_ON_A_PAGE for item in own for premise in item.premises}
        traits = Traits("page", "human", "none", None, f"Field {number // 500}")
        listed = list(range(first, first + len(own)))
        return Node(f"page-{number}", "./", self.text(4), traits, sorted(homes - {number}), listed)

    def abridged(self, node: Node) -> search.Abridged:
        text = self.text(45)
        entry = search.Entry(node.traits.kind, node.url, node.label, text[:160], node.id)
        return search.indexed(entry, text)

    def data(self) -> dict[str, Iterator[shards.Shard]]:
        items, pages = (list(map(self.abridged, nodes)) for nodes in (self.items, self.pages))
        homes = [len(page.items or ()) for page in self.pages]
        rows = [(("Lemma", item.label, item.url), 1) for item in self.items]
        head = {"all": {"title": "All", "measure": "", "length": len(rows)}}
        return {
            "search": search.shards(items, pages, ()),
            "graph": explorer.shards(self.items, self.pages, homes, {}),
            "report-lists": iter([*shards.by_number("all", rows, 1000), (shards.HEAD, head)]),
        }


def visit(page: Page, root: str, library: MadeUp) -> Iterator[str]:
    """Does one thing after another, and names each once it is on the screen."""
    last = library.items[-1]
    page.goto(root)
    yield "the home page"
    queries = {"first search, a common word": "compact", "a title": last.label, "an id": last.id}
    for name, query in (queries | {"a misspelling": "contniuous space"}).items():
        page.get_by_role("combobox", name="Search").fill("")
        page.get_by_role("combobox", name="Search").fill(query)
        page.wait_for_selector(".cb-search [role=option]")
        yield name
    views = {
        "graph of the pages": "",
        "graph of an item": f"?item={last.id}",
        "graph of the most used item": "?item=item-0&direction=users",
        "graph of all that an item rests on": f"?item={last.id}&depth=all",
    }
    for name, query in views.items():
        page.goto(f"{root}graph/{query}")
        page.wait_for_selector(".cb-explorer__sheet button")
        yield name
    page.goto(f"{root}report/?list=all")
    page.wait_for_selector("cb-listing li")
    yield "a list of all items"


@click.command(help=__doc__)
@click.argument("site", type=click.Path(exists=True, path_type=Path))
@click.option("--items", "count", default=26_000, show_default=True)
def main(site: Path, count: int) -> None:
    library, found, sent = MadeUp(count), {}, []
    for name, data in library.data().items():
        start = time.process_time()
        for path, content in shards.files(name, data):
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            (site / path).write_bytes(content)
        found[f"writing {name}"] = {"seconds": round(time.process_time() - start, 2)}

    class Counting(Handler):
        def translate_path(self, path: str) -> str:
            file = Path(super().translate_path(path))
            if shards.name_at(file.relative_to(site.resolve()).as_posix()):
                sent.append(file.stat().st_size)
            return str(file)

    ThreadingHTTPServer.request_queue_size = 64
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Counting, directory=site.resolve()))
    Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(120_000)
        start = time.perf_counter()
        for name in visit(page, f"http://127.0.0.1:{server.server_port}/", library):
            page.evaluate(PAINTED)
            seconds = round(time.perf_counter() - start, 2)
            found[name] = {"seconds": seconds, "kB of data": sum(sent) // 1000}
            sent.clear()
            start = time.perf_counter()
    click.echo(json.dumps(found))


if __name__ == "__main__":
    main()
