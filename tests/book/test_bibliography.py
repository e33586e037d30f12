from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from claimbook.reading.bibliography import parsed
from claimbook.reading.text import split

CASES = yaml.safe_load(Path(__file__).with_name("references.yml").read_text("utf-8"))
SIGNS = {"plain": "", "emphasis": "*", "formula": "$"}
SAVINGS = {
    "utf-8": str.encode,
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["label"])
def test_an_entry_reads_rightly(case, saving):
    bibliography = parsed("a.bib", SAVINGS[saving](case["bib"]))
    assert bibliography.findings == ()
    work = bibliography.works["k"]
    text = "".join(f"{SIGNS[part.style]}{part.text}{SIGNS[part.style]}" for part in work.reference)
    assert (work.label, text.replace("\xa0", " ")) == (case["label"], case["text"])
    assert work.url == case.get("url", "")


def test_the_code_page_of_windows():
    data = "@misc{k, author={Müller}, title={“Œuvres”}}".encode("cp1252")
    assert [part.text for part in parsed("a.bib", data).works["k"].reference][::2] == [
        "Müller",
        "“Œuvres”",
    ]


@pytest.mark.parametrize(
    "entry",
    [
        "@book{tiles, title = {Again}}",
        "@book{bad, title = {Never closed,\n",
        "@book{bad, title = {No comma} year = {1999}}",
        "@book{, title = {No key}}",
        "@book{bad, journal = undefined}",
    ],
)
def test_a_bad_entry_is_one_error_on_its_line(book, entry):
    path = "items/_references.bib"
    lines = book.read(path).splitlines()
    book.write(path, "\n".join([*lines, entry, "@misc{last}"]).encode())
    key = entry[len("@book{") :].partition(",")[0]
    book.replace("items/squares/conj-tiles.yml", "{tiles}", f"{{{key},last}}")
    for paths in ([], [path], ["items/squares/conj-tiles.yml"]):
        [found] = book.check(*paths)["diagnostics"]
        assert (found["rule"], found["file"]) == ("references-invalid", path)
        assert found["line"] == len(lines) + 1


def test_an_unknown_key_is_an_error_that_names_the_nearest(book):
    book.replace("items/squares/thm-odd-sum.yml", "@tiles", "@tile")
    [found] = book.check()["diagnostics"]
    assert (found["rule"], found["severity"], found["line"]) == ("cite-unknown", "error", 10)
    assert "did you mean tiles?" in found["message"]


@pytest.mark.parametrize(
    ("typed", "works"),
    [
        ("[@a]", [("", "a", "")]),
        ("[@Erdős:1950-b, pp. 1--3]", [("", "Erdős:1950-b", "pp. 1–3")]),
        ("[see @a, Theorem 2;\nalso @b]", [("see", "a", "Theorem 2"), ("also", "b", "")]),
        ("[@a, @b]", [("", "a", ""), ("", "b", "")]),
        (r"\cite[\S~2]{a, b}", [("", "a", ""), ("", "b", "§\xa02")]),
        (r"\citep[see][]{a}", [("see", "a", "")]),
        ("[@a, Lemma $3.1$]", [("", "a", "Lemma 3.1")]),
        ("[@a, where $1+1=3$]", []),
        ("[a@example.org]", []),
        ("[@a](https://example.org)", []),
        ("`[@a]` and $[@a]$", []),
    ],
)
def test_the_spellings_of_a_citation(typed, works):
    found = [cited for span in split(typed) for cited in getattr(span, "works", ())]
    assert [(cited.before, cited.key, cited.locator) for cited in found] == works


PIECES = r"""@book @string { } ( ) " # , = k j author title crossref
    \ \" \url \frac \begin{x} $ % and ~"""


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "@a{k,author={", "},title={", "}}"])))
def test_no_file_raises(pieces):
    bibliography = parsed("a.bib", "".join(pieces).encode())
    assert all(work.label and work.reference for work in bibliography.works.values())
