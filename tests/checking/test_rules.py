import re
from pathlib import Path

import pytest

import claimbook
from claimbook.checking.rules import RULES

FOLDER = Path(__file__).parent
CASES = {
    name: dict(zip(parts[1::2], parts[2::2], strict=True))
    for file in ("rules", "claims", "ticks", "crosses", "derivations", "in_place", "book")
    for case in re.split(r"^=== ", (FOLDER / f"{file}.txt").read_text("utf-8"), flags=re.MULTILINE)[
        1:
    ]
    for name, body in [case.split("\n", 1)]
    for parts in [re.split(r"^--- (.*)\n", body, flags=re.MULTILINE)]
}
DEFAULTS = {"kind": "remark", "title": "t", "statement": "s", "provenance": "{statement: human}"}


def completed(name, text):
    keys = () if name.startswith("_") else ("title",) if "kind: page" in text else DEFAULTS
    lacking = (key for key in keys if not re.search(f"^{key}:", text, re.MULTILINE))
    return text + "".join(f"{key}: {DEFAULTS[key]}\n" for key in lacking)


def annotated(files, sign):
    return sorted(
        (f"items/{name}.yml", number, word)
        for name, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        for words in re.findall(rf"# {sign} ([\w -]+)", line)
        for word in words.split()
    )


@pytest.mark.parametrize("case", CASES)
def test_case(project, case):
    for name, text in CASES[case].items():
        project.write(f"items/{name}.yml", completed(name, text).encode())
    report = project.check()
    findings = sorted((f["file"], f["line"], f["rule"]) for f in report["diagnostics"])
    claims = sorted((c["file"], c["line"], c["status"]) for c in report["claims"])
    assert findings == annotated(CASES[case], "!")
    assert claims == annotated(CASES[case], ":")


def test_every_rule_has_a_case():
    tested = {rule for files in CASES.values() for *_, rule in annotated(files, "!")}
    of_reading = {name for name, rule in RULES.items() if rule.reach == "fixed"}
    of_documents = (FOLDER.parent / "documents/cases.txt").read_text("utf-8")
    tested |= set(re.findall(r"^! \S+ ([\w-]+)$", of_documents, re.MULTILINE))
    assert tested | of_reading == set(RULES)


def item(name, keys=""):
    return f"items/{name}.yml", completed(name, keys + "\n")


def test_messages_name_the_loop_and_the_nearest_id(project):
    project.write(*item("a", "deps: [b, lem-tirangle]"))
    project.write(*item("b", "deps: [a]"))
    project.write(*item("lem-triangle"))
    loop, unknown = project.check()["diagnostics"]
    assert "a -> b -> a" in loop["message"]
    assert "did you mean lem-triangle?" in unknown["message"]


def test_a_severity_can_be_raised_and_lowered(project):
    project.write(*item("a", "facts: {F1: unused}\ndeps: [gone]"))
    project.write("items/_library.yml", "rules: {fact-unused: error, link-unknown: warning}")
    severities = {f["rule"]: f["severity"] for f in project.check()["diagnostics"]}
    assert severities == {"fact-unused": "error", "link-unknown": "warning"}


def test_assumptions_come_with_their_paths(project):
    project.write(*item("choice", "kind: axiom"))
    project.write(*item("quoted", "kind: theorem\nproved_here: false\ndeps: [choice]"))
    project.write(*item("conjecture", "kind: theorem\nformal: {status: open}"))
    project.write(*item("middle", "deps: [quoted, conjecture]"))
    project.write(*item("top", "deps: [middle]"))
    [top] = project.check("items/top.yml")["items"]
    assert [(each["reason"], each["path"]) for each in top["assumes"]] == [
        ("open", ["middle", "conjecture"]),
        ("unproved", ["middle", "quoted"]),
        ("axiom", ["middle", "quoted", "choice"]),
    ]
    assert "top  (through middle)" in project.run("impact", "choice").stdout


def test_a_chain_of_5000_items(project):
    project.write(*item("n0", "kind: axiom"))
    for n in range(1, 5000):
        project.write(*item(f"n{n}", f"deps: [n{n - 1}]"))
    report = project.check()
    assert report["diagnostics"] == []
    [axiom] = next(each for each in report["items"] if each["id"] == "n4999")["assumes"]
    assert (axiom["distance"], axiom["path"][0], axiom["path"][-1]) == (4999, "n4998", "n0")


@pytest.mark.parametrize("case", CASES)
def test_checking_one_file_finds_in_it_what_checking_all_does(project, case):
    files = [f"items/{name}.yml" for name in CASES[case]]
    for path, (name, text) in zip(files, CASES[case].items(), strict=True):
        project.write(path, completed(name, text).encode())
    whole = project.check()
    for path in files:
        alone = project.check(path)
        # A loop is reported once, on the first of the checked files that lie on it.
        found_alone, found_among_all = (
            [
                f
                for f in r["claims"] + r["diagnostics"]
                if f["file"] == path and "cycle" not in f.get("rule", "")
            ]
            for r in (alone, whole)
        )
        assert found_alone == found_among_all
        assert all(each in whole["items"] for each in alone["items"])


def test_a_category_orders_its_pages_and_folders(project):
    for path in ("a/p1", "b/p2", "b/p3", "b/inner/p4", "p5"):
        project.write(*item(path, "kind: page\nitems: x"))
    project.write(*item("x"))
    project.write("items/_category.yml", "order: [b, a]")
    project.write("items/b/_category.yml", "order: [p3, inner]")
    assert project.rules() == []
    order = claimbook.load(project.root / "items").reading_order
    assert [page.id for page in order] == ["p5", "p3", "p2", "p4", "p1"]


AMS = ["align", "alignat", "flalign", "eqnarray", "equation", "gather", "multline", "displaymath"]
DISPLAYS = [
    *(
        (rf"\begin{{{name}{star}}}" + "{1}" * (name == "alignat"), rf"\end{{{name}{star}}}")
        for name in AMS
        for star in ("", "*")
    ),
    ("```math", "```"),
]


@pytest.mark.parametrize(("opener", "closer"), DISPLAYS)
def test_a_display_without_dollars_is_judged_like_one_with_them(project, opener, closer):
    def found(display):
        lines = "".join(f"\n  {line}" for line in display.splitlines())
        project.write(*item("a", f"statement: |\n  So{lines}"))
        report = project.check()
        return [(c["status"], c["line"]) for c in report["claims"]], project.rules()

    for marks in ("", "{false}"):
        display = f"{opener}\n2+2=5\n{closer}"
        with_dollars = "$$\n2+2=5\n$$" if opener == "```math" else f"$${display}$$"
        assert found(display + marks) == found(with_dollars + marks)
        assert "latex-invalid" not in project.rules()


@pytest.mark.parametrize(
    "typed", [r"$\nosuch x${label}", "[[gone|some words]]", "[F9]", r"\emph", "{= 1}", "[a](b:c)"]
)
@pytest.mark.parametrize("style", ["|\n  So {} here", "'So {} here'", ">-\n  So\n  {} here"])
def test_a_finding_in_a_text_underlines_all_that_is_at_fault(project, typed, style):
    project.write(*item("a", f"statement: {style.format(typed)}"))
    _, source, carets, *_ = project.run("check").output.splitlines()
    assert source[carets.index("^") : carets.rindex("^") + 1] == typed
