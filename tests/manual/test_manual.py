"""The manual's examples are run, and its tables are compared with the code."""

import doctest
import re
import shlex
from contextlib import chdir
from pathlib import Path

import pytest

import claimbook
from claimbook.checking.claims.draws import DRAWS
from claimbook.checking.rules import RULES
from claimbook.cli import COMMANDS, program
from claimbook.reading.format import ITEM, PAGE, SETTINGS

REPOSITORY = Path(__file__).parents[2]
FENCE = re.compile(r'^```(\w+)(?: title="(.+)")?\n((?s:.*?))^```$', re.MULTILINE)


def page(name):
    return (REPOSITORY / "docs" / f"{name}.md").read_text("utf-8")


def run_session(project, session):
    """Output that the manual shows must match, with `...` for anything; a silent command passes."""
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        name, *arguments = shlex.split(command)
        if name == "cd":
            project.root /= arguments[0]
            continue
        result = project.run(*arguments)
        assert result.exit_code == ("error[" in shown), result.output
        if shown:
            assert doctest.OutputChecker().check_output(shown, result.stdout, doctest.ELLIPSIS), (
                result.stdout
            )


def follow(project, text):
    for language, path, block in FENCE.findall(text):
        if language != "diff" and path:
            project.write(path, block.encode())
        elif language == "diff":
            for old, new in re.findall(r"^-(.*)\n\+(.*)", block, re.MULTILINE):
                project.replace(path, old, new)
        elif language == "console":
            run_session(project, block)


def test_the_tutorial(project):
    follow(project, page("tutorial"))
    assert project.run("check", "--strict").exit_code == 0
    assert "A raffle ticket" in project.read("site/items/ex-raffle/index.html")


def test_the_readme(project):
    follow(project, (REPOSITORY / "README.md").read_text("utf-8"))
    assert project.rules() == ["claim-refuted"]


def test_the_documents(project):
    follow(project, page("documents"))
    assert project.rules(".") == ["claim-refuted"]


@pytest.mark.parametrize("name", ["format", "claims", "data", "book"])
def test_the_files_shown_are_clean(project, name):
    # The rest of the book's page needs TeX, and is followed in `tests/tex`.
    follow(project, page(name).partition("## Diagrams")[0])
    follow(project, page("rules") if name == "claims" else "")
    report = project.check()
    assert report["diagnostics"] == []
    assert report["summary"]["confirmed"] > 0


@pytest.mark.parametrize(
    ("text", "outcome"),
    re.findall(
        r"^\| `(.+?)` \|((?: (?:[a-z]+|`(?:claim|number)-[a-z]+`),?)*) \| .* \|$",
        page("claims"),
        re.MULTILINE,
    ),
)
def test_the_tables_of_claims(project, text, outcome):
    follow(project, page("claims"))
    example = project.read("items/ex-two-states.yml").partition("statement: After")[0]
    library = claimbook.load(project.root / "items")
    report = claimbook.check_item(library, "ex-two-states", f"{example}statement: |\n  {text}")
    found = [claim.status for claim in report.claims] + [f"`{f.rule}`" for f in report.findings]
    assert ", ".join(found) == outcome.strip()


def test_the_api(project):
    project.run("init")
    examples = doctest.DocTestParser().get_doctest(page("api"), {}, "api", "api.md", 0)
    with chdir(project.root):
        failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_every_rule_has_its_line():
    rows = re.findall(r"^\| `([a-z-]+)` \| (\w+) \|", page("rules"), re.MULTILINE)
    assert dict(rows) == {name: rule.severity or "off" for name, rule in RULES.items()}


def test_every_key_draw_command_and_option_is_named():
    assert [key for key in ITEM | PAGE | SETTINGS if f"`{key}`" not in page("format")] == []
    assert [d for d in DRAWS if f"`{d}`" not in page("claims")] == ["irreducible-stochastic"]
    manual = page("commands") + page("formal") + page("importing")
    for name in COMMANDS:
        assert f"| `{name}" in manual
        options = [o for param in program.get_command(None, name).params for o in param.opts]
        assert [o for o in options if o.startswith("--") and o not in manual] == []
