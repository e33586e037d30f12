"""`claimbook draw`, through the real TeX."""

import re
from pathlib import Path
from textwrap import indent
from urllib.parse import unquote

import pytest
import yaml

from claimbook.texlive import engine

CASES = yaml.safe_load((Path(__file__).parent / "fences.yml").read_text())
LINE = r"\draw (0,0) -- (1,1) node {$\half$};"
FENCE_LINE = 7


def write(project, source, language="tikz", name="a"):
    project.write("items/_library.yml", "macros: {half: '\\frac{\\one}{2}', one: '1', other: x}")
    keys = "kind: remark\ntitle: A\nprovenance: {statement: ai-generated}\nstatement: |\n"
    fence = indent(f"Look:\n\n```{language}\n{source}\n```\n", "  ")
    project.write(f"items/{name}.yml", (keys + fence).encode())


def drawings(project):
    return {name: data for name, data in project.files().items() if "_drawings" in name}


def test_fences_as_authors_write_them_are_drawn(project, tex):
    for number, case in enumerate(CASES["drawn"]):
        ((language, source),) = case.items()
        write(project, source, language, f"n{number}")
    assert project.rules() == ["drawing-missing"] * len(CASES["drawn"])
    result = project.run("draw")
    assert result.exit_code == 0, result.output
    assert project.rules() == []
    assert [b"<path" in svg for svg in drawings(project).values()] == [True] * len(CASES["drawn"])


@pytest.mark.parametrize(("source", "message", "line"), CASES["refused"])
def test_a_bad_fence_gets_a_located_error_and_changes_nothing(project, tex, source, message, line):
    secret = project.write("secret.tex", "hidden words")
    write(project, source.replace("SECRET", str(secret)))
    project.write(f"items/_drawings/{'0' * 20}.svg", "<svg/>")
    before = project.files()
    result = project.run("draw", "--timeout", 3 if "again" in source else 60)
    assert result.exit_code == 1
    assert re.match(
        rf"items/a.yml:{FENCE_LINE + line}:3: error.*{re.escape(message)}", result.output
    )
    assert "hidden words" not in result.output
    assert project.files() == before


def test_a_tex_that_reads_what_it_is_told_not_to_is_found_out(project, tex, monkeypatch):
    monkeypatch.setitem(engine._SETTINGS, "openin_any", "a")
    write(project, rf"\node {{\input{{{project.write('secret.tex', 'hidden words')}}}}};")
    assert "may not read" in project.run("draw").output
    assert not drawings(project)


def test_only_a_change_to_the_fence_or_its_macros_needs_tex_again(project, tex, monkeypatch):
    write(project, LINE)
    project.run("draw")
    first = drawings(project)
    with monkeypatch.context() as without_tex:
        without_tex.setenv("PATH", "")
        project.replace("items/_library.yml", "other: x", "other: y")
        project.write("items/a.yml", project.read("items/a.yml").replace("\n", "\r\n").encode())
        assert project.run("draw").output == "1 diagram: 1 up to date\n"
        assert project.run("build").exit_code == 0
        image = re.search(r'svg\+xml,([^"]*)', project.read("site/items/a/index.html"))
        assert [unquote(image[1]).encode()] == list(first.values())

        project.replace("items/_library.yml", "one: '1'", "one: '3'")
        assert project.rules() == ["drawing-missing"]
        result = project.run("draw")
        assert (result.exit_code, "apt install" in result.output) == (2, True)
    assert project.run("draw").output == "1 diagram: 1 drawn. Removed 1 unused drawing\n"
    assert len(drawings(project)) == 1
    assert list(drawings(project).values()) != list(first.values())


def test_a_file_that_cannot_be_read_keeps_its_drawings(project, tex):
    write(project, LINE)
    project.run("draw")
    project.replace("items/a.yml", "title: A", "title: [A")
    before = project.files()
    assert project.run("draw").exit_code == 1
    assert project.files() == before


def test_a_planted_drawing_is_only_ever_an_image_and_a_link_is_not_followed(project, tex):
    write(project, LINE)
    project.run("draw")
    (name,) = drawings(project)
    project.write(name, '"><script>alert(1)</script>')
    project.run("build")
    page = project.read("site/items/a/index.html")
    assert re.search(r'<img src="data:image/svg\+xml,%22[^"]*alert[^"]*" alt=', page)
    assert "<script>alert" not in page

    (project.root / name).unlink()
    (project.root / name).symlink_to(project.write("secret.svg", "hidden words"))
    assert project.rules() == ["drawing-missing"]
    assert project.run("draw").exit_code == 2
    assert project.read("secret.svg") == "hidden words"
