"""Real Chromium, on sites that the real command builds and a loopback server serves."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

LIBRARIES = Path(__file__).parent.parent / "libraries"
SUB_PATH = "/under/a/path/"


class Handler(SimpleHTTPRequestHandler):
    """Every site is served under a sub-path, so a link from the server's root would be dead."""

    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(f"/{path.removeprefix(SUB_PATH)}") if inside else ""

    def log_message(self, *_):
        pass


class Served:
    def __init__(self, folder, port):
        self.folder = folder
        self.root = f"http://127.0.0.1:{port}{SUB_PATH}"

    def url(self, address=""):
        """An address such as `graph` or `items/def-odd`, with or without directory URLs."""
        if (self.folder / f"{address}.html").exists():
            return f"{self.root}{address}.html"
        return f"{self.root}{address}/" if address else self.root


@contextmanager
def built_and_served(root):
    command = [sys.executable, "-m", "claimbook", "build"]
    built = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert built.returncode == 0, built.stdout + built.stderr
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root / "site")) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield Served(root / "site", server.server_port)
        server.shutdown()


def program(*names):
    """The path of the first that is installed. Without any, the test is skipped, except in CI."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        if os.environ.get("CLAIMBOOK_REQUIRE_TOOLS") == "1":
            pytest.fail(f"{names[0]} is required, and is not on PATH")
        pytest.skip(f"{names[0]} is not on PATH")
    return path


def write_long_page(project):
    """Thirty items of very different heights, each with a fold, on `library/long`."""
    names = [f"n{number}" for number in range(30)]
    for number, name in enumerate(names):
        lines = [f"Line {line} of {name}." for line in range(number % 7 * 9)] + ["So $1+1=2$."]
        text = "".join(f"    {line}\n\n" for line in lines)
        keys = f"kind: remark\ntitle: {name}\nsources: [{{title: A book}}]"
        project.write(f"items/{name}.yml", f"{keys}\nstatement: |\n{text}")
    project.write("items/long.yml", f"kind: page\ntitle: Long\nitems: {names}")
    return project


@pytest.fixture(scope="module")
def browser():
    """While Playwright runs, no other test can run an event loop."""
    path = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """tests/libraries/varied, which has one of everything."""
    root = tmp_path_factory.mktemp("varied")
    shutil.copytree(LIBRARIES / "varied", root, dirs_exist_ok=True)
    with built_and_served(root) as served:
        yield served


@pytest.fixture
def publish():
    """Builds a project and serves its site."""
    with ExitStack() as stack:
        yield lambda project: stack.enter_context(built_and_served(project.root))


@pytest.fixture
def new_page(browser):
    """Opens a tab, with Playwright's options. An error or an outside request fails the test."""
    faults = []

    def refuse(route):
        faults.append(f"a request left the site: {route.request.url}")
        route.abort()

    def note(message):
        if message.type == "error":
            faults.append(f"{message.text} ({message.location['url']})")

    def open_page(**options):
        context = stack.enter_context(browser.new_context(**options))
        context.set_default_timeout(15_000)
        context.route(lambda url: not url.startswith(("http://127.0.0.1:", "file:")), refuse)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: faults.append(str(error)))
        return page

    with ExitStack() as stack:
        yield open_page
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page(viewport={"width": 1280, "height": 800})


@pytest.fixture
def phone(new_page):
    return new_page(viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True)
