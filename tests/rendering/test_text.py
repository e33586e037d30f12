import json
import re
from html.parser import HTMLParser
from pathlib import Path
from string import ascii_lowercase

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from claimbook.checking import check
from claimbook.model.text import Formula
from claimbook.reading.library import load
from claimbook.rendering.site import Site

CASES = yaml.safe_load(Path(__file__).with_name("texts.yml").read_text(encoding="utf-8"))
NEIGHBOURS = {
    "other": "kind: remark\ntitle: The *other* one\naliases: [old-name]",
    "ping": "kind: remark\ntitle: Ping [[pong]]",
    "pong": "kind: remark\ntitle: Pong [[ping]]",
    "numbered": "kind: remark\ntitle: 1. Not a list",
    "untrue": "kind: false-statement\ntitle: Untrue",
    "draft": "kind: remark\ntitle: A draft\nstatus: draft",
}


def render(project, statement):
    """The report, and the HTML of its statement."""
    project.write(
        "items/it.yml",
        f"kind: remark\ntitle: It\nstatement: {json.dumps(statement)}\n"
        "facts: {F3: a}\nsteps: {1.1: {text: a}}",
    )
    report = check(load(project.root / "items"))
    html = Site(report).routes["items/it"].render().html
    shown = html.split('<div class="cb-statement">')[1].split('</div>\n</div>\n<h2 id=":proof"')
    return report, shown[0]


@pytest.mark.parametrize(("statement", "expected"), CASES)
def test_text_as_html(project, statement, expected):
    for name, keys in NEIGHBOURS.items():
        project.write(f"items/{name}.yml", f"{keys}\nstatement: a")
    _, html = render(project, statement)
    html = re.sub("<math.*?</math>", "M", html.replace("\n", ""))
    assert html.replace("../../items/", "@") == expected


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open, self.seen, self.attributes = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        assert not (tag == "a" and "a" in self.open)
        self.seen.append(tag)
        self.attributes += attributes
        if tag not in ("img", "br", "hr"):
            self.open.append(tag)

    def handle_startendtag(self, tag, attributes):
        self.attributes += attributes

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


PIECES = (
    *("$x$", "$$y$$", "[[it]]", "[[it|", "]]", "[F3]", "[", "]", "](", ")", "]: ", "{label}"),
    *("![", "<", ">", "<script>", "<https://a.b>", "javascript:", '"', "\\", "`", "```", "*"),
    *("\n", "\n\n", "    ", "- ", "> ", "# ", "|", "\n|-|\n", " ", "a", "2*3", "<b>"),
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_any_text_gives_safe_html_with_every_formula(project, text):
    report, html = render(project, f"a\n\n{text}")
    item = report.library.items["it"]
    tags = Tags(html)
    assert tags.open == []
    assert "script" not in tags.seen
    assert not re.search("[\x01\u2e30-\u2e33]", html)
    for name, value in tags.attributes:
        assert "<math" not in (value or "")
        assert name not in ("href", "src") or not value.startswith("javascript:")
    formulas = [span for span in item.statement.all_spans if isinstance(span, Formula)]
    assert "img" in tags.seen or html.count("<math") + html.count("cb-unrendered") >= len(formulas)


WORD = "@"
LINES = (
    *("@ @", "| @ | @ |", "| @(@|@) | @ | @", "|-|-|", "| @ |\n|-|", "[@]: @", '[@]: @ "@"'),
    *("[k]: @", "[k] [@][k]", "[@](@)", "[@](@:@)", '![@](@ "@")', "<@ @=@>", "<!-- @ -->"),
    *("```k @", "```", "~~~", "# @ #", "===", "", "", "@*@*@", "`@|@`", "[[it|@ *@*]]", "é @"),
    *(r"$\text{@}$", r"\begin{gather}\text{@}", r"\end{gather}", r"\k{@}", "[@]{label}", "&@;"),
)
MARGINS = ("", "", "", "> ", "- ", "  ", "    ", "1. ", "\t")


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from(MARGINS), st.sampled_from(LINES)), max_size=8))
def test_every_word_reaches_the_page_or_a_finding(project, lines):
    words = (f"w{first}{second}w" for first in ascii_lowercase for second in ascii_lowercase)
    text = re.sub(WORD, lambda _: next(words), "\n".join(map("".join, lines)))
    report, html = render(project, f"a\n\n{text}")
    told = " ".join(finding.subject for finding in report.findings)
    seen = f"{html} {re.sub('<[^>]*>', '', html)} {told}"  # MathML has a tag for each letter.
    assert [word for word in re.findall("w..w", text) if word not in seen] == []


@pytest.mark.parametrize(
    "text",
    ["> " * 3000 + "a", "*a " * 3000 + "a" + " a*" * 3000, "[*" * 99 + "a" + "*]{label}" * 99],
)
def test_any_depth_is_rendered(project, text):
    assert Tags(render(project, text)[1]).open == []
