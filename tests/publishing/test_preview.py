"""After an edit, the preview serves what a new preview would."""

from contextlib import chdir

import pytest

from claimbook.publishing.preview import Preview

NOTES = r"""
See [[thm-odd-sum]] and $\half + \half = 1$. Also $2 + 2 = 5$.
"""
EDITS = {
    "a linked title": ("squares/thm-odd-sum.yml", "title: ", "title: Renamed "),
    "a label": ("squares/lem-wide.yml", r"\label{wide}", r"\label{wide}\tag{W}"),
    "a cited work": ("_references.bib", "2001", "2002"),
    "a macro": ("_library.yml", "1/2", "1/3"),
    "the numbers": ("_library.yml", "numbered: true", "numbered: false"),
    "the baseline": ("_baseline.yml", "{}", "docs/notes.md: {claim-refuted: [2 + 2 = 5]}"),
    "a title within a page's": ("squares/cor-tiles.yml", "title: ", "title: Renamed "),
}


@pytest.mark.parametrize(("name", "old", "new"), EDITS.values(), ids=EDITS)
def test_pages_follow_what_they_show_of_the_library(project, tmp_path_factory, name, old, new):
    def started():
        return Preview(None, tmp_path_factory.mktemp("preview") / "site", "http://localhost/")

    def pages(preview):
        addresses = ("notes", "library", "library/squares", "items/thm-odd-sum", "report")
        return {address: preview.read(f"{address}/index.html").decode() for address in addresses}

    project.copy("book").write("docs/notes.md", project.read("docs/notes.md") + NOTES)
    project.replace("items/_library.yml", "numbered", "macros: {half: 1/2}\nnumbered")
    project.write("items/_baseline.yml", "{}")
    project.write("items/more.yml", "kind: page\ntitle: After [[cor-tiles]]\n")
    with chdir(project.root):
        preview = started()
        before = pages(preview)
        project.replace(f"items/{name}", old, new)
        preview.refresh([project.root / "items" / name])
        after = pages(preview)
        assert after == pages(started())
        assert after != before
