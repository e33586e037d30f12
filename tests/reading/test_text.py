import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimbook.model.text import Code, FactLink, Flaw, Formula, ItemLink, Phrase, StepLink
from claimbook.reading.text import split

ROWS = Path(__file__).with_name("spans.tsv").read_text("utf-8").splitlines()


def described(value, spans):
    for span in spans:
        marks = "".join(f" {{{m.kind} {m.argument}}}" for m in getattr(span, "marks", ()))
        match span:
            case Formula():
                yield f"{'display' if span.display else 'math'} {span.latex}{marks}"
            case Phrase():
                yield f"phrase {value[span.words.start : span.words.end]}{marks}"
            case ItemLink():
                yield f"link {span.target}"
            case FactLink():
                yield f"fact {span.label}"
            case StepLink():
                yield f"step {span.number}"
            case Flaw():
                yield f"flaw {span.rule}"
            case Code():
                yield "code"
        if words := getattr(span, "words", None):
            yield from described(value, words.spans)


@pytest.mark.parametrize("row", ROWS)
def test_spans(row):
    value, _, expected = row.replace("⏎", "\n").partition("\t")
    assert " | ".join(described(value, split(value))) == expected


PIECES = [
    *"$[]{}|`\\ \n>;é",
    "$$",
    "[[",
    "]]",
    "\\(",
    "\\)",
    "```",
    "    ",
    "F1",
    "step 1.1",
    "= x",
    "a",
]


def assert_in_order(spans, start, end):
    for span in spans:
        assert start <= span.start < span.end <= end
        if words := getattr(span, "words", None):
            assert_in_order(words.spans, words.start, words.end)
        start = span.end


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_spans_never_overlap(value):
    assert_in_order(split(value), 0, len(value))


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, as Debian 12 ships it, matches those wrongly. Use an atomic group."""
    sources = (Path(__file__).parents[2] / "generator").rglob("*.py")
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")
    assert [file.name for file in sources if possessive.search(file.read_text("utf-8"))] == []
