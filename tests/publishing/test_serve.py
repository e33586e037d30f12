import random
import re
import shutil
import socket
import subprocess
import time
from contextlib import chdir, contextmanager
from http.client import HTTPConnection

import pytest

from claimbook.checking import check
from claimbook.checking.workspace import Workspace
from claimbook.publishing.preview import Preview
from claimbook.reading.library import load


class Client:
    def __init__(self, port):
        self.port = port

    def get(self, path, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET", path, headers=headers)
        return connection.getresponse()

    def sees(self, path, text):
        """Waits for the text to appear."""
        for _ in range(600):
            if text in self.get(path).read().decode():
                return True
            time.sleep(0.05)
        return False


@contextmanager
def serving(book):
    command = [*book.command, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=book.root, stdout=subprocess.PIPE, text=True) as process:
        try:
            found = (re.search(r"http://127.0.0.1:(\d+)/", line) for line in process.stdout)
            client = Client(int(next(filter(None, found))[1]))
            yield client
        finally:
            process.terminate()
        client.output = process.stdout.read()
    assert process.returncode == 0


def test_a_large_library_has_its_shared_frames_and_its_shards(book):
    for number in range(60):
        words = " ".join(f"w{number}n{each}" for each in range(250))
        book.write(f"items/n{number}.yml", f"kind: remark\ntitle: T\nstatement: {words}")
    with serving(book) as client:
        script = re.search(
            r"/assets/claimbook/frames/\w+.js", client.get("/items/ex-sum/").read().decode()
        )
        assert b"md-nav__item--active" in client.get(script[0]).read()
        terms = "/assets/claimbook/data/search/terms-0.js?1"
        assert not client.get(terms).read().count(b"aardvark")
        book.replace("items/n0.yml", "title: T", "title: Aardvark")
        assert client.sees(terms, "aardvark")
        assert client.get("/assets/claimbook/data/search/terms-99.js").status == 404


def test_follows_the_library(book):
    with serving(book) as client:
        versions = client.get("/.claimbook/changes")
        first = [versions.readline() for _ in range(3)]
        assert first[1].split()[1] in client.get("/items/ex-sum/").read()
        book.replace("items/ex-sum.yml", "5/6", "4/6")
        assert client.sees("/items/ex-sum/", "claim-refuted")
        assert [versions.readline() for _ in range(3)] != first
        book.write("items/def-b.yml", "title: [")
        assert client.sees("/items/def-b/", "def-b.yml")
        book.write("items/new/d.yml", "kind: page\ntitle: Fresh\nstatus: draft\n")
        assert client.sees("/library/d/", "Fresh")
        (book.root / "items/new/d.yml").rename(book.root / "items/e.yaml")
        assert client.sees("/library/e/", "Fresh")
        assert client.get("/library/d/").status == 404
        (book.root / "items").rename(book.root / "away")
        book.write("items/only.yml", "kind: remark\ntitle: Alone\nstatement: S\n")
        assert client.sees("/items/only/", "Alone")
        shutil.rmtree(book.root / "items")
        for title in ("Anew", "Again"):
            book.write("items/only.yml", f"kind: remark\ntitle: {title}\nstatement: S\n")
            assert client.sees("/items/only/", title)
    assert "items/ex-sum.yml:3:" in client.output
    assert not (book.root / "site").exists()


def test_follows_docs_and_settings_that_come_later(book):
    with serving(book) as client:
        book.write("docs/about.md", "# About\n<!-- claimbook: ex-sum -->")
        assert client.sees("/about/", "We have")
        book.replace("items/ex-sum.yml", "We have", "One has")
        assert client.sees("/about/", "One has")
        book.replace("docs/about.md", "# About", "# Concerning")
        assert client.sees("/items/def-b/", "Concerning")
        book.write("mkdocs.yml", "site_name: [")
        book.replace("items/ex-sum.yml", "One has", "You have")
        assert client.sees("/items/ex-sum/", "You have")
        book.write("mkdocs.yml", "site_name: Renamed")
        assert client.sees("/items/def-b/", "Renamed")


def test_serves_the_site_and_nothing_else(book):
    with serving(book) as client:
        assert client.get("/assets/claimbook/math.css").getheader("Content-Type") == "text/css"
        assert client.get("/search.json").status == 200
        assert client.get("/graph?item=a").getheader("Location") == "/graph/?item=a"
        for path in ("/../items/def-b.yml", "/%2e%2e/site/404.html", "/%00"):
            assert client.get(path).status == 404
        assert client.get("/", Host="example.org").status == 403
        assert book.run("serve", "--port", client.port).exit_code == 2


def test_mkdocs_serve_follows_the_library_through_a_wrong_number(configured):
    with socket.create_server(("127.0.0.1", 0)) as free:
        client = Client(free.getsockname()[1])
    command = [*configured.command[:2], "mkdocs", "serve", "-a", f"127.0.0.1:{client.port}"]
    with subprocess.Popen(
        command, cwd=configured.root, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert any("Serving on" in line for line in server.stderr)
            configured.replace("items/ex-sum.yml", "5/6", "4/6")
            assert any("claim-refuted" in line for line in server.stderr)
            configured.replace("items/ex-sum.yml", "4/6$", "5/6$ again")
            assert client.sees("/items/ex-sum/", "again")
        finally:
            server.terminate()


TEXTS = {
    "lem": [
        "kind: lemma\ntitle: L\nstatement: S\ndefines: {f(x): x+1}\n",
        "kind: lemma\ntitle: L\nstatement: U\ndefines: {f(x): x+1}\n",
        "kind: lemma\ntitle: L\nstatement: T\ndefines: {f(x): x+2}\naliases: [other]\n",
        "kind: lemma\ntitle: L\nstatement: S\ndeps: [ex]\nstatus: draft\n",
        "kind: lemma\ntitle: L\nstatement: S\ndeps: [base]\ndefines: {f(x): g(x)}\n",
    ],
    "base": [
        "kind: axiom\ntitle: B\nstatement: B\ndefines: {g(x): x+1}\n",
        "kind: axiom\ntitle: B\nstatement: C\ndefines: {g(x): x+2, c: 5}\n",
    ],
    "ex": [
        "kind: example\ntitle: E\nstatement: By [[base]] and [[other]].\n",
        "kind: example\ntitle: E\ndeps: [lem]\ninputs: {a: 1}\nstatement: $f(a)=\\two$\n",
        "kind: example\ntitle: E\ndeps: [other]\ninputs: {a: 2}\nstatement: $f(a)=4$, $c=5$\n",
    ],
    "other": ["kind: axiom\ntitle: O\nstatement: See [[ex]]\ndefines: {f(x): 2x}\n"],
    "p": ["kind: page\ntitle: P\nitems: [ex, lem]\n", "kind: page\ntitle: P\nitems: [other]\n"],
    "_library": [
        "macros: {two: 2}\ndefines: {c: 5}\n",
        "macros: {two: 3}\nrules: {link-unknown: warning}\n",
    ],
}


def edit_at_random(project, choose):
    """Returns the paths that a watcher would be told of."""

    def contents():
        return {(path, path.read_text()) for path in project.root.glob("items/**/*.yml")}

    before, name = contents(), choose(list(TEXTS))
    others = ["title: [", None, "review", "review", "baseline", "reword", "reword", "reword"]
    text = choose([*TEXTS[name] * 3, *others])
    files = list(project.root.glob(f"items/**/{name}.yml"))
    if text == "review":
        project.run("review", name, "--kind=judge", "--actor=model", "--verdict=pass")
    elif text == "baseline":
        project.run("check", "--update-baseline")
    elif text == "reword":
        for path in files:
            key = choose(["statement: ", "title: "])
            path.write_text("# Moved down.\n" + path.read_text().replace(key, f"{key}So "))
    else:
        for old in files:
            old.unlink()
        if text:
            project.write(f"items/{choose(['', '', '', 'moved/'])}{name}.yml", text)
    return {path for path, _ in before ^ contents()}


def assert_as_if_cold(report):
    cold = check(load(report.library.root))
    assert report.findings == cold.findings
    assert dict(report.results) == dict(cold.results)


@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_the_preview_equals_a_cold_check(book, tmp_path_factory, seed):
    choose = random.Random(seed).choice
    with chdir(book.root):
        preview = Preview(None, tmp_path_factory.mktemp("preview") / "site", "http://localhost/")
        for _ in range(20):
            preview.refresh(edit_at_random(book, choose))
            assert_as_if_cold(preview.report)


def test_after_any_edits_the_preview_searches_what_a_new_one_does(book, tmp_path_factory):
    def start():
        return Preview(None, tmp_path_factory.mktemp("preview") / "site", "http://localhost/")

    book.write("items/a.yml", "kind: remark\ntitle: Apple\nstatement: Like [[b]], a fruit.\n")
    book.write("items/b.yml", "kind: remark\ntitle: Pear\nstatement: Green.\n")
    edits = [
        ("b", "Green", "Yellow"),
        ("b", "Pear", "Quince"),
        ("a", "remark", "remark\ndeps: [b]"),
    ]
    with chdir(book.root):
        preview = start()
        for name, old, new in edits:
            before = preview.read("search.json")
            book.replace(f"items/{name}.yml", old, new)
            preview.refresh([book.root / f"items/{name}.yml"])
            assert before != preview.read("search.json") == start().read("search.json")


def test_a_workspace_remembers_nothing_that_an_edit_has_changed(project):
    choose = random.Random(0).choice
    project.write("items/kept.yml", "{kind: remark, title: t, statement: s}")
    workspace = Workspace(project.root / "items", project.root / "mkdocs.yml")
    for _ in range(800):
        workspace.update(edit_at_random(project, choose))
        if choose([True, True, False]):
            assert_as_if_cold(workspace.report)


def test_follows_pictures_and_the_bibliography(project):
    picture, page = "items/squares/art/gnomons.svg", "/items/thm-odd-sum/"
    drawing = project.copy("book").read(picture).replace("black", "green")
    with serving(project) as client:
        (project.root / picture).unlink()
        assert client.sees(page, "picture-invalid")
        project.write(picture, drawing)
        assert client.sees(page, "cb-picture")
        address = re.search(r"/assets/pictures/[^\"]+", client.get(page).read().decode())[0]
        assert client.get(address).read().decode() == drawing
        project.replace("items/_references.bib", "2001", "2002")
        assert client.sees(page, "Dvořák 2002")
