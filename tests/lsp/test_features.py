import json

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

EXAMPLE = "items/ex-uneven-proposal.yml"
LEMMA = "items/lem-acceptance.yml"
KERNEL = "items/alg-kernel.yml"
REMARK = "kind: remark\ntitle: A\nstatement: "


def hover(editor, name, snippet):
    found = editor.ask("hover", types.HoverParams, name, snippet)
    return found and found.contents.value


def places(editor, locations):
    names = [editor.name(each.uri) for each in locations]
    return [(n, editor.covered(n, each.range)) for n, each in zip(names, locations, strict=True)]


def references(editor, name, snippet, *, declaration=False):
    context = types.ReferenceContext(declaration)
    found = editor.ask("references", types.ReferenceParams, name, snippet, context=context)
    return places(editor, found)


def rename(editor, name, snippet, new):
    editor.apply(editor.ask("rename", types.RenameParams, name, snippet, new_name=new))


def fixes(editor, name, snippet):
    context = types.CodeActionContext([])
    found = editor.ask("code_action", types.CodeActionParams, name, snippet, context=context)
    return {action.title: action.edit for action in found}


def type_at_cursor(editor, name, text):
    editor.type(name, text.replace("‸", ""))


def test_hover(editor):
    assert hover(editor, EXAMPLE, "$5/‸12$") == "Recomputed\ncomputed 5/12"
    assert r"r(x) = \sum_y Q" in hover(editor, EXAMPLE, "{= ‸r(0)}")
    assert hover(editor, EXAMPLE, "[[lem-‸acc").startswith(
        "lemma: The acceptance probability\n\nFor"
    )
    assert (
        hover(editor, EXAMPLE, "Then [F‸2]") == "[[alg-kernel]]: rejected mass stays where it is."
    )
    assert hover(editor, EXAMPLE, "By step 2‸.1").startswith("Then [F2] gives")
    assert hover(editor, EXAMPLE, "and pro‸pose") is None
    editor.type("notes.md", "𝔽 $2^{10}-1$ and $1/2+1/3=2/5$ and $x+y$")
    assert hover(editor, "notes.md", "$2‸^") == "2^{10}-1 is 1023"
    assert hover(editor, "notes.md", "=‸2/5") == "False\ncomputed 5/6"
    assert hover(editor, "notes.md", "x‸+y") is None


def test_the_value_is_shown_after_a_question_mark(editor):
    editor.replace(EXAMPLE, "$5/12$", "𝔽 $?$")
    editor.type("notes.tex", "Why? $6\\cdot7=?$, $x=?$")
    whole = types.Range(types.Position(0, 0), types.Position(999, 0))
    for name, snippet, value in [(EXAMPLE, "$?‸$", "5/12"), ("notes.tex", "7=?‸", "42")]:
        asked = types.InlayHintParams(editor.document(name), whole)
        hints = editor.run(editor.client.text_document_inlay_hint_async(asked))
        assert [(h.position, h.label) for h in hints] == [(editor.position(name, snippet), value)]


# What is added to the example, the first offers, and the addition with the first one taken.
COMPLETIONS = [
    ("remarks: See [[lem‸", ["lem-acceptance"], "remarks: See [[lem-acceptance]]"),
    ("remarks: See [[ker‸nl|it]]", ["kernels", "alg-kernel"], "remarks: See [[kernels|it]]"),
    ("remarks: See \\ref{lem‸", ["lem-acceptance"], "remarks: See \\ref{lem-acceptance}"),
    ("deps: [lem-acceptance, ker‸", ["alg-kernel"], "deps: [lem-acceptance, alg-kernel"),
    ("mentions:\n- a\n- ker‸", ["kernels", "alg-kernel"], "mentions:\n- a\n- kernels"),
    ("  4.1:\n    by: [F2, ‸", ["F1", "F2", "1.1", "2.1", "3.1"], "  4.1:\n    by: [F2, F1"),
    ("  4.1:\n    by:\n      - F‸", ["F1", "F2"], "  4.1:\n    by:\n      - F1"),
    ("  4.1: {text: So, by: [‸", ["F1", "F2"], "  4.1: {text: So, by: [F1"),
    ("remarks: By [F‸", ["F1", "F2"], "remarks: By [F1"),
    ("remarks: By $x$ and steps 2.1 and ‸", ["1.1"], "remarks: By $x$ and steps 2.1 and 1.1"),
    ("remarks: So 𝔽 $1+\\p‸$", [r"\pi", "Q", r"\alpha", "r", "P"], "remarks: So 𝔽 $1+\\pi$"),
    ("remarks: So $1${= ‸}", [r"\pi", "Q"], "remarks: So $1${= \\pi}"),
    ("defines:\n  s: 2‸", [r"\pi", "Q"], "defines:\n  s: 2\\pi"),
    ("remarks: It is $x$ and ‸", [], None),
]


def test_completion_works_in_broken_yaml_too(editor):
    sound = editor.text(EXAMPLE)
    for typed, first, taken in COMPLETIONS:
        editor.type(EXAMPLE, sound)
        editor.findings(EXAMPLE)
        type_at_cursor(editor, EXAMPLE, sound + typed)
        offers = editor.ask("completion", types.CompletionParams, EXAMPLE, typed).items
        assert [offer.label for offer in offers][: len(first) or None] == first, typed
        if offers:
            assert editor.edited(EXAMPLE, [offers[0].text_edit]) == sound + taken


def test_a_step_is_offered_only_those_above_it(editor):
    offers = editor.ask("completion", types.CompletionParams, EXAMPLE, "by: [F2, ‸1.1").items
    assert [offer.label for offer in offers] == ["F1", "F2", "1.1"]


def test_definitions(project, editor):
    project.write(LEMMA, ("\ufeff" + project.read(LEMMA).replace("\n", "\r\n")).encode())
    for snippet, wanted in [
        ("[[lem-‸acc", (LEMMA, "title")),
        ("by: [F‸2", (EXAMPLE, "F2")),
        ("By step ‸2.1", (EXAMPLE, "2.1")),
        (r"$\al‸pha(1,0)", (LEMMA, r"\alpha(x,y)")),
        (r"reversible(‸P", (KERNEL, "P(x,y)")),
        (r"\pi P=\‸pi", (EXAMPLE, r"\pi")),
    ]:
        found = editor.ask("definition", types.DefinitionParams, EXAMPLE, snippet)
        assert places(editor, found) == [wanted]
    assert editor.ask("definition", types.DefinitionParams, EXAMPLE, "{check ‸reversible") == []


def test_references(project, editor):
    project.replace(LEMMA, "proved_here", "aliases: [lem-old]\nproved_here")
    project.write("docs/index.md", "[[lem-old|it]], `[[lem-old]]`\n\n<!-- claimbook: lem-old -->")
    found = references(editor, LEMMA, "ti‸tle: The")
    names = [KERNEL, KERNEL, EXAMPLE, "items/kernels.yml"]
    assert sorted(found) == [("docs/index.md", "lem-old")] * 2 + [
        (n, "lem-acceptance") for n in names
    ]
    assert references(editor, EXAMPLE, "‸2.1:", declaration=True) == [(EXAMPLE, "2.1")] * 3
    assert references(editor, LEMMA, "  ‸r(x):") == [(KERNEL, "r"), (EXAMPLE, "r"), (LEMMA, "r")]


def test_references_to_a_name_of_the_library(project, editor):
    project.write("items/_library.yml", "defines:\n  \\theta: 2\n")
    project.write("items/a.yml", REMARK + "$θ+1$")
    project.write("items/b.yml", REMARK + "$\\theta$\ninputs:\n  \\theta: 3\n")
    project.write("items/c.yml", REMARK + "$\\dfrac\\theta2$")
    found = references(editor, "items/_library.yml", "\\th‸eta")
    assert found == [("items/a.yml", "θ"), ("items/c.yml", "\\theta")]


def test_renaming_an_id_does_what_the_command_does(project, editor, tmp_path):
    project.write("mkdocs.yml", "nav:\n  - items/lem-acceptance.md\n")
    project.write("docs/é.md", "𝔽 [[lem-acceptance]]\r\n[a](items/lem-acceptance.md)\r\n".encode())
    project.write("docs/index.md", "Nothing yet.")
    editor.type("docs/index.md", "Unsaved: [[lem-acceptance|this]]")
    editor.replace(KERNEL, "Draw", "By [[ lem-acceptance ]], 𝔽, draw")
    twin = type(project)(tmp_path / "twin")
    for name in project.files():
        twin.write(name, editor.text(name).encode())
    assert twin.run("rename", "lem-acceptance", "lem-reçu").exit_code == 0
    before = project.files()
    edit = editor.ask("rename", types.RenameParams, EXAMPLE, "[[lem-‸acc", new_name="lem-reçu")
    assert project.files() == before
    editor.apply(edit)
    editor.save_all()
    assert project.files() == twin.files()
    assert project.read("docs/index.md") == "Unsaved: [[lem-reçu|this]]"
    assert project.rules() == []


def test_renaming_facts_and_steps(editor):
    editor.replace(EXAMPLE, "[F2, 1.1, algebra]", "f2; step 1.1, algebra")
    before = editor.text(EXAMPLE)
    rename(editor, EXAMPLE, "Then [F‸2]", "L7")
    rename(editor, EXAMPLE, "‸1.1:", "1.10")
    wanted = before.replace("F2", "L7").replace("f2", "L7").replace("1.1", "1.10")
    assert editor.text(EXAMPLE) == wanted
    assert editor.findings(EXAMPLE) == []


FURTHER = """\
proofs:
  - facts: {F1: Known., F3: Also known.}
    steps:
      1.1: {text: "By [F1] and [F3].", by: [F1, F3]}
      1.2:
        text: Done.
        by: [1.1]
"""


def test_each_proof_has_its_own_labels(editor):
    main = editor.text(EXAMPLE)
    editor.type(EXAMPLE, main + FURTHER)
    assert hover(editor, EXAMPLE, "[F‸1] and") == "Known."
    offers = editor.ask("completion", types.CompletionParams, EXAMPLE, "by: [‸1.1]").items
    assert [offer.label for offer in offers] == ["F1", "F3", "1.1"]
    rename(editor, EXAMPLE, "[F‸1] and", "F2")
    rename(editor, EXAMPLE, "Then [F‸2]", "F3")
    assert editor.text(EXAMPLE) == main.replace("F2", "F3") + FURTHER.replace("F1", "F2")


def test_a_rename_that_is_refused_says_why(project, start):
    project.copy("worked")
    editor = start()
    for snippet, new, reason in [
        ("[[lem-‸acc", "Kernels", "is taken by"),
        ("[[lem-‸acc", "../a", "can't be an id"),
        ("Then [F‸2]", "F1", "already"),
        ("By step ‸2.1", "two", "like 2.1"),
        ("{= ‸r(0)}", "s", "only an id"),
    ]:
        with pytest.raises(JsonRpcException, match=reason):
            rename(editor, EXAMPLE, snippet, new)
    with pytest.raises(JsonRpcException, match="claimbook rename"):
        rename(start(moves_files=False), EXAMPLE, "[[lem-‸acc", "lem-a")


def notebook(text):
    return json.dumps({"cells": [{"cell_type": "markdown", "source": [text]}]}, ensure_ascii=False)


ITEM = "items/a.yml"
COMMENT = "<!-- claimbook: {false} -->"
# A file, its text, the start of a fix's title, and the text after it; None if it is not offered.
FIXES = [
    (ITEM, REMARK + "𝔽 $1/2+1/3=‸?$", "Fill in 5/6", REMARK + "𝔽 $1/2+1/3=5/6$"),
    (ITEM, REMARK + '"$\\\\sqrt8=‸?$"', "Fill in", REMARK + '"$\\\\sqrt8=2\\\\sqrt{2}$"'),
    (ITEM, REMARK + "$1+1=‸?$, $2+2=?$", "Fill in every", REMARK + "$1+1=2$, $2+2=4$"),
    (ITEM, REMARK + "$5+5-3=‸5$", "Take", REMARK + "$5+5-3=7$"),
    (ITEM, REMARK + "$0.5+0.25=‸0.95$", "Take", REMARK + "$0.5+0.25=0.75$"),
    (ITEM, REMARK + "$2/3\\approx‸0.5$", "Take", REMARK + "$2/3\\approx0.6667$"),
    (ITEM, REMARK + "So [‸one]{= 1+1}", "Take", REMARK + "So [2]{= 1+1}"),
    (ITEM, REMARK + "$1/2<‸1/3$", "Take", None),
    (ITEM, REMARK + "$1+1=‸2${false}", "", None),
    (ITEM, REMARK + "|\r\n  $1+1=‸3$.\r\n", "Add", REMARK + "|\r\n  $1+1=3${false}.\r\n"),
    ("a.md", "A: $1+1=‸?$ #1", "Fill in", "A: $1+1=2$ #1"),
    ("a.md", "$1+1=‸3$, no", "Add", f"$1+1=3$,{COMMENT} no"),
    ("a.md", "$$\r\n1+1=‸3\r\n$$\r\n", "Add", f"$$\r\n1+1=3\r\n$$\r\n{COMMENT}\r\n"),
    ("a.tex", "$1+1=‸3$.\n", "Add", "$1+1=3$. % claimbook: {false}\n"),
    ("a.tex", "\\(1+1=‸3\\) is not", "Add", "\\(1+1=3\\) % claimbook: {false}\n is not"),
    ("a.tex", "\\def\\n{10}$\\n+1=‸12$", "Take", "\\def\\n{10}$\\n+1=11$"),
    ("a.tex", "\\def\\n{12}$10+1‸=\\n$", "Take", None),
    ("a.ipynb", notebook("$\\sqrt8=‸?$"), "Fill in", notebook("$\\sqrt8=2\\sqrt{2}$")),
    ("a.ipynb", notebook("$$1+1=‸3$$"), "Add", notebook(f"$$1+1=3$${COMMENT}")),
]


def test_quick_fixes(editor):
    for name, text, title, wanted in FIXES:
        type_at_cursor(editor, name, text)
        before = editor.findings(name)
        edit = next((e for t, e in fixes(editor, name, text).items() if t.startswith(title)), None)
        assert (edit and editor.edited(name, edit.changes[editor.uri(name)])) == wanted, text
        assert hover(editor, name, text) != "False on purpose"
        editor.type(name)
        assert editor.findings(name) == before


def test_nothing_fails_half_way_through_typing(editor):
    whole = editor.text(EXAMPLE)
    for length in range(0, len(whole), 9):
        editor.type(EXAMPLE, whole[:length])
        snippet = whole[:length] + "‸"
        hover(editor, EXAMPLE, snippet)
        fixes(editor, EXAMPLE, snippet)
        references(editor, EXAMPLE, snippet)
        editor.ask("completion", types.CompletionParams, EXAMPLE, snippet)
        assert all(underlined or not length for _, underlined in editor.findings(EXAMPLE))


def test_labels_and_works_are_offered(project, start):
    project.copy("book")
    editor, name = start(), "items/squares/thm-odd-sum.yml"
    editor.type(name)
    for snippet, offered in (
        (r"\eqref{coll‸apsed}", "collapsed"),
        ("[see @gn‸omon", "gnomon"),
        ("cite: gn‸omon", "gnomon"),
    ):
        offers = editor.ask("completion", types.CompletionParams, name, snippet).items
        assert [offer.label for offer in offers] == [offered]
