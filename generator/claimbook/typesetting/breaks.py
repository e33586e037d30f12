"""Browsers never break a line inside `<math>`, so a long inline formula becomes several."""

import re

RELATIONS = "=≠≤≥⩽⩾≈≡≅≃∼∝≔≺≻⪯⪰≪≫∈∉∋⊂⊃⊆⊇⊊⊈→↦⟶⟼←↔⇒⇐⇔⟹⟸⟺↪↠"

_SHORTEST_BROKEN = 280
"""In characters of MathML, as are the next: about a dozen symbols."""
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
_START, _END = "<math>", "</math>"


def breakable(mathml: str) -> str:
    """The same inline formula, cut after signs that stand outside every group."""
    if len(mathml) < _SHORTEST_BROKEN:
        return mathml
    pieces = []
    start = scanned = len(_START)
    depth = 0
    for sign in _SIGN.finditer(mathml, start, len(mathml) - len(_END) - _LEAST_AFTER):
        if sign.start() - start < _LEAST_BEFORE.get(sign[1], 120):
            continue
        end = sign.end()
        closed = mathml.count("</", scanned, end)
        depth += mathml.count("<", scanned, end) - 2 * closed - mathml.count("/>", scanned, end)
        scanned = end
        if depth == 0:
            pieces.append(mathml[start:end])
            start = end
    pieces.append(mathml[start:])
    return _START + f"{_END}<wbr>{_START}".join(pieces)
