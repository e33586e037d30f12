import random
import shutil
import subprocess
import sys

import pytest

EXAMPLE = "items/ex-uneven-proposal.yml"
REMARK = "kind: remark\ntitle: A\nprovenance: {statement: ai-generated}\nstatement: "


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
def test_ranges_fit_the_text_however_it_is_saved(project, start, encoding):
    project.copy("worked")
    editor = start(encoding=encoding)
    texts = {
        "items/à part/été 1.yml": REMARK + "|\n  𝔽 é\n  𝔽 é $1+1=3$ and\n",
        "notes d'été.md": "𝔽 é $1+1=3$ and\n",
        "page.md": "a\x0cb\u2028c\n\n𝔽 $1+1=3$ and\n",
        "a b.tex": "\\newcommand{\\x}{𝔽}\n𝔽 $1+1=3$ and\n",
    }
    for name, text in texts.items():
        for saved in (text, text.replace("\n", "\r\n"), "\ufeff" + text, text.replace("\n", "\r")):
            editor.type(name, saved)
            assert ("claim-refuted", "$1+1=3$") in editor.findings(name)
            editor.replace(name, "=3", "=2")
            assert "claim-refuted" not in dict(editor.findings(name))


UNDERLINED = [
    ("=4/9$", "=4/7$", "claim-refuted", r"$\alpha(0,1)=\frac{(2/5)(1/2)}{(3/5)(3/4)}=4/7$"),
    ("$5/12$", "$5/11$", "claim-refuted", "$5/11${= r(0)}"),
    ("[one]", "[two]", "claim-refuted", r"[two]{= \sum_y P(x,y); for x}"),
    ("[[alg-kernel]]", "[[alg]]", "link-unknown", "[[alg]]"),
    ("[2.1, algebra]", "[2.2, algebra]", "step-unknown", "2.2"),
    (
        "given: The target",
        "gven: The target",
        "key-unknown",
        "gven: The target and the proposal above.",
    ),
    ("and so $\\pi P=\\pi$.\n", "and so.\ndeps: [lem\n", "yaml-syntax", "[lem"),
]


def test_what_is_underlined(editor):
    sound = editor.text(EXAMPLE)
    for old, new, rule, underlined in UNDERLINED:
        editor.type(EXAMPLE, sound.replace(old, new))
        assert (rule, underlined) in editor.findings(EXAMPLE)


def test_unsaved_text_reaches_other_files_until_it_is_closed(editor):
    editor.replace("items/lem-acceptance.yml", r"\sum_y Q(x,y)", r"\sum_y 2Q(x,y)")
    editor.expect(lambda: {*editor.rules().get(EXAMPLE, ())}, {"claim-refuted"})
    editor.close("items/lem-acceptance.yml")
    editor.expect(editor.rules, {})


def test_changes_by_other_programs_are_noticed(project, editor):
    editor.type(EXAMPLE)
    project.write("items/more/a.yml", REMARK + "$1+1=3$")
    editor.expect(editor.rules, {"items/more/a.yml": ["item-unlisted", "claim-refuted"]})
    (project.root / "items/more").rename(project.root / "elsewhere")
    editor.expect(editor.rules, {})
    project.write("docs/index.md", "$1+1=3$")
    editor.expect(editor.rules, {"docs/index.md": ["claim-refuted"]})
    shutil.rmtree(project.root / "items")
    editor.expect(lambda: "link-unknown" in editor.rules().get(EXAMPLE, ()), True)
    project.copy("worked")
    editor.expect(editor.rules, {"docs/index.md": ["claim-refuted"]})


def test_each_file_finds_its_own_library(project, start):
    project.write("one/mkdocs.yml", "plugins:\n  - claimbook:\n      items: maths\n")
    project.write("one/maths/a.yml", REMARK + "A")
    project.write("two/_library.yml", "defines: {k: 3}")
    editor = start()
    editor.type("one/mkdocs.yml")
    editor.type("one/.github/ci.yml", "on: push")
    editor.type("one/maths/b.yml", REMARK + "See [[a]], [[c]].")
    editor.type("two/c.yml", REMARK + "See [[a]], $k+1=5$.")
    wanted = {"one/maths/b.yml": ["link-unknown"], "two/c.yml": ["link-unknown", "claim-refuted"]}
    editor.expect(editor.rules, wanted)


def test_a_library_can_be_named(project, start):
    editor = start("--items", "maths", "--stdio")
    editor.type("maths/a.yml", REMARK + "$1+1=3$")
    assert editor.findings("maths/a.yml") == [("claim-refuted", "$1+1=3$")]


def test_the_baseline_is_respected(project, editor):
    project.replace(EXAMPLE, "$5/12$", "$5/11$")
    project.run("check", "--update-baseline")
    editor.replace(EXAMPLE, "[one]", "[two]")
    assert [text[:5] for _, text in editor.findings(EXAMPLE)] == ["[two]"]


def test_a_chapter_has_the_unsaved_macros_of_its_book(project, editor):
    project.write("one.tex", "$\\n+1=3$\n")
    editor.type("book.tex", "\\documentclass{book}\\def\\n{1}\\begin{document}\\input{one}")
    editor.expect(editor.rules, {"one.tex": ["claim-refuted"]})
    editor.replace("book.tex", "{1}", "{2}")
    editor.expect(editor.rules, {})


def test_without_the_extra_it_says_what_to_install():
    script = "import sys; sys.modules['pygls'] = None; from claimbook.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "lsp"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "pip install '.[lsp]'" in done.stderr


IDS = ["a", "b", "c", "d", "e"]


def random_file(name, chance):
    def some(names):
        return ", ".join(chance.sample([*names, "old"], chance.randrange(3)))

    if name == "docs/index.md":
        return f"See [[{chance.choice(IDS)}]], and $m+1={chance.randint(2, 3)}$."
    if name == "items/_library.yml":
        return f"defines: {{m: {chance.randint(1, 2)}}}"
    if name == "items/page.yml":
        return f"kind: page\ntitle: P\nitems: [{some(IDS)}]\n"
    lines = [
        f"kind: {chance.choice(['remark', 'remark', 'false-statement'])}",
        f"title: {chance.choice(['One', '$1+1=3$', 'Of [[b]]'])}",
        f"status: {chance.choice(['published', 'published', 'draft'])}",
        "provenance: {statement: ai-adapted}",
        f"deps: [{some(IDS)}]",
        f"aliases: [{some(['a'])}]",
        f"defines: {{{chance.choice(['', 'k: 1', 'k: 2', 'j: k+m'])}}}",
        f"statement: So $2${{= {chance.choice('kjm')}+1}}, by [[{chance.choice(IDS)}]].",
    ]
    text = "\n".join(lines)
    return text[: chance.randrange(len(text))] if chance.random() < 0.2 else text


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_it_agrees_with_a_cold_check(project, start, tmp_path, seed):
    chance, cold = random.Random(seed), type(project)(tmp_path / "cold")
    names = [f"items/{name}.yml" for name in (*IDS, "more/a", "page", "_library")]
    names.append("docs/index.md")
    for name in names:
        project.write(name, random_file(name, chance))
    project.write("items/kept.yml", REMARK + "A")
    editor, rules = start(), set()
    editor.type("items/kept.yml")

    def shown():
        return sorted(
            (name, d.range.start.line + 1, d.code, message)
            for name, params in editor.published.items()
            for d in params.diagnostics
            for message in [d.message.replace(f"{project.root}/", "").replace("\n", "; ")]
        )

    for _ in range(12):
        for name in chance.choices(names, k=4):
            match chance.choice(["type", "type", "type", "write", "close", "delete"]):
                case "type":
                    editor.type(name, random_file(name, chance))
                case "write":
                    project.write(name, random_file(name, chance))
                case "close" if name in editor.texts:
                    editor.close(name)
                case "delete":
                    (project.root / name).unlink(missing_ok=True)
        shutil.rmtree(cold.root, ignore_errors=True)
        shutil.copytree(project.root, cold.root)
        for name, text in editor.texts.items():
            cold.write(name, text.encode())
        found = cold.check()["diagnostics"]
        rules |= {each["rule"] for each in found}
        editor.expect(shown, sorted((f["file"], f["line"], f["rule"], f["message"]) for f in found))
    assert {"dependency-cycle", "claim-refuted", "link-unknown", "alias-duplicate"} <= rules
