"""ProperDocs, and the plugins that sites commonly have beside ours."""

import json
import os
import re
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pytest

from claimbook.publishing.preview import Preview

PROGRAMS = pytest.mark.parametrize("program", ["claimbook", "mkdocs", "properdocs"])


@pytest.fixture(params=["before", "after"])
def beside(configured, request):
    """Builds strictly, with another plugin listed before ours or after it."""

    def build(plugin, program="claimbook", settings=""):
        plugins = f"{plugin}, claimbook" if request.param == "before" else f"claimbook, {plugin}"
        head = "site_name: Book\nsite_url: https://example.org/\nstrict: true\n"
        settings += "" if "theme" in settings else "\ntheme: material"
        configured.write("mkdocs.yml", f"{head}plugins: [{plugins}]\n{settings}\n".encode())
        result = configured.mkdocs("build", program=program)
        assert result.returncode == 0, result.stdout + result.stderr

    return build


def test_properdocs_gives_the_same_site_from_its_own_settings(configured):
    (configured.root / "mkdocs.yml").rename(configured.root / "properdocs.yml")
    configured.build()
    ours = configured.site()
    assert b"<title>Book</title>" in ours["site/index.html"]
    result = configured.mkdocs("build", "--strict", program="properdocs")
    assert result.returncode == 0, result.stderr

    def unsigned(site):
        return {path: re.sub(rb'"generator" content="[^,]*', b"", d) for path, d in site.items()}

    theirs = configured.site()
    for site in (ours, theirs):
        del site["site/.claimbook-files"]  # It has the sizes of the pages.
    assert unsigned(theirs) == unsigned(ours)
    configured.replace("items/ex-sum.yml", "5/6", "4/6")
    result = configured.mkdocs("build", program="properdocs")
    assert (result.returncode, "claim-refuted" in result.stderr) == (1, True)


@PROGRAMS
@pytest.mark.parametrize("search", ["", "search, "])
def test_static_i18n_links_every_language_to_one_library(configured, beside, program, search):
    configured.write(
        "docs/index.fr.md", "# Salut\n\n[x](items/ex-sum.md) <!-- claimbook: ex-sum -->"
    )
    french = "{locale: fr, name: F, theme: {font: {text: Lato}}}"
    languages = f"[{{locale: en, name: E, default: true}}, {french}]"
    theme = "theme: {name: material, font: {text: Inter}}"
    beside(f"{search}i18n: {{languages: {languages}}}", program, theme)
    page = configured.read("site/fr/index.html")
    for expected in ('href="../items/ex-sum/"', 'href="../graph/"', "We have", "cb-search", "Lato"):
        assert expected in page
    assert '<html lang="en"' in configured.read("site/items/ex-sum/index.html")
    assert "Salut" in configured.read("site/search.json")
    for address in ("fr/", "items/ex-sum/"):
        assert f"<loc>https://example.org/{address}</loc>" in configured.read("site/sitemap.xml")


def test_minify_keeps_quoted_items(configured, beside, tmp_path_factory):
    configured.write("docs/a.md", "# A\n\n<!-- claimbook: ex-sum -->\n")
    beside("minify: {minify_html: true, htmlmin_opts: {remove_comments: true}}")
    assert "We have" in configured.read("site/a/index.html")
    with chdir(configured.root):
        preview = Preview(None, tmp_path_factory.mktemp("preview") / "site", "http://127.0.0.1/")
        assert b"We have" in preview.read("a/index.html")


@PROGRAMS
def test_redirects_may_lead_to_the_library(configured, beside, program):
    beside("redirects: {redirect_maps: {a.md: items/ex-sum.md, b.md: library/sums.md}}", program)
    assert "url=../items/ex-sum/" in configured.read("site/a/index.html")
    configured.run("rename", "sums", "totals")
    configured.build()
    assert "url=../library/totals/" in configured.read("site/b/index.html")


@pytest.mark.parametrize("features", ["[]", "[navigation.tabs]"])
def test_section_index_makes_sections_pages(configured, beside, features):
    configured.write("docs/guide.md", "# Guide\n")
    configured.write("docs/more.md", "# More\n")
    nav = "nav: [index.md, Help: [guide.md, more.md, graph.md], All: [library.md, report.md]]"
    beside("section-index", settings=f"theme: {{name: material, features: {features}}}\n{nav}")
    assert '<link rel="prev" href="../more/">' in configured.read("site/graph/index.html")
    assert 'href="../library/sums/"' in configured.read("site/report/index.html")


def test_mike_puts_its_version_in_every_address(configured, monkeypatch):
    def run(*command):
        return subprocess.check_output(command, cwd=configured.root, text=True)

    programs = Path(sys.executable).parent
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    configured.replace("mkdocs.yml", "theme:", "site_url: https://example.org/b/\ntheme:")
    run("git", "init", "-q")
    run("git", "config", "user.name", "Test")
    run("git", "config", "user.email", "test@example.org")
    run("git", "commit", "-q", "--allow-empty", "-m", "Start")
    run(programs / "mike", "deploy", "1.0")
    sitemap = run("git", "show", "gh-pages:1.0/sitemap.xml")
    assert "<loc>https://example.org/b/1.0/library/</loc>" in sitemap
    assert json.loads(run("git", "show", "gh-pages:1.0/library.json"))


def test_search_can_be_switched_off(configured, beside):
    beside("search: {enabled: false}")
    assert "cb-search" not in configured.read("site/index.html")
