"""Whatever a file holds, checking it gives located findings and never raises."""

import os
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import claimbook
from claimbook.checking.workspace import Workspace
from claimbook.model.source import SourceFile
from claimbook.reading import folder
from claimbook.reading.yaml_file import Unreadable, compose, every_node, start_of

FOLDER = Path(__file__).parents[1] / "libraries/worked/items"
LIBRARY = claimbook.load(FOLDER)
SEEDS = [file.read_text("utf-8") for file in sorted(FOLDER.iterdir())]
PIECES = [
    *"$[]{}()|`\\ \t\n\r:,;#&*!?'\"%-_^=<>é\u2028\x85\ufeff0",
    *("$$", "[[", "]]", "```", "\n  ", ": ", "- ", "&a ", "*a", "? ", "!!str ", "---\n", "null"),
    *("{= ", "{for ", "{check ", "{false}", "{mod 2}", "\\approx", "step 1.1", "[F1]", "one half"),
    *(
        "\ntrials: {draw: {Q: stochastic}, check: [Q=Q], count: 2}",
        "\ndate: 1 2 2026",
        "\nfigures: ",
    ),
    *(
        "\nreviews: {kind: judge, actor: model, verdict: pass, digest: x}",
        "\nextra: ",
        "\naliases: ",
    ),
]
CHANGES = st.lists(
    st.tuples(st.integers(0, 1200), st.integers(0, 6), st.sampled_from(PIECES)), max_size=4
)


@settings(max_examples=400)
@given(st.sampled_from(SEEDS), CHANGES)
def test_a_damaged_file(text, changes):
    for place, cut, piece in changes:
        place %= len(text) + 1
        text = text[:place] + piece + text[place + cut :]
    report = claimbook.check_item(LIBRARY, "ex-damaged", text)
    lines = text.count("\n") + text.count("\r") + 1
    assert all(1 <= finding.position.line <= lines for finding in report.findings)
    assert "ex-damaged" in report.results or report.errors


@pytest.mark.parametrize("clock", [0, 10**12], ids=["old files", "new files"])
def test_a_workspace_notices_an_edit_that_keeps_size_and_date(project, monkeypatch, clock):
    monkeypatch.setattr(folder, "_COARSEST_CLOCK_NS", clock)
    for name in "ab":
        file = project.write(f"items/{name}.yml", "{kind: remark, title: t, statement: one}")
    time.sleep(0.05)
    workspace = Workspace(file.parent, project.root / "mkdocs.yml")
    before, dates = workspace.library, file.stat()
    project.replace("items/b.yml", "one", "two")
    os.utime(file, ns=(dates.st_atime_ns, dates.st_mtime_ns))
    workspace.update()
    after = workspace.library
    assert after.items["a"] is before.items["a"]
    assert after.items["b"].statement.value == "two"


@settings(max_examples=400)
@given(st.sampled_from(SEEDS), CHANGES, st.sampled_from(["\n", "\r\n", "\r"]))
def test_the_parser_and_the_file_agree_on_positions(text, changes, line_end):
    for start, length, piece in changes:
        text = text[:start] + piece + text[start + length :]
    file = SourceFile("a.yml", text.replace("\n", line_end))
    try:
        root = compose(file)
    except Unreadable:
        return
    for node in every_node(root) if root else ():
        assert start_of(node, file) == file.position(node.start_mark.index)
