"""Formulas, marks and links in hand-written pages."""

import json
import re

import pytest

EXTENSIONS = """\
markdown_extensions:
  - admonition
  - attr_list
  - footnotes
  - pymdownx.arithmatex
  - pymdownx.snippets
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}
"""


@pytest.fixture
def built(configured):
    configured.write("mkdocs.yml", configured.read("mkdocs.yml") + EXTENSIONS)

    def build(markdown):
        configured.write("docs/a.md", markdown)
        configured.build()
        return configured.read("site/a/index.html").split("<article")[1].split("</article")[0]

    return build


@pytest.fixture
def bare(book):
    """A MkDocs site with no items."""
    (book.root / "items").rename(book.root / "unused")
    book.write("mkdocs.yml", "site_name: Notes\nplugins: [claimbook]\n")
    book.write("docs/index.md", "# Notes\n\nSo $1+1=2$.\n")
    return book


def test_formulas_are_typeset_once_wherever_prose_is(built, configured):
    configured.write("part.txt", "From a snippet: $5+5=10$.")
    page = built("""\
        *So $a_1*b_1*c$* and [a link $1+1=2$](index.md).[^1]

        !!! note "On $x$"

            $$
            2+2=4
            $$

        === "Tab"

            | a |
            |---|
            | $|-3|=3$ |

        --8<-- "part.txt"

        [^1]: Half is [0.5]{= 1/2}, and $1+1=3$ <!-- claimbook: {false} -->, as in [[ex-sum]].
        """)
    assert "$" not in page
    assert "arithmatex" not in page
    assert re.findall(r'class="cb-claim cb-(\w+)"', page) == ["confirmed"] * 4 + ["false"]
    assert re.search(r"<em>So .*?</math>(</cb-tie>)?</em>", page)
    assert 'href="../items/ex-sum/"' in page


def test_what_is_no_formula_stays_as_it_is(built, configured):
    configured.write("mkdocs.yml", "site_name: Book\nplugins: [claimbook]\n")
    prose = "It is $5 or $10, $5-$10 in $HOME/$USER, [[nothing]], [[1, 2]], $\\nosuch$ and "
    page = built(prose + "`$1+1=3$` \\[1\\].\n\n$5, see `a$b`, ${A}${B}\n\n```\n$1+1=3$\n```\n")
    assert prose + "<code>$1+1=3$</code> [1]." in page
    assert "<math" not in page
    assert configured.rules("docs/a.md") == ["link-unknown", "latex-invalid"]
    assert configured.run("check").exit_code == 0


def test_headings_keep_their_anchors_and_navigation_is_plain(built, configured):
    nav = "nav: [index.md, a.md, {'On $\\beta$': [b.md]}]\n"
    configured.write("mkdocs.yml", configured.read("mkdocs.yml") + nav)
    configured.write("docs/b.md", "---\ntitle: The $\\gamma$ page\n---\n")
    page = built("# About $\\alpha$\n\n## Sum of $n^2$ terms\n\nSo $1+1=2$ here.")
    assert re.search(r'<h2 id="sum-of-n2-terms">Sum of <math', page)
    whole = configured.read("site/a/index.html") + configured.read("site/b/index.html")
    for title in ("<title>About α", "Sum of n² terms", "On β", "<title>The γ page"):
        assert title in whole
    assert not re.search("[\U000f0000-\U000fffff]", whole)
    search = json.dumps(json.loads(configured.read("site/search.json")), ensure_ascii=False)
    assert re.search(r"So 1 ?\+ ?1 ?= ?2 here", search)


def test_labelled_displays_are_numbered(built):
    page = built(r"""
        $$ \label{eq:a_1} x=y $$

        $$ \label{eq:b} y\overset{\eqref{eq:a_1}}{=}x $$

        See \eqref{eq:b}.
        """)
    assert re.findall(r'cb-equation-number">(.*?)<', page) == ["(1)", "(2)"]
    assert '<mtext><a class="cb-cite" href="#eq:a_1">(1)</a></mtext>' in page
    assert '<span id="eq:b">' in page
    assert 'See <a class="cb-cite" href="#eq:b">(2)</a>.' in page


@pytest.mark.parametrize("program", ["claimbook", "mkdocs"])
def test_a_wrong_number_stops_the_build(bare, program):
    bare.write("docs/index.md", "# Notes\n\nSo $1+1=3$.\n")
    result = bare.mkdocs("build", program=program)
    assert "docs/index.md:3:4: error[claim-refuted]" in result.stdout + result.stderr
    assert (result.returncode, bare.site()) == (1, {})
    assert bare.run("check", "--update-baseline").exit_code == 0
    assert bare.mkdocs("build", program=program).returncode == 0
    assert "cb-awaiting" in bare.read("site/index.html")


def test_so_does_one_in_a_snippet_but_not_one_in_an_excluded_page(bare):
    bare.write("mkdocs.yml", bare.read("mkdocs.yml") + "exclude_docs: old.md\n" + EXTENSIONS)
    bare.write("docs/old.md", "So $1+1=3$.")
    bare.build()
    bare.write("docs/index.md", '--8<-- "docs/old.md"')
    result = bare.run("build")
    assert (result.exit_code, "1+1=3 is false" in result.output) == (1, True)


@pytest.mark.parametrize("theme", ["material", "readthedocs"])
def test_a_site_with_no_items_gains_mathematics_and_no_library(bare, theme):
    bare.write("mkdocs.yml", bare.read("mkdocs.yml") + f"theme: {theme}\n")
    assert bare.mkdocs("build", "--strict").returncode == 0
    assert "cb-confirmed" in bare.read("site/index.html")
    pages = [path for path in bare.site() if path.endswith("index.html")]
    assert pages == ["site/index.html"]
