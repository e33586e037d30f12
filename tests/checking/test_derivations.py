"""Random working that is right, and the same with one slip."""

import random
import re

import pytest

import claimbook
from shipped.changes import LIBRARY


def report_on(text):
    item = (
        f"kind: remark\ntitle: t\nprovenance: {{statement: ai-generated}}\nstatement: |\n  {text}"
    )
    return claimbook.check_item(LIBRARY, "new", item)


def statuses(text):
    return [claim.status for claim in report_on(text).claims]


def expansion(chance):
    a, b, c, d = (chance.randint(2, 19) for _ in range(4))
    x = chance.choice(["x", "t", r"\theta ", "u_1"])
    return f"$({a}{x}+{b})({c}{x}-{d})={a * c}{x}^2{b * c - a * d or 0:+}{x}-{b * d}$"


def solution(chance):
    a, b, root = chance.randint(3, 9), chance.randint(3, 40), chance.randint(3, 60)
    return f"We have ${a}x+{b}={a * root + b}$, so ${a}x={a * root}$, and $x={root}$."


def with_a_slip(text, chance):
    place = chance.choice(list(re.finditer(r"(?<!_)\d|(?<=[^=])[-+]", text)))
    others = {"+": "-", "-": "+"}.get(place[0]) or "23456789".replace(place[0], "")
    return text[: place.start()] + chance.choice(others) + text[place.end() :]


@pytest.mark.parametrize("seed", range(40))
def test_an_expansion_is_tested_and_any_slip_in_it_is_suspect(seed):
    chance = random.Random(seed)
    text = expansion(chance)
    assert statuses(text) == ["tested"]
    assert statuses(with_a_slip(text, chance)) == ["suspect"]


@pytest.mark.parametrize("seed", range(40))
def test_a_solution_is_followed_and_any_slip_in_it_is_suspect_once(seed):
    chance = random.Random(seed)
    text = solution(chance)
    assert statuses(text) == ["unchecked", "tested", "tested"]
    assert statuses(with_a_slip(text, chance)).count("suspect") == 1


def test_a_finding_names_the_link_and_the_mend():
    report = report_on("$(x+3)(x-5)=x^2-5x+3x-15=x^2-2x-16$")
    [finding] = [each for each in report.findings if each.rule == "claim-suspect"]
    assert finding.message == (
        "x^2-5x+3x-15=x^2-2x-16 is probably a slip "
        "(with 15 in place of 16, it would be an identity)"
    )


def test_functions_that_double_in_size_are_not_written_out():
    nested = (f"$f_{{{k + 1}}}(x)=f_{{{k}}}(x)+f_{{{k}}}(x+1)$." for k in range(60))
    assert set(statuses(f"$f_0(x)=2x+3$. {' '.join(nested)} $f_{{60}}(3)=5$.")) == {"unchecked"}
