from hypothesis import given, settings
from hypothesis import strategies as st

from claimbook.model.prose import LineBreak, Parent, Plain, Worded, walk
from claimbook.model.source import SourceFile
from claimbook.model.text import Code, Text, Words
from claimbook.reading import prose
from claimbook.reading.text import split

PIECES = (
    *"a1é𝔸 \n*_`|[]()<>-#:.\\",
    *("$x$", "$$y\n$$", "[[a]]", "[[a|", "]]", "]{label}", "[F1, F2]", "](", "]: ", "\n\n", "    "),
    *("ab", "ab*", "\n|-|\n", "\n- ", "```", "&amp;", "\n1. ", "~~~", "\n=", "+", "\r\n"),
)
DISPLAYS = ("```math\n", "\n```", "{false}", r"\begin{align}", r"\end{align}", "\n> ")
TEXTS = st.lists(st.sampled_from(PIECES + DISPLAYS), max_size=14).map("".join)


def text_of(value):
    return Text(value, SourceFile("", value), 0, len(value), "", "statement", split)


@settings(max_examples=1500)
@given(TEXTS, st.sampled_from([prose.blocks, prose.line]))
def test_a_tree_holds_each_span_once_and_its_ranges_are_the_authors(value, parse):
    text = text_of(value)
    nodes = list(walk(parse(text).children))
    spans = [
        node.span if isinstance(node, Worded) else node
        for node in nodes
        if isinstance(node, Worded) or not isinstance(node, Parent | Plain | LineBreak)
    ]
    assert spans == [span for span in text.all_spans if not isinstance(span, Code)]
    for node in nodes:
        assert 0 <= node.start <= node.end <= len(value)
        if isinstance(node, Plain):
            assert set(filter(str.isalnum, node.text)) <= set(value[node.start : node.end])


def shape(nodes):
    """Neighbouring pieces of plain text may be cut anywhere."""
    return "".join(
        node.text if isinstance(node, Plain) else f"<{type(node).__name__}>" for node in walk(nodes)
    ).rstrip()


@settings(max_examples=1500)
@given(TEXTS)
def test_the_quick_ways_agree_with_the_parser(value):
    text = text_of(value)
    parsed = prose._parsed(value, Words(0, len(value), text.spans), inline=False, depth=0)
    assert shape(prose.blocks(text).children) == shape(parsed.children)
    assert list(prose.flaws(text)) == list(parsed.flaws)
