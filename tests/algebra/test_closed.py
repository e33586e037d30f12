"""Claims with no declarations: `true` is confirmed, `false` refuted, and `undecided` neither."""

from pathlib import Path

import pytest

from claimbook.algebra import Scope, judge, parse

CASES = Path(__file__).parent / "cases" / "closed.tsv"
ROWS = [line.split("\t") for line in CASES.read_text("utf-8").splitlines()[1:]]
STATUSES = {
    "true": ["confirmed"],
    "rounded": ["rounded"],
    "tested": ["tested"],
    "suspect": ["suspect"],
    "false": ["refuted"],
    "undecided": ["unchecked", "partial"],
}


@pytest.mark.parametrize("kind", sorted({kind for _, _, kind in ROWS}))
def test_rows(kind):
    verdicts = [(row, judge(parse(row[0]), Scope())) for row in ROWS if row[2] == kind]
    wrong = [(row, v.status, v.reason) for row, v in verdicts if v.status not in STATUSES[row[1]]]
    assert wrong == []


def test_every_undecided_row_says_why():
    for latex, expected, _ in ROWS:
        if expected == "undecided":
            assert judge(parse(latex), Scope()).reason, latex
