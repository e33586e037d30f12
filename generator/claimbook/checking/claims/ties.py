"""Whether a claim that names an input really computes with it, and in which units."""

import re
from collections.abc import Iterator, Sequence

from claimbook.algebra import declare, parse
from claimbook.algebra.tree.nodes import Name, Sum, walk
from claimbook.algebra.tree.shapes import free_names, unsigned, unwrapped
from claimbook.algebra.tree.units import read_unit
from claimbook.derivations import names_cancel
from claimbook.model.text import Formula, Text
from claimbook.verdict import Declared, Verdict

_MAY_CANCEL = re.compile(r"(?<![\d.])0(?![\d.])|[-/]|frac")
_COMPUTES = re.compile(r"[2-9]|\d\d")
_WORD_AFTER = re.compile(r"[ ~]([a-zA-Z]+)\b")
_NOT_UNITS = ("in", "a", "A")


def is_tied(verdict: Verdict, item: str) -> bool:
    """Whether the claim depends on the item's data.

    `4+0n=4` and `4+n-n=4` name an input, and hold whatever it is. So does `p+(1-p)=1`, but that
    counts as tied, since it states a law and has no number that could be wrong.
    """
    links = [link.latex for link in verdict.links]
    whole = " ".join(links)
    if not (verdict.reaches_input or any(_is_given_function(d, item) for d in verdict.used)):
        return False
    may_cancel = verdict.used and _MAY_CANCEL.search(whole) and _COMPUTES.search(whole)
    return not (may_cancel and all(map(names_cancel, links)))


def _is_given_function(declared: Declared, item: str) -> bool:
    """An item's own `f(x)=x^2-5` needs no other name, and is as much its data as a number is."""
    if declared.origin != item:
        return False
    own = declare(declared.name, declared.formula)
    return any(own.variables) and {*own.variables, "e", r"\pi"}.issuperset(free_names(own.formula))


def units_of_names(texts: Sequence[Text]) -> dict[str, str]:
    """The unit after each formula that gives a name its value, as in `$d=500$ km`."""
    return dict(found for text in texts for found in _units(text))


def _units(text: Text) -> Iterator[tuple[str, str]]:
    for span in text.spans:
        word = _WORD_AFTER.match(text.value, span.end)
        if type(span) is Formula and word and word[1] not in _NOT_UNITS and read_unit(word[1]):
            first, *others = parse(span.latex).sides
            if others and first.tree and isinstance(name := unwrapped(first.tree), Name):
                yield name.full, word[1]


def unlike_terms(latex: str, units: dict[str, str]) -> str | None:
    """Why a sum is in doubt, if it adds names whose units differ."""
    trees = filter(None, (side.tree for side in parse(latex).sides))
    for part in (part for tree in trees for part in walk(tree) if isinstance(part, Sum)):
        terms = (unwrapped(unsigned(term)) for term in part.terms)
        names = [term.full for term in terms if isinstance(term, Name) and term.full in units]
        if len({read_unit(units[name]) for name in names}) > 1:
            listed = " and ".join(f"{name} is in {units[name]}" for name in names)
            return f"{listed}: write the factor that converts them"
    return None
