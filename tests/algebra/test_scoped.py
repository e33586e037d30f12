import random
from pathlib import Path

import pytest
import yaml

from claimbook.algebra import Marks, Namespace, Scope, declare, judge, parse

GROUPS = yaml.safe_load((Path(__file__).parent / "cases" / "scoped.yml").read_text("utf-8"))
KEYWORDS = {"=": "equals", r"\approx": "approx", "for": "cases", "mod": "modulus"}


def rows_of(group):
    return [[cell.strip() for cell in row.split("¦")] for row in group["rows"].splitlines()]


def scope_of(group):
    declarations = [
        declare(head, body, is_input=section == "inputs")
        for section in ("inputs", "defines")
        for head, body in group.get(section, {}).items()
    ]
    return Scope(
        Namespace(
            declarations,
            states=group.get("states", ()),
            states_mod=group.get("states_mod"),
            constants=group.get("constants", ()),
        ),
    )


def verdict_of(row, scope):
    options = {}
    for mark in filter(None, row[1].split("; ")):
        keyword, _, rest = mark.partition(" ")
        if keyword == "check":
            options["checks"] = (rest,)
        elif keyword == "false":
            options["expect_false"] = True
        elif keyword == "label":
            options["is_labelled"] = True
        else:
            options[KEYWORDS[keyword]] = rest
    return judge(parse(row[0]) if row[0] else None, scope, Marks(**options))


@pytest.mark.parametrize(
    ("name", "row"),
    [
        pytest.param(name, row, id=f"{name}: {row[0]} {{{row[1]}}}")
        for name, group in GROUPS.items()
        for row in rows_of(group)
    ],
)
def test_claim(name, row):
    verdict = verdict_of(row, scope_of(GROUPS[name]))
    assert verdict.status == row[2], (verdict.reason, verdict.computed, verdict.witness)
    if row[3:]:
        assert row[3] in (verdict.computed, verdict.obstacle), verdict.reason


@pytest.mark.parametrize(
    "name", ["metropolis", "sequences", *(name for name in GROUPS if name.startswith("parameters"))]
)
def test_order_of_claims_changes_nothing(name):
    def summary(row, scope):
        verdict = verdict_of(row, scope)
        return verdict.status, verdict.computed, [used.name for used in verdict.used]

    rows = rows_of(GROUPS[name])
    random.Random(1).shuffle(rows)
    shared = scope_of(GROUPS[name])
    for row in rows:
        assert summary(row, shared) == summary(row, scope_of(GROUPS[name])), row
