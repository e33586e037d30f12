"""A file as people save or type it reads the same as a clean one."""

import pytest

from claimbook.reading.library import load

EXAMPLE = "items/ex-uneven-proposal.yml"


def outcome(project):
    report = project.check()
    claims = [(claim["status"], claim["computed"]) for claim in report["claims"]]
    return report["summary"], claims, report["items"]


def replacing(*pairs):
    def change(text):
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return text.encode()

    return change


SAVED = {
    "crlf": replacing("\n", "\r\n"),
    "cr": replacing("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
}
TYPED = {
    "dashes": lambda text: f"---\n{text}---\n".encode(),
    "blank lines": replacing("\nfacts", "\n\n\n# Facts\nfacts", "\n  2.1", "\n\n  2.1"),
    "indentation": replacing("  ", "    "),
    "capitals": replacing("kind: example", "kind: Example", "ai-generated", "AI-Generated"),
    "by with commas": replacing("[F1, given]", "F1, given"),
    "by with step": replacing("[F2, 1.1,", "[F2, step 1.1,"),
    "by run together": replacing("[F2, 1.1,", "[F2Step 1.1,"),
    "one value": replacing("[2.1, algebra]", "2.1"),
    "empty keys": replacing("facts:", "remarks:\ndeps: []\ndate: null\nsources:\nfacts:"),
    "bare link": replacing(
        "|\n    [[alg-kernel]]: rejected mass stays where it is.", "[[alg-kernel]]"
    ),
    "unicode": replacing("\\pi", "π", "\\alpha", "α", "\\ne", "≠", "=3/4", "\xa0=\xa03/4"),
    "parentheses": replacing(
        "$\\pi(0)=3/5$", "\\(\\pi(0)=3/5\\)", "$\\pi P=\\pi$", "$ \\pi P=\\pi $"
    ),
    "dollars in inputs": replacing("(3/5, 2/5)", "$(3/5, 2/5)$"),
}


@pytest.mark.parametrize("way", SAVED | TYPED)
def test_same_outcome(project, way):
    clean = outcome(project.copy("worked"))
    project.write(EXAMPLE, (SAVED | TYPED)[way](project.read(EXAMPLE)))
    assert outcome(project) == clean


@pytest.mark.parametrize("way", SAVED)
def test_same_positions(project, way):
    project.copy("worked").replace(EXAMPLE, "Take", "Tákë 𝔸")
    clean = project.check()
    project.write(EXAMPLE, SAVED[way](project.read(EXAMPLE)))
    assert project.check() == clean


def test_names_and_neighbours(project):
    clean = outcome(project.copy("worked"))[0]
    text = project.read(EXAMPLE)
    (project.root / EXAMPLE).unlink()
    project.write("items/Mes exemples é/ex-uneven-proposal.YAML", text)
    for name in ("a.yml~", ".a.yml.swp", "#a.yml#", ".#a.yml", "._a.yml", "a.yml.bak", "notes.txt"):
        project.write(f"items/{name}", b"\0")
    assert outcome(project)[0] == clean


def read(project, keys):
    project.write("items/a.yml", f"kind: remark\ntitle: t\nstatement: s\n{keys}".encode())
    library = load(project.root / "items")
    assert library.findings == ()
    return library.items["a"]


def test_scalars_are_the_text_that_was_typed(project):
    item = read(
        project, "states: [on, off, 1:2, 010]\nsteps:\n  1.1: a\n  1.10: b\nextra: {n: 1.10}"
    )
    assert [state.value for state in item.states] == ["on", "off", "1:2", "010"]
    assert [step.number.value for step in item.steps] == ["1.1", "1.10"]
    assert item.extra == {"n": "1.10"}


@pytest.mark.parametrize("typed", ["[(0,1), (1, 0)]", "(0,1), (1, 0)", "\n- (0,1)\n- (1, 0)"])
def test_a_comma_inside_parentheses_does_not_end_an_entry(project, typed):
    assert [state.value for state in read(project, f"states: {typed}").states] == [
        "(0,1)",
        "(1, 0)",
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "2026-08-21",
        "2026/8/21",
        "Aug 21, 2026",
        "21 August 2026",
        "21.08.2026",
        "8/21/2026",
        "2026-08-21T15:14:35Z",
    ],
)
def test_dates(project, typed):
    assert read(project, f"date: {typed}").date == "2026-08-21"


def test_a_partial_date_gains_no_day(project):
    assert read(project, "date: August 2026").date == "2026-08"


def test_the_label_on_the_page_is_a_provenance(project):
    item = read(project, "provenance: {statement: Literature-sourced, proof: AI adapted}")
    assert (item.provenance.statement, item.provenance.proof) == ("literature", "ai-adapted")


def test_escapes_that_were_meant(project):
    item = read(project, r'given: "One\nnew line, $\\beta$ and $$\nx\n$$"  # a comment')
    assert item.given.value == "One\nnew line, $\\beta$ and $$\nx\n$$"


@pytest.mark.parametrize(
    "typed",
    [
        "it's é\n  then $x$",
        "'it''s\n\n   then $x$'",
        '"a\\"b \\\\c\\n\\u00e9 \\\n  then $x$"',
        "|  # a comment\n    a\n      then $x$",
        ">-\n  a\n\n  then $x$",
        "&anchor |2\n    then $x$",
    ],
)
def test_positions_in_every_scalar_style(project, typed):
    item = read(project, f"given: {typed}")
    at = item.given.position(item.given.spans[-1].start)
    assert item.file.line(at.line)[at.column - 1 :].startswith("$x$")
