import gzip
import json
import re
import subprocess
from contextlib import chdir
from xml.etree import ElementTree

import pytest

from claimbook.checking import Check
from claimbook.publishing.output import site_for
from claimbook.publishing.project import Project
from claimbook.reading.library import load


def navigation(html):
    sidebar = html[html.index("md-nav--primary") : html.index("md-sidebar--secondary")]
    sidebar = re.sub(r'<a href="#.*?</a>', "", sidebar, flags=re.S)
    titles = re.findall(r'"md-ellipsis">\s*(.*?)\s*</span>', sidebar, re.S)
    return list(dict.fromkeys(titles))


def test_needs_no_configuration(book):
    result = book.build()
    assert "2 items, 1 page" in result.output
    for path in ("", "items/ex-sum/", "items/ex-old/", "library/sums/", "library/", "graph/"):
        assert f"site/{path}index.html" in book.site()
    assert sorted(path.name for path in book.root.iterdir()) == ["items", "site"]
    assert (book.root / "site").stat().st_mode == (book.root / "items").stat().st_mode


def test_mkdocs_gives_the_same_bytes_on_any_day_and_hash_seed(configured, monkeypatch):
    configured.build()
    ours = configured.site()
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    result = configured.mkdocs("build", "--strict")
    assert result.returncode == 0, result.stderr
    assert "Warning" not in result.stderr
    assert configured.site() == ours


@pytest.mark.parametrize(
    "settings",
    [
        "",
        "use_directory_urls: false\nsite_url: https://example.org/a/b/",
        "theme: {name: material, features: [navigation.tabs, toc.integrate, navigation.footer]}",
    ],
)
def test_a_filled_frame_has_the_bytes_of_a_page_rendered_alone(book, settings):
    book.write("mkdocs.yml", f"site_name: Book\n{settings}\n")
    book.write(
        "items/é &.yml", "kind: remark\ntitle: '\"A\" <b> & c'\nstatement: $x$\nremarks: R\n"
    )
    with chdir(book.root):
        project = Project()
        checking = Check(load(project.root))
        project.build(checking, drafts=False)
    report, shell = checking.finish(), project.config.plugins["claimbook"].frame.shell
    site = site_for(report, project.config, drafts=False)
    for address, route in site.routes.items():
        body = route.render()
        alone = shell.render(address, route.title, body, site.home_of(address))
        assert book.read(f"site/{site.urls.path(address)}") == body.filled(alone).decode()


def test_a_wrong_number_fails_every_way_of_building(configured):
    configured.build()
    before = configured.site()
    configured.replace("items/ex-sum.yml", "5/6", "4/6")
    result = configured.run("build")
    assert (result.exit_code, "claim-refuted" in result.output) == (1, True)
    for command in (["build"], ["gh-deploy"], ["serve", "--dev-addr", "127.0.0.1:0"]):
        result = configured.mkdocs(*command)
        assert (result.returncode, "items/ex-sum.yml:3:" in result.stderr) == (1, True)
    assert configured.site() == before


def test_gh_deploy_pushes_the_site(configured, tmp_path_factory):
    remote = tmp_path_factory.mktemp("remote")

    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=configured.root, text=True)

    git("init", "-q", "--bare", remote)
    git("init", "-q")
    git("config", "user.name", "Test")
    git("config", "user.email", "test@example.org")
    git("remote", "add", "origin", remote)
    git("commit", "-q", "--allow-empty", "-m", "Start")
    assert configured.mkdocs("gh-deploy").returncode == 0
    assert "Sums in ℝ" in git("--git-dir", remote, "show", "gh-pages:items/ex-sum/index.html")


def test_drafts_are_published_only_on_request(book):
    book.write("items/d.yml", "kind: remark\ntitle: D\nstatement: Soon.\nstatus: draft\n")
    book.build("--drafts")
    assert "site/items/d/index.html" in book.site()
    book.replace("items/d.yml", "Soon.", "See [[nothing]].")
    assert book.run("build", "--drafts").exit_code == 1
    book.build()
    assert "site/items/d/index.html" not in book.site()


def test_titles_stay_text(book):
    title = "'</title><script>a()</script> \"&amp; $\\text{<u>}$'"
    book.write("items/_library.yml", f"title: {title}\n")
    book.write("items/numbers/_category.yml", f"title: {title}\n")
    book.replace("items/numbers/sums.yml", "Sums", title)
    book.write("items/def-b.yml", f"kind: remark\ntitle: {title}\nstatement: {title}\n")
    book.build()
    for path, data in book.site().items():
        if path.endswith(".html"):
            assert b"<script>a()" not in data, path
            assert b"<u>" not in data, path
    assert "<title>&lt;/title&gt;" in book.read("site/items/def-b/index.html")


def test_default_navigation(configured):
    configured.write("docs/about.md", "# About\n")
    configured.build()
    expected = ["Welcome", "Library", "Numbers", "Sums", "Graph", "Report", "About"]
    page = configured.read("site/library/sums/index.html")
    assert (
        navigation(page) == navigation(configured.read("site/items/def-b/index.html")) == expected
    )
    assert re.search(r'href="./" class="md-nav__link md-nav__link--active"', page)


def test_the_users_navigation_places_our_pages(configured):
    nav = "nav: [index.md, {More: [Map: graph/, items/def-b.md]}, All: library.md]\n"
    configured.write("mkdocs.yml", configured.read("mkdocs.yml") + nav)
    assert configured.mkdocs("build", "--strict").returncode == 0
    assert navigation(configured.read("site/items/def-b/index.html")) == [
        *("Welcome", "Report", "More", "Map", "B", "All")
    ]


@pytest.mark.parametrize("features", ["[]", "[navigation.expand, navigation.sections]"])
def test_remembered_entries_of_the_navigation_are_those_rendered_anew(book, monkeypatch, features):
    book.write("mkdocs.yml", f"theme: {{name: material, features: {features}}}")
    for number in range(14):
        book.write(f"items/shelf{number}/p{number}.yml", f"kind: page\ntitle: P{number}\n")
    book.build()
    remembered = book.site()
    monkeypatch.setattr(
        "claimbook.publishing.shell.remembered_entry", lambda render, _, *rest: render(*rest)
    )
    book.build()
    assert book.site() == remembered


def test_an_items_page_does_not_grow_with_the_library(book):
    sizes = []
    for count in (15, 60):
        for number in range(100, 100 + count):
            book.write(f"items/numbers/p{number}.yml", f"kind: page\ntitle: P{number}\n")
        book.build()
        sizes.append(len(book.read("site/items/def-b/index.html")))
    assert sizes[0] == sizes[1]


def test_hand_written_pages_link_quote_and_are_searched(configured):
    configured.write("docs/a/b.md", "# B\n\n[x](../library/sums.md) <!-- claimbook: ex-sum -->\n")
    configured.build()
    assert 'href="items/ex-sum/"' in configured.read("site/index.html")
    page = configured.read("site/a/b/index.html")
    assert 'href="../../library/sums/"' in page
    assert "We have" in page
    assert "./#usage" in configured.read("site/search.json")
    assert not (configured.root / "site/search").exists()


@pytest.mark.parametrize("text", ["[x](items/nothing.md)", "<!-- claimbook: nothing -->"])
@pytest.mark.parametrize("program", ["mkdocs", "properdocs"])
def test_strict_fails_on_a_dead_link_and_keeps_the_site(configured, text, program):
    configured.build()
    before = configured.site()
    configured.write("docs/index.md", text)
    result = configured.mkdocs("build", "--strict", program=program)
    assert (result.returncode, "nothing" in result.stderr) == (1, True)
    assert configured.site() == before


def test_sitemap_and_flat_addresses_under_a_sub_path(book):
    book.write("mkdocs.yml", "site_url: https://example.org/math\nuse_directory_urls: false\n")
    book.build()
    sitemap = book.read("site/sitemap.xml")
    for url in re.findall("<loc>(.*)</loc>", sitemap):
        assert url.replace("https://example.org/math", "site") in book.site()
    assert "/math/items/ex-sum.html" in sitemap
    assert gzip.decompress(book.site()["site/sitemap.xml.gz"]).decode() == sitemap


def test_without_a_sites_address_the_sitemap_lists_nothing(book):
    book.build("--default-site-url", "")
    assert "<loc>" not in book.read("site/sitemap.xml")


def test_the_hosts_address_serves_where_the_settings_give_none(book):
    book.build("--default-site-url", "https://example.org/notes")
    assert "<loc>https://example.org/notes/graph/</loc>" in book.read("site/sitemap.xml")
    assert 'href="/notes/assets/claimbook/all.css"' in book.read("site/404.html")
    book.write("mkdocs.yml", "site_url: https://example.com/\n")
    book.build("--default-site-url", "https://example.org/notes")
    assert "example.org" not in book.read("site/sitemap.xml")


def test_a_long_sitemap_is_split(book, monkeypatch):
    def addresses(name):
        root = ElementTree.fromstring(book.read(f"site/{name}"))
        return root.tag.partition("}")[2], [loc.text for loc in root.findall("*/{*}loc")]

    book.write("mkdocs.yml", "site_url: https://example.org/\n")
    book.build()
    _, whole = addresses("sitemap.xml")
    monkeypatch.setattr("claimbook.publishing.sitemap.MOST_ADDRESSES", 3)
    book.build()
    kind, names = addresses("sitemap.xml")
    parts = [addresses(name.removeprefix("https://example.org/"))[1] for name in names]
    assert (kind, [len(part) for part in parts]) == ("sitemapindex", [3, 3, 1])
    assert [address for part in parts for address in part] == whole


def test_other_plugins_work_beside_ours(configured):
    configured.replace("mkdocs.yml", "[search,", "[search, offline, tags, meta,")
    configured.build()
    assert 'href="../items/ex-sum.html"' in configured.read("site/items/def-b.html")


def test_no_other_host_is_asked_by_default(book):
    book.write("mkdocs.yml", "repo_url: https://github.com/example/book\n")
    book.build()
    page = book.read("site/items/ex-sum/index.html")
    assert not re.search(r'<(link|script|img)[^>]*="(https?:)?//', page)
    assert 'data-md-component="source"' not in page


def test_the_users_settings_and_templates_win(book):
    book.write(
        "mkdocs.yml",
        """\
        theme: {name: material, custom_dir: theme, font: {text: Lato}, palette: {primary: teal}}
        extra_css: [mine.css]
        plugins:
          claimbook: {items: library}
        """,
    )
    (book.root / "items").rename(book.root / "library")
    main = '{% extends "base.html" %}{% block announce %}On {{ page.url }}{% endblock %}'
    book.write("theme/main.html", main)
    book.write("theme/claimbook/report.html", "<h1>My report</h1>")
    book.write("theme/assets/claimbook/math.css", "math {}")
    book.build()
    page = book.read("site/items/def-b/index.html")
    for expected in ("family=Lato", 'primary="teal"', "On items/def-b/"):
        assert expected in page
    assert page.index("math.css") < page.index("mine.css")
    assert "My report" in book.read("site/report/index.html")
    assert book.read("site/assets/claimbook/math.css") == "math {}"


@pytest.mark.parametrize(
    ("path", "text", "status", "message"),
    [
        ("mkdocs.yml", "site_name: [", 2, "mkdocs.yml"),
        ("mkdocs.yml", "- a", 2, "mkdocs.yml"),
        ("mkdocs.yml", "plugins: [nosuch]", 2, "nosuch"),
        ("mkdocs.yml", "theme: readthedocs", 2, "Material"),
        ("mkdocs.yml", "docs_dir: nowhere", 2, "docs_dir"),
        ("mkdocs.yml", "plugins: [claimbook: {items: nowhere}]", 2, "no library"),
        ("docs/graph.md", "# Mine", 1, "rename"),
        ("docs/a.md", b"\xff", 1, "a.md"),
    ],
)
def test_a_bad_setup_gets_a_message(book, path, text, status, message):
    book.write(path, text)
    result = book.run("build")
    assert (result.exit_code, message in result.output) == (status, True), result.output
    assert not list(book.root.glob("*site*"))


def test_an_item_may_be_called_index(book):
    book.write("items/index.yml", "kind: remark\ntitle: Index\nstatement: S\n")
    book.build()
    assert "site/items/index/index.html" in book.site()
    assert json.loads(book.read("site/library.json"))
