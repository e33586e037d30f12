"""What is on the paper, read back from the PDF."""

import re
import subprocess

from browser.conftest import program
from browser.typography import SUM

ROW = "&".join(map(str, range(101, 125)))
ITEM = rf"""
kind: example
title: On paper
states: [0, 1]
defines:
  P: \begin{{pmatrix}} 2/3 & 1/3 \\ 1/2 & 1/2 \end{{pmatrix}}
statement: |
  $${SUM}$$

  $$\begin{{pmatrix}}{ROW}\end{{pmatrix}}\ne0\cdot\begin{{pmatrix}}{ROW}\end{{pmatrix}}$$
figures:
  - chain(P)
  - convergence(P, point(0), 50)
  - heatmap(P)
"""
WORD = re.compile(r'xMin="([\d.]+)" yMin="[\d.]+" xMax="([\d.]+)" yMax="([\d.]+)">([^<]*)')


def test_nothing_is_lost_or_covered_and_no_sheet_is_nearly_empty(project, publish, page):
    reader = program("pdftotext")
    project.write("items/a.yml", ITEM)
    page.goto(publish(project).url("items/a"), wait_until="networkidle")
    page.locator(".cb-values summary").nth(1).click()
    page.pdf(path=project.root / "a.pdf", format="A4")
    command = [reader, "-bbox", project.root / "a.pdf", "-"]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    sheets = [WORD.findall(sheet) for sheet in text.split("<page ")[1:]]
    words = " ".join(word for sheet in sheets for *_, word in sheet)
    assert "666" in words
    assert words.count("124") == 2
    assert set(map(str, range(37, 51))) <= set(words.split())
    assert all(max(float(bottom) for _, _, bottom, _ in sheet) > 500 for sheet in sheets[:-1])

    page.set_viewport_size({"width": 700, "height": 800})
    page.emulate_media(media="print")
    formula, sign = (
        page.locator(".cb-display").nth(1).locator(part).last.bounding_box()
        for part in (".cb-wide mtable", ".cb-sign")
    )
    assert formula["x"] + formula["width"] <= sign["x"]
