"""Environments that math-core lacks, as the tables that it has."""

from collections.abc import Callable

from claimbook.latex.rewriting import LatexError, Unread, join, tokenize

_OPENERS, _CLOSERS = ("{", r"\begin"), ("}", r"\end")
_ACROSS = {">": r"\xrightarrow", "<": r"\xleftarrow"}
_UPRIGHT = {"V": r"\downarrow", "A": r"\uparrow"}
_UNLABELLED = {"=": r"&\xlongequal{}&", "|": r"\Big\|&&", r"\vert": r"\Big\|&&", ".": "&&"}


def body_of(tokens: Unread, name: str) -> list[str]:
    r"""What stands before the `\end` of the environment that has just begun."""
    body: list[str] = []
    depth = 0
    while tokens:
        token = tokens.read()
        depth += (token == r"\begin") - (token == r"\end")
        if depth < 0:
            if join(tokens.argument()).strip() == name:
                return body
            break
        body.append(token)
    raise LatexError(rf"\begin{{{name}}} lacks its \end{{{name}}}")


def split(tokens: list[str], separator: str) -> list[list[str]]:
    """Splits at each separator that is outside all groups and inner environments."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token in _OPENERS) - (token in _CLOSERS)
        if token == separator and depth == 0:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _diagram(name: str, body: list[str]) -> str:
    """As in amscd, objects and upright arrows take every second column."""
    first, *arrows = split(body, "@")
    cells = [join(first)]
    for arrow in arrows:
        kind, *rest = arrow or [""]
        if kind in _UNLABELLED:
            cells += _UNLABELLED[kind], join(rest)
            continue
        parts = split(rest, kind)
        if kind not in _ACROSS | _UPRIGHT or len(parts) < 3:
            raise LatexError("an arrow in CD is one of @>>>, @<<<, @VVV, @AAA, @=, @| and @.")
        one, other, *after = map(join, parts)
        if kind in _ACROSS:
            cells.append(f"&{_ACROSS[kind]}[{{{other}}}]{{{one}}}&")
        else:
            # Each label is matched by a blank on the other side, which keeps the arrow centred.
            left = rf"{{\scriptstyle\phantom{{{other}}}{{{one}}}\,}}"
            right = rf"{{\scriptstyle\,{{{other}}}\phantom{{{one}}}}}"
            cells.append(rf"{left}\Big{_UPRIGHT[kind]}{right}&&")
        cells.append(kind.join(after))
    return rf"\begin{{matrix}}{' '.join(cells)}\end{{matrix}}"


def _worded_cases(name: str, body: list[str]) -> str:
    """In `cases*` and its like, the second column is text."""
    rows = []
    for row in split(body, r"\\"):
        value, *condition = map(join, split(row, "&"))
        rows.append("&".join([value, *(rf"\text{{{words.strip()}}}" for words in condition)]))
    name = name.removesuffix("*")
    return rf"\begin{{{name}}}" + r"\\".join(rows) + rf"\end{{{name}}}"


def _stepped_lines(name: str, body: list[str]) -> str:
    """Each line starts further to the right than the one before."""
    tokens = Unread(join(body))
    for _ in ("position", "width"):
        if tokens.peek() == "[" and _is_option(tokens.upcoming(12)):
            tokens.option()
    lines = [join(line) for line in split(tokenize(tokens.upcoming(len(body))), r"\\")]
    rows = ["&" + r"\qquad " * min(n, 3) + line for n, line in enumerate(lines) if line.strip()]
    return r"\begin{aligned}" + r"\\".join(rows) + r"\end{aligned}"


def _is_option(ahead: str) -> bool:
    option = ahead[1:].partition("]")[0]
    return option in ("t", "b", "c") or option.endswith(("width", "em", "cm", "mm", "pt", "in"))


REWRITTEN: dict[str, Callable[[str, list[str]], str]] = {
    "CD": _diagram,
    "multlined": _stepped_lines,
    **dict.fromkeys(("cases*", "dcases*", "rcases*", "drcases*"), _worded_cases),
}
