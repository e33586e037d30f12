"""Browsers never break a line inside `<math>`, so a long formula becomes several."""

import re
from collections.abc import Iterator

RELATIONS = "=≠≤≥⩽⩾≈≡≅≃∼∝≔≺≻⪯⪰≪≫∈∉∋⊂⊃⊆⊇⊊⊈→↦⟶⟼←↔⇒⇐⇔⟹⟸⟺↪↠"

_SHORTEST_BROKEN = 280
"""This is about a dozen symbols. All the lengths here count characters of MathML."""
# The least that a piece holds before it may end at each kind of sign: relations go first.
_LEAST_BEFORE = {
    **dict.fromkeys([*RELATIONS, "&lt;", "&gt;"], 60),
    **dict.fromkeys(",;+−×⋅∪∩∧∨⊕⊗", 240),
}
_LEAST_AFTER = 40
_SIGN = re.compile(
    rf'<mo(?: (?:stretchy="false"|[lr]space="0\.\d+em"|lspace="0"(?=>=)))*>'
    rf"({'|'.join(map(re.escape, _LEAST_BEFORE))})</mo>(?:<mspace w[^>]*>)*"
    r"|</mtext>(?<=\s</mtext>)"
)
_LEAST_IN_BRACKETS = 900
"""An argument list stays whole, unless it would be about a line long."""
_BRACKET = re.compile(r">(?:([(\[⟨])|[)\]⟩])</mo>")
_START, _DISPLAY, _END = "<math>", '<math display="block">', "</math>"

_SHORTEST_WRAPPED = 500
_GAP = re.compile(r'(?:<mspace width="[12]em"/>)+(?!<mspace)')
_OPERATION = re.compile(rf"<mo>(?:{'|'.join([*RELATIONS, '&lt;', '&gt;'])}|([+−]))</mo>")
_LEAST_BEFORE_RELATION, _LEAST_BEFORE_TERM = 130, 150


def breakable(mathml: str) -> str:
    """The same inline formula, cut after signs that stand outside every group."""
    if len(mathml) < _SHORTEST_BROKEN:
        return mathml
    inner = mathml[len(_START) : -len(_END)]
    pieces, start = [], 0
    for sign, is_bracketed in _outermost(_SIGN, inner[:-_LEAST_AFTER]):
        least = _LEAST_IN_BRACKETS if is_bracketed else _LEAST_BEFORE.get(sign[1], 120)
        if sign.start() - start >= least:
            pieces.append(inner[start : sign.end()])
            start = sign.end()
    return _START + f"{_END}<wbr>{_START}".join([*pieces, inner[start:]]) + _END


def wrappable(mathml: str) -> str:
    r"""The same display, in parts that go on one line if they fit.

    It wraps at a `\quad` first, and then before a relation or a term of a long sum.
    """
    if len(mathml) < _SHORTEST_WRAPPED or not mathml.startswith(_DISPLAY):
        return mathml
    inner = mathml[len(_DISPLAY) : -len(_END)]
    clauses, start = [], 0
    for gap, is_bracketed in _outermost(_GAP, inner):
        if 0 < gap.start() < gap.end() < len(inner) and not is_bracketed:
            clauses.append(_clause(inner[start : gap.end()]))
            start = gap.end()
    return _parts([*clauses, _clause(inner[start:])])


def _clause(inner: str) -> str:
    pieces, start = [], 0
    for sign, is_bracketed in _outermost(_OPERATION, inner):
        least = _LEAST_BEFORE_TERM if sign[1] else _LEAST_BEFORE_RELATION
        if sign.start() - start >= (_LEAST_IN_BRACKETS if is_bracketed else least):
            pieces.append(inner[start : sign.start()])
            start = sign.start()
    # The empty `<mi>` makes a leading sign a binary operator, which has space on both sides.
    first, *others = *pieces, inner[start:]
    return _parts([_DISPLAY + first + _END, *(f"{_DISPLAY}<mi></mi>{p}{_END}" for p in others)])


def _parts(parts: list[str]) -> str:
    return f'<span class="cb-parts">{"".join(parts)}</span>' if len(parts) > 1 else parts[0]


def _outermost(pattern: re.Pattern[str], inner: str) -> Iterator[tuple[re.Match[str], bool]]:
    """The matches outside every element, each with whether a bracket is open there."""
    scanned = depth = brackets = 0
    for match in pattern.finditer(inner):
        end = match.end()
        closed = inner.count("</", scanned, end)
        depth += inner.count("<", scanned, end) - 2 * closed - inner.count("/>", scanned, end)
        for opener in _BRACKET.findall(inner, scanned, end):
            brackets = max(0, brackets + (1 if opener else -1))
        scanned = end
        if depth == 0:
            yield match, brackets > 0
