"""Browsers never break a line inside `<math>`, so a long formula becomes several."""

import re

RELATIONS = "=≠≤≥⩽⩾≈≡≅≃∼∝≔≺≻⪯⪰≪≫∈∉∋⊂⊃⊆⊇⊊⊈→↦⟶⟼←↔⇒⇐⇔⟹⟸⟺↪↠"
_OPERATIONS = ",;+−×⋅∪∩∧∨⊕⊗"

_SHORTEST_BROKEN = 280
"""This is about a dozen symbols. All the lengths here count characters of MathML."""
# The least that a piece holds before it may end at each kind of sign: relations go first.
_LEAST_BEFORE: dict[str | None, int] = {
    **dict.fromkeys([*RELATIONS, "&lt;", "&gt;"], 60),
    **dict.fromkeys(_OPERATIONS, 240),
    None: 120,  # Words that end in a space.
}
_LEAST_OF_ALL = min(_LEAST_BEFORE.values())
_LEAST_AFTER = 40
_SIGN = re.compile(
    rf'<mo(?: (?:stretchy="false"|[lr]space="0\.\d+em"|lspace="0"(?=>=)))*>'
    rf"([{RELATIONS}{_OPERATIONS}]|&[lg]t;)</mo>(?:<mspace w[^>]*>)*"
    r"|</mtext>(?<=\s</mtext>)"
)
_LEAST_IN_BRACKETS = 900
"""An argument list stays whole, unless it would be about a line long."""
_BRACKET = re.compile(r">(?:([(\[⟨])|[)\]⟩])</mo>")
_START, _DISPLAY, _END = "<math>", '<math display="block">', "</math>"

_SHORTEST_WRAPPED = 500
_GAP = re.compile(r'<mspace width="[12]em"/>(?:<mspace width="[12]em"/>)*(?!<mspace)')
_OPERATION = re.compile(rf"<mo>(?:[{RELATIONS}]|&[lg]t;|([+−]))</mo>")
_LEAST_BEFORE_RELATION, _LEAST_BEFORE_TERM = 130, 150


def breakable(mathml: str) -> str:
    """The same inline formula, cut after signs that stand outside every group."""
    if len(mathml) < _SHORTEST_BROKEN:
        return mathml
    inner = mathml[len(_START) : -len(_END)]
    pieces, start, nesting = [], 0, _Nesting(inner)
    for sign in _SIGN.finditer(inner, _LEAST_OF_ALL, len(inner) - _LEAST_AFTER):
        length = sign.start() - start
        if length >= _LEAST_BEFORE[sign[1]] and nesting.allows_cut(sign, length):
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
    clauses, start, nesting = [], 0, _Nesting(inner)
    for gap in _GAP.finditer(inner):
        if 0 < gap.start() < gap.end() < len(inner) and nesting.allows_cut(gap):
            clauses.append(_clause(inner[start : gap.end()]))
            start = gap.end()
    return _parts([*clauses, _clause(inner[start:])])


def _clause(inner: str) -> str:
    pieces, start, nesting = [], 0, _Nesting(inner)
    for sign in _OPERATION.finditer(inner):
        length = sign.start() - start
        least = _LEAST_BEFORE_TERM if sign[1] else _LEAST_BEFORE_RELATION
        if length >= least and nesting.allows_cut(sign, length):
            pieces.append(inner[start : sign.start()])
            start = sign.start()
    # The empty `<mi>` makes a leading sign a binary operator, which has space on both sides.
    first, *others = *pieces, inner[start:]
    return _parts([_DISPLAY + first + _END, *(f"{_DISPLAY}<mi></mi>{p}{_END}" for p in others)])


def _parts(parts: list[str]) -> str:
    return f'<span class="cb-parts">{"".join(parts)}</span>' if len(parts) > 1 else parts[0]


class _Nesting:
    """Follows the elements and brackets of a formula, from left to right."""

    def __init__(self, inner: str) -> None:
        self._inner = inner
        self._elements = self._elements_until = 0
        self._brackets = self._brackets_until = 0

    def allows_cut(self, sign: re.Match[str], length: int = 0) -> bool:
        """Never inside an element, and inside brackets only after a piece of great `length`."""
        inner, start, end = self._inner, self._elements_until, sign.end()
        tags, closing = inner.count("<", start, end), inner.count("</", start, end)
        self._elements += tags - 2 * closing - inner.count("/>", start, end)
        self._elements_until = end
        if self._elements:
            return False
        for opener in _BRACKET.findall(inner, self._brackets_until, end):
            if opener or self._brackets:
                self._brackets += 1 if opener else -1
        self._brackets_until = end
        return not self._brackets or length >= _LEAST_IN_BRACKETS
