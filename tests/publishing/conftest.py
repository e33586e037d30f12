import subprocess
import sys

import pytest

PAGE = "kind: page\ntitle: {title}\nitems: [{items}]\n"
EXAMPLE = """\
kind: example
title: Sums in $\\mathbb{R}$
statement: We have $1/2+1/3=5/6$.
provenance: {statement: human}
aliases: [ex-old]
"""


@pytest.fixture
def book(project):
    """A small library with a category, and a way to run `mkdocs` on it."""
    project.write("items/ex-sum.yml", EXAMPLE)
    project.write("items/def-b.yml", "kind: definition\ntitle: B\nstatement: See [[ex-sum]].\n")
    project.write("items/numbers/sums.yml", PAGE.format(title="Sums", items="ex-sum, def-b"))

    def mkdocs(*arguments, program="mkdocs"):
        command = [sys.executable, "-m", program, *arguments]
        return subprocess.run(command, cwd=project.root, capture_output=True, text=True)

    def site():
        return {path: data for path, data in project.files().items() if path.startswith("site/")}

    def build(*arguments):
        result = project.run("build", *arguments)
        assert result.exit_code == 0, result.output
        return result

    project.mkdocs, project.site, project.build = mkdocs, site, build
    return project


@pytest.fixture
def configured(book):
    book.write("mkdocs.yml", "site_name: Book\ntheme: material\nplugins: [search, claimbook]\n")
    book.write("docs/index.md", "# Welcome\n\n## Usage\n\nRead [sums](items/ex-sum.md).\n")
    return book
