"""Numbers, references and pictures, through the commands that have to know of them."""

import json
import re
from html import unescape

import jsonschema
import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import claimbook
from claimbook.checking.workspace import Workspace
from claimbook.reading import folder
from claimbook.rendering.site import Site

THEOREM, WIDE, EXERCISE, COROLLARY = (
    f"items/squares/{name}.yml" for name in ("thm-odd-sum", "lem-wide", "exr-fifty", "cor-tiles")
)
PICTURE, BIB = "items/squares/art/gnomons.svg", "items/_references.bib"


def built(book, address):
    if not (book.root / "site").exists():
        assert book.run("build").exit_code == 0
    return (
        book.read(f"site/{address}/index.html").partition("<article")[2].partition("</article")[0]
    )


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def equation_numbers(html):
    return re.findall(r'(?:equation-number">|row-number[^>]*><mtext>)\((.*?)\)', html)


def test_one_counter_runs_through_a_page_and_drafts_take_no_number(book):
    page = built(book, "library/squares")
    kinds = [words(each) for each in re.findall(r'<p class="cb-kind">(.*?)</p>', page)]
    assert kinds == ["Chapter 1", "Theorem 1.1", "Lemma 1.2", "Conjecture 1.3", "Exercise 1.4"]
    assert equation_numbers(page) == ["1.1", "1.2", "1.3", "1.4", "1.5", "∗", "1.6", "1.7"]
    assert "Conjecture 1.3." in words(built(book, "items/cor-tiles"))
    assert "goes on from Chapter 1." in words(built(book, "library/uses"))
    records = {each["id"]: each for each in json.loads(book.read("site/library.json"))["items"]}
    assert (records["cor-tiles"]["number"], records["conj-tiles"]["cites"]) == ("2.1", ["tiles"])
    assert records["lem-wide"]["title"] == "Wide formulas beside (1.1)"
    assert [(a["id"], a["reason"]) for a in records["cor-tiles"]["assumes"]] == [
        ("conj-tiles", "open")
    ]


def test_without_numbering_equations_count_and_items_go_by_their_titles(book):
    book.replace("items/_library.yml", "numbered: true", "")
    assert equation_numbers(built(book, "items/thm-odd-sum")) == ["1", "2", "3"]
    assert "as in Sums of odd numbers." in words(built(book, "items/exr-fifty"))


def test_a_label_is_looked_for_in_its_own_item_first(book):
    book.replace(COROLLARY, "statement: A", r"statement: $$a \label{wide}$$ A")
    assert "as in (2.1)." in words(built(book, "items/cor-tiles"))
    [unclear] = book.check()["diagnostics"]
    assert (unclear["file"], unclear["rule"]) == ("docs/notes.md", "label-unknown")
    assert "cor-tiles, lem-wide" in unclear["message"]


def test_a_handwritten_page_refers_and_cites_into_the_library(book):
    book.write("docs/end.md", "$$a \\label{a}$$\n\nSee \\eqref{a}\n\nand \\eqref{wide}\n\n[@gone]")
    assert "Compare (1) with (1.1) of Theorem 1.1, and with [Müller and Dvořák 2001]:" in words(
        built(book, "notes")
    )
    assert words(built(book, "end")).endswith("See (1) and (1.4) [@gone]")
    assert book.rules() == book.rules("docs/end.md") == ["cite-unknown"]


def test_nothing_of_a_draft_is_published(book):
    assert "Never cited" not in built(book, "references")
    pictures = [data for path, data in book.files().items() if "assets/pictures" in path]
    assert pictures == [book.files()[PICTURE]]


def test_one_file_and_the_index_give_what_the_whole_library_does(book, monkeypatch):
    book.replace(EXERCISE, "eqref{odd-sum}", "eqref{odd-sun}")
    book.replace(COROLLARY, "eqref{wide}", r"eqref{wide} and \ref{rem-unfinished}")
    whole = book.check()["diagnostics"]
    assert [each["rule"] for each in whole] == ["link-unnumbered", "label-unknown"]
    for path in (THEOREM, WIDE, EXERCISE, COROLLARY):
        assert book.check(path)["diagnostics"] == [each for each in whole if each["file"] == path]
    book.replace(EXERCISE, "odd-sun", "odd-sum")
    book.run("build")
    site = book.files()
    monkeypatch.setattr(folder, "MOST_HELD_WHOLE", 0)
    book.run("build")
    assert book.files() == site


# A file, an edit to it, and the items whose reviews that outdates.
EDITS = [
    (EXERCISE, "quadrangle", "square", {"exr-fifty"}),
    (EXERCISE, "grand total", "sum", {"exr-fifty"}),
    (THEOREM, "By telescoping", "By cancelling", {"thm-odd-sum"}),
    (THEOREM, "neighbouring", "adjacent", {"thm-odd-sum"}),
    (THEOREM, "are called", "are named", {"thm-odd-sum"}),
    (THEOREM, "p. 12", "p. 13", {"thm-odd-sum"}),
    (THEOREM, "(2k-1)=n^2.", "(2k-1)=n\\cdot n.", {"thm-odd-sum", "lem-wide", "exr-fifty"}),
    (WIDE, "[!WARNING]", "[!TIP]", {"lem-wide"}),
    (PICTURE, "M0 30H30V0", "", {"thm-odd-sum"}),
    (BIB, "edition = 2", "edition = 3", {"thm-odd-sum"}),
    (BIB, "10--19", "10--20", {"thm-odd-sum", "conj-tiles", "cor-tiles"}),
    (BIB, "Never cited", "Not cited", set()),
    (BIB, 'M{\\"u}ller', "Müller", set()),
    (PICTURE, "\n", "\r\n", set()),
    (THEOREM, "provenance: human", "provenance: ai-generated", set()),
    ("items/squares/squares.yml", "thm-odd-sum, lem-wide", "lem-wide, thm-odd-sum", set()),
]


def review_all(book):
    for name in ("thm-odd-sum", "lem-wide", "conj-tiles", "exr-fifty", "cor-tiles"):
        book.run("review", name, "--kind=audit", "--actor=tool", "--verdict=pass")
    assert book.rules() == []


@pytest.mark.parametrize(("path", "old", "new", "stale"), EDITS)
def test_a_review_covers_what_the_reader_sees(book, path, old, new, stale):
    review_all(book)
    workspace = Workspace(book.root / "items", book.root / "mkdocs.yml")
    assert workspace.report.findings == ()
    book.replace(path, old, new)
    workspace.update([book.root / path])
    found = [(each["item"], each["rule"]) for each in book.check()["diagnostics"]]
    assert set(found) == {(name, "review-stale") for name in stale}
    assert [(each.item, each.rule) for each in workspace.report.findings] == found


def test_a_review_of_the_first_version_does_not_cover_a_later_key(project):
    project.copy("stored").replace("items/ex-coin.yml", "statement:", "hint: Look.\nstatement:")
    assert "review-stale" in project.rules("items/ex-coin.yml")


def test_a_rename_follows_references_and_keeps_reviews(book):
    review_all(book)
    for old, new in (("thm-odd-sum", "e"), ("e", "thm-sum"), ("conj-tiles", "conj-boards")):
        assert book.run("rename", old, new).exit_code == 0
    assert book.rules() == []
    assert r"\text{by \cref{thm-sum}}" in book.read(WIDE)
    assert r"Conjecture \ref{conj-boards}." in book.read(COROLLARY)
    assert r"\eqref{odd-sum} of \cref{thm-sum}" in book.read("docs/notes.md")


def test_a_workspace_follows_pictures_labels_and_works(book):
    workspace = Workspace(book.root / "items", book.root / "mkdocs.yml")
    for path, old, new, rules in (
        (PICTURE, "</svg>", "</svh>", {"picture-invalid"}),
        (WIDE, "label{wide}", "label{broad}", {"label-unknown"}),
        (WIDE, "kind: lemma", "kind: [lemma", {"yaml-syntax"}),
        (BIB, "{gnomon,", "{gnomons,", {"cite-unknown"}),
    ):
        for before, after, expected in ((old, new, rules), (new, old, set())):
            book.replace(path, before, after)
            workspace.update([book.root / path])
            assert {each.rule for each in workspace.report.findings} == expected
            assert len(workspace.report.findings) == len(book.rules())


def test_a_picture_that_links_out_of_the_library_is_refused(book):
    outside = book.write("private.svg", book.read(PICTURE))
    (book.root / PICTURE).unlink()
    (book.root / PICTURE).symlink_to(outside)
    result = book.run("build")
    assert "thm-odd-sum.yml:8:3: error[picture-invalid]" in result.output
    assert "outside the library" in result.output
    assert not (book.root / "site").exists()


def test_the_schema_and_new_know_the_keys(book):
    schema = json.loads(book.run("schema").stdout)
    for kind in ("exercise", "conjecture"):
        assert book.run("new", kind, kind, "--page", "uses").exit_code == 0
    assert set(book.rules()) == {"provenance-missing"}
    assert "solution:" in book.read("items/squares/exercise.yml")
    for path in (book.root / "items").rglob("*.yml"):
        jsonschema.validate(yaml.safe_load(path.read_text("utf-8")), schema)


PIECES = r"""[^a] [^a]: [^b] [^b]: > [!NOTE] - [@tiles] [@tiles,<q>] [@ ] \cite{tiles} \eqref{a}
    \ref{<q>} \cref{squares} $$ $ \label{a} \label{"><q>} \tag{<q>} \\ & x \begin{aligned}
    \end{aligned} \text{ } ![<q>](art/gnomons.svg) [ ](x) [[squares| ]] | ` *"""


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\n\n", "\n    "]), max_size=25))
def test_any_mixture_renders_and_stays_text(book, pieces):
    statement = json.dumps("So " + "".join(pieces))
    book.write("items/squares/it.yml", f"kind: remark\ntitle: It\nstatement: {statement}".encode())
    site = Site(claimbook.check(claimbook.load(book.root / "items")), preview=True)
    html = site.routes["items/it"].render().html
    assert "<q>" not in html
    assert not re.search("[\U000f0000-\U000fffff]", html)
    assert set(re.findall(r'class="cb-cite" href="#([^"]*)"', html)) <= set(
        re.findall(r'id="([^"]*)"', html)
    )
